# Peak memory against frames and pixels. bench/jobs.sh measures time.
source "$(dirname "$0")/common.sh"
[[ $SANITIZED == 0 ]] || { echo "skipped: AddressSanitizer holds on to freed memory" && exit 77; }

peak_kib() {
    /usr/bin/time -f %M -o peak "$CELFUSE" stylize --style classic "$@"
    cat peak
}

make_frame small.exr 1000x400
make_frame large.exr 2000x2000
for frame in $(seq 50); do ln small.exr "$frame.exr"; done
classic small.exr -o warm.png
classic large.exr -o warm.png

few=$(peak_kib '#.exr' --frames 1-5 -o 'out/#.png')
many=$(peak_kib '#.exr' --frames 1-50 -o 'out/#.png')
((many * 100 <= few * 105)) || fail "5 frames take $few KiB, and 50 take $many"

# Ten float channels in and three bytes out.
small=$(peak_kib small.exr -o small.png)
large=$(peak_kib large.exr -o large.png)
planes=$(((2000 * 2000 - 1000 * 400) * 43 / 1024))
((large - small <= planes * 105 / 100)) || fail "$((large - small)) KiB more for $planes KiB of planes"
((large <= 11 * small)) || fail "ten times the pixels take $large KiB, from $small"
