# Lines on renders with fog, blur and thin rails, and on one that was rendered larger.
source "$CELFUSE_SOURCE/tests/cli/common.sh"

# mean FILE WxH+X+Y: of the first channel, in thousandths.
mean() { oiiotool "$1" --cut "$2" --ch 0 --printstats | awk '/Avg/ { printf "%d", 1000 * $3 }'; }

make_frame large.exr 64x48
classic large.exr --supersample 2 -o small.exr
prints "32 x   24" oiiotool --info small.exr
classic large.exr -o large_picture.exr
(($(mean small.exr 32x8+0+16) == $(mean large_picture.exr 64x16+0+32))) || fail "shrinking changed the wall"
refused 2 "--show" classic large.exr --supersample 2 --show depth -o small.exr

data=${CELFUSE_TEST_DATA:-}/exr/production
[[ -d $data ]] || { echo "skipped: no renders in $data" && exit 77; }

# With the same planes, all share one program.
lines() { celfuse stylize "$1" --device gl --style ink --id none --show line -o "$2" -q; }

for case in day:40x30+0+140 day:40x20+275+34 night:40x20+275+34 dof:40x20+275+34 dof:40x30+0+140 \
    eevee:40x20+275+34 catcher:40x40+275+15 fog:36x110+0+50 fog:100x50+100+122; do
    lines "$data/${case%:*}.exr" line.exr
    (($(mean line.exr "${case#*:}") < 10)) || fail "over 1% of the floor is inked in $case"
done

# Rails are 5 pixels apart, and the camera moves them by a tenth of a pixel a frame.
lines "$data/rails/dolly.####.exr" 'rails.####.exr'
for left in 153 158 163 168 173; do
    last=
    for frame in rails.*.exr; do
        ink=$((5 * $(mean "$frame" "5x16+$left+52")))
        ((ink > 200 && (ink - ${last:-$ink}) ** 2 < 300 ** 2)) || fail "a rail went from $last to $ink in $frame"
        last=$ink
    done
done
