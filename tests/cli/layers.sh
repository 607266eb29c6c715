# Layers for a compositor, and painted maps. Two programs serve: `toon` with every layer, and `classic`.
source "$(dirname "$0")/common.sh"

# A transparent frame: an orange box, whose foot is in shadow, before a grey one.
oiiotool --pattern constant:color=0,0,0,0,0.5,0.5,0.5,1e10 96x64 8 \
    --box:color=0.45,0.45,0.45,1,0.5,0.5,0.5,9:fill=1 40,6,89,57 \
    --box:color=0.9,0.45,0.09,1,1,0.5,0.1,4:fill=1 10,20,59,43 \
    --box:color=0.1,0.05,0.01,1,1,0.5,0.1,4:fill=1 10,36,59,43 \
    --chnames R,G,B,A,albedo.R,albedo.G,albedo.B,Z -d float -o frame.exr \
    --pattern constant:color=0 96x64 1 --fill:color=1 30x64+0+0 -d uint8 -o map.png
cat >look.ini <<'STYLE'
[style]
remove = sift haze crowd
[outline]
width = 2px
color = #802040
tint = 0
[plane map]
outline.width = 5px
band.thresholds = 2
STYLE
celfuse stylize frame.exr --style look.ini --plane map=map.png --show picture,lines,fill,line,shadow-matte -o layers.exr

# Where a line covers all of a pixel or none of it, the composite is the picture.
oiiotool layers.exr --label all --ch R,G,B,A -o picture.exr --label picture \
    all --ch R=lines.R,G=lines.G,B=lines.B,A=lines.A -o lines.exr \
    all --ch R=fill.R,G=fill.G,B=fill.B,A=fill.A --over -o over.exr \
    picture --absdiff all --ch line.R --subc 0.5 --abs --subc 0.499 --clamp:min=0 --mulc 1000 \
    --ch 0,0,0,0 --mul picture --add -o away.exr
alike picture.exr away.exr 0.0039
alike picture.exr over.exr 0.03

# mean IMAGE CHANNEL RECTANGLE: arguments that print it.
mean() {
    echo "$1 --ch $2 --cut $3 --echo {TOP.AVGCOLOR}"
}
# shellcheck disable=SC2046 # several words
found=$(oiiotool $(mean layers.exr line.R 1x10+20+15) $(mean layers.exr line.R 1x10+35+15) \
    $(mean layers.exr shadow-matte.R 6x6+18+25) $(mean layers.exr shadow-matte.R 6x6+40+25) \
    $(mean layers.exr shadow-matte.R 6x2+40+39) $(mean lines.exr R 1x2+20+19) \
    $(mean lines.exr A 1x2+20+19) $(mean lines.exr A 6x6+40+25) | awk '{ printf "%.0f ", 100 * $1 }')
# The map widens the line and holds the lit part in shadow. The ink is #802040, and alone.
[[ $found == "50 20 100 0 100 21 100 0 " ]] || fail "the layers hold $found"

# A PNG has straight alpha, and sRGB.
classic frame.exr --set outline.color=#802040 --show lines -o lines.png
pixels=$(oiiotool --no-autopremult --dumpdata lines.png)
[[ $pixels == *"(20, 20): 128 32 64 255"* && $pixels == *"(30, 30): 0 0 0 0"* ]] || fail "lines.png is not the ink alone"

# A value that cannot act yet is reported.
celfuse stylize frame.exr --set stroke.boil=2 --show depth -o depth.exr 2>warning
[[ $(<warning) == *"stroke.boil is unused until stroke.wobble is set"* ]] || fail "no warning: $(<warning)"
