#!/usr/bin/env bash
# Times whole stylize jobs: against oiiotool, over a sequence, and against the number of pixels.
# Usage: bench/jobs.sh FRAME.exr [STYLE]
# FRAME.exr is a Blender multilayer render; one that is not 1920x1080 is resampled to that size.
# $CELFUSE is the command to time (build/celfuse). Needs oiiotool and GNU time.
set -euo pipefail
export LC_ALL=C
source=${1:?usage: bench/jobs.sh FRAME.exr [STYLE]}
stylize=("${CELFUSE:-build/celfuse}" stylize --style "${2:-toon}")
runs=9 frames=40
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# measure NAME COMMAND...: adds "seconds, CPU seconds, peak KiB" to the samples called NAME.
measure() {
    local name=$1 start=$EPOCHREALTIME
    shift
    /usr/bin/time -f '%U %S %M' -o "$work/time" "$@"
    awk -v start="$start" -v end="$EPOCHREALTIME" '{ print end - start, $1 + $2, $3 }' \
        "$work/time" >>"$work/$name.samples"
}
median() { cut -d' ' -f"$2" "$work/$1.samples" | sort -g | awk '{ v[NR] = $1 } END { print v[int((NR + 1) / 2)] }'; }
seconds() { median "$1" 1; }
mebibytes() { echo "$(median "$1" 3) / 1024"; }
row() { awk "BEGIN { printf \"%-56s %8.$2f\n\", \"$1\", $3 }"; }

if [[ $(oiiotool --info "$source") == *"1920 x 1080"* ]]; then
    cp "$source" "$work/frame.exr"
else
    oiiotool "$source" --resample:interp=0 1920x1080 -o "$work/frame.exr"
fi
oiiotool "$work/frame.exr" --resample:interp=0 607x342 -o "$work/tenth.exr"
for frame in $(seq $frames); do ln "$work/frame.exr" "$work/$frame.exr"; done
beauty=$("${stylize[0]}" info "$work/frame.exr" | sed -n 's/^  color  *\(.*\) (.*/\1/p')

"${stylize[@]}" "$work/frame.exr" -o "$work/warm.png"
"${stylize[@]}" "$work/tenth.exr" -o "$work/warm.png"
for _ in $(seq $runs); do
    measure still "${stylize[@]}" "$work/frame.exr" -o "$work/still.png"
    measure tenth "${stylize[@]}" "$work/tenth.exr" -o "$work/tenth.png"
    measure oiiotool oiiotool "$work/frame.exr" --ch "R=$beauty.R,G=$beauty.G,B=$beauty.B" \
        --colorconvert linear sRGB -d uint8 -o "$work/beauty.png"
done
measure few "${stylize[@]}" "$work/#.exr" --frames "1-$((frames / 10))" -q -o "$work/#.png"
measure many "${stylize[@]}" "$work/#.exr" -q -o "$work/#.png"

row "one 1080p frame to PNG, seconds (median of $runs)" 3 "$(seconds still)"
row "oiiotool, its beauty pass to PNG, seconds" 3 "$(seconds oiiotool)"
row "  celfuse over oiiotool" 2 "$(seconds still) / $(seconds oiiotool)"
row "one 1080p frame, peak MiB" 0 "$(mebibytes still)"
row "  ten times the pixels: times the time" 2 "$(seconds still) / $(seconds tenth)"
row "  ten times the pixels: times the memory" 2 "$(mebibytes still) / ($(mebibytes tenth))"
row "$frames frames, frames a second" 1 "$frames / $(seconds many)"
row "  percent of $(nproc) cores busy" 0 "100 * $(median many 2) / $(seconds many) / $(nproc)"
row "  ten times the frames: times the memory" 2 "$(mebibytes many) / ($(mebibytes few))"
