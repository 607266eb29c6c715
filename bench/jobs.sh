#!/usr/bin/env bash
# Times whole stylize jobs: against oiiotool, by feature, over a sequence, and against the number of
# pixels. Each is a whole process, with its kernels and its file in the caches.
# Usage: bench/jobs.sh FRAME.exr [STYLE [MODEL]]
# FRAME.exr is a Blender multilayer render; one that is not 1920x1080 is resampled to that size.
# With a MODEL, `render` is timed too.
# $CELFUSE is the command to time (build/celfuse), $RUNS how often (9), and $FRAMES the length of the
# sequence (40). Needs oiiotool and GNU time.
set -euo pipefail
export LC_ALL=C
source=${1:?usage: bench/jobs.sh FRAME.exr [STYLE [MODEL]]}
stylize=("${CELFUSE:-build/celfuse}" stylize --style "${2:-toon}")
model=${3:-} runs=${RUNS:-9} frames=${FRAMES:-40}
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
    oiiotool -a "$source" --resample:interp=0 1920x1080 -o "$work/frame.exr"
fi
oiiotool -a "$work/frame.exr" --resample:interp=0 607x342 -o "$work/tenth.exr"
oiiotool -a "$work/frame.exr" --resample:interp=0 256x144 -o "$work/small.exr"
for frame in $(seq "$frames"); do ln "$work/frame.exr" "$work/$frame.exr"; done
beauty=$("${stylize[0]}" info "$work/frame.exr" | sed -n 's/^  color  *\(.*\) (.*/\1/p')

# Every job once, in turn, so that a drift of the machine falls on all alike.
round() {
    measure still "${stylize[@]}" "$work/frame.exr" -o "$work/still.png"
    measure oiiotool oiiotool "$work/frame.exr" --ch "R=$beauty.R,G=$beauty.G,B=$beauty.B" \
        --colorconvert linear sRGB -d uint8 -o "$work/beauty.png"
    measure tenth "${stylize[@]}" "$work/tenth.exr" -o "$work/tenth.png"
    measure small "${stylize[@]}" "$work/small.exr" -o "$work/small.png"
    measure exr "${stylize[@]}" "$work/frame.exr" -o "$work/out.exr"
    measure copied "${stylize[@]}" "$work/frame.exr" --copy-pass '*Normal' -o "$work/out.exr"
    measure layers "${stylize[@]}" "$work/frame.exr" --show picture,line,normal -o "$work/out.exr"
    measure shrunk "${stylize[@]}" "$work/frame.exr" --supersample 2 -o "$work/shrunk.png"
    [[ -z $model ]] || measure render "${stylize[0]}" render "${stylize[@]:2}" "$model" -o "$work/model.png"
}
round # which compiles
rm "$work"/*.samples
for _ in $(seq "$runs"); do round; done
measure few "${stylize[@]}" "$work/#.exr" --frames "1-$(((frames + 9) / 10))" -q -o "$work/#.png"
measure many "${stylize[@]}" "$work/#.exr" -q -o "$work/#.png"

row "one 1080p frame to PNG, seconds (median of $runs)" 3 "$(seconds still)"
row "oiiotool, its beauty pass to PNG, seconds" 3 "$(seconds oiiotool)"
row "  celfuse is this many times as fast" 2 "$(seconds oiiotool) / $(seconds still)"
row "one 1080p frame to EXR, seconds" 3 "$(seconds exr)"
row "  with its normals copied" 3 "$(seconds copied)"
row "  in three layers" 3 "$(seconds layers)"
row "one 1080p frame to a 540p PNG, supersampled, seconds" 3 "$(seconds shrunk)"
row "one 256x144 frame to PNG, seconds" 3 "$(seconds small)"
[[ -z $model ]] || row "the model to a 720p PNG, seconds" 3 "$(seconds render)"
row "one 1080p frame, peak MiB" 0 "$(mebibytes still)"
row "  ten times the pixels: times the time" 2 "$(seconds still) / $(seconds tenth)"
row "  ten times the pixels: times the memory" 2 "$(mebibytes still) / ($(mebibytes tenth))"
row "$frames frames, frames a second" 1 "$frames / $(seconds many)"
row "  percent of $(nproc) cores busy" 0 "100 * $(median many 2) / $(seconds many) / $(nproc)"
row "  ten times the frames: times the memory" 2 "$(mebibytes many) / ($(mebibytes few))"
