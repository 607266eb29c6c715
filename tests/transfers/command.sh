# The command on a GPU, or on what the layers pass off as one: what is pinned, and what overlaps.
# shellcheck shell=bash source=../cli/common.sh
source "$(dirname "$0")/../cli/common.sh"
export FAULTS_AS_GPU=1 TRANSFERS_REPORT=report

# watched CONDITION: on the layer's counts for the last command, which broke none of its rules.
watched() {
    source report
    ((violations == 0 && unfinished == 0 && by_rect == 0 && ($1))) || fail "not $1: $(<report)"
}

frames=$(seq 12)
make_frame 0.exr 64x48 0
moved=()
for frame in $frames; do moved+=(0.exr --cshift "+$((frame * 3))+0" -o "$frame.exr"); done
oiiotool "${moved[@]}" # once, as it is slow to start
rm 0.exr
for frame in $frames; do
    classic "$frame.exr" -o "alone/$frame.png"
done
watched 'pins == 0 && pageable == 11' # a still: ten channels in, and one picture out

# Only the two frames that are read while the device starts are in ordinary memory. Four slots hold
# four planes and a picture each.
TRANSFERS_SLOW=1 classic '#.exr' -o 'all/#.png'
watched 'overlaps > 0 && pageable <= 21 && pinned + pageable == 12 * 11 && pins == 4 * 5'
diff -r alone all

classic '#.exr' --frames 1-4 -o 'few/#.png'
watched 'pins == 0'
TRANSFERS_PIN_LIMIT=20000 classic '#.exr' -o 'refused/#.png'
watched 'refusals == 4 * 3 && pins == 4 * 2'
diff -r alone refused

# Planes from files of their own: kept as decoded, converted, and read in place.
oiiotool --frames 1-12 %d.exr --ch R,G,B -d uint16 -o color%d.png \
    %d.exr --ch albedo.R,albedo.G,albedo.B --chnames R,G,B -d uint8 -o albedo%d.png
for frame in $frames; do
    { printf 'Pf\n64 48\n-1\n' && head -c $((frame * 512)) /dev/zero | tr '\0' A &&
        head -c $((64 * 48 * 4 - frame * 512)) /dev/zero | tr '\0' B; } >"depth$frame.pfm"
    classic --color "color$frame.png" --albedo "albedo$frame.png" --depth "depth$frame.pfm" \
        -o "planes_alone/$frame.pfm"
done
classic --color 'color#.png' --albedo 'albedo#.png' --depth 'depth#.pfm' -o 'planes/#.pfm'
watched 'pageable <= 7 && pinned + pageable == 12 * 4 && pins == 4 * 4'
diff -r planes_alone planes

# With layers. Hints replace the pipeline, a larger frame replaces pinned memory,
# and a damaged one is left out, all while other frames are in flight.
oiiotool 6.exr --attrib celfuse/version 1 --attrib celfuse/hints band.shadow=0.1 -o 6.exr
make_frame 8.exr 96x64
head -c 600 11.exr >10.exr
for frame in $frames; do
    ((frame == 10)) || classic "$frame.exr" --show picture,depth -o "layers_alone/$frame.exr"
done
classic '#.exr' --show picture,depth -o 'layers/#.exr' 2>stderr && fail "frame 10 went unnoticed"
[[ $(<stderr) == *10.exr*"1 of 12 frames"* ]] || fail "$(<stderr)"
watched 'pinned > pageable'
diff -r layers_alone layers

# A job that ends early waits for what it has started.
to_full_device() { classic '#.exr' --frames 1-9 -o - >/dev/full; }
TRANSFERS_SLOW=1 refused 1 "standard output" to_full_device
watched 'overlaps > 0'

# The benchmark's interfaces are what they say.
through() {
    celfuse bench --size 64x48 --runs 7 --cache warm --schedule fused --interfaces "$1" --json "$1.json" >table
    jq -e --arg way "$1" '.results[2] | .name == "fused@" + $way and .interface == $way and .verified' \
        "$1.json" >/dev/null || fail "$(<table)"
    if grep -q nan table; then fail "$(<table)"; fi
}
through pinned
watched 'pins == 7 && pinned == 15 * 7 && overlaps == 0'
through overlapped
watched 'pins == 7 && pinned == 15 * 8 * 7 && overlaps > 0'
