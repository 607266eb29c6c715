# Drives celfuse view on an X server of its own. Its pictures stay in work/.
source "$(dirname "$0")/../cli/common.sh"
drop_file=$1

await() {
    for _ in {1..1200}; do
        "$@" && return
        kill -0 "$viewer" || fail "the viewer is gone: $(<faults)"
        sleep 0.1
    done
    fail "never: $*; it said: $(cat notes faults)"
}
titled() { xdotool search --name "$1" >window; }
said() { grep -q "$1" notes; }
press() { xdotool key "$@"; }
drag() { xdotool mousemove "$2" 200 mousedown "$1" mousemove "$3" 220 mouseup "$1"; }
drop() { "$drop_file" "$(<window)" "file://$PWD/$1"; }
different() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }

# shoot NAME: the viewer's own screenshot, which follows all earlier input.
shoot() {
    press F12
    await test -e celfuse-001.png
    mv celfuse-001.png "$1"
}
# changes NAME COMMAND...: it makes a picture unlike the last one.
changes() {
    "${@:2}"
    shoot "$1.png"
    different "$1.png" "$last"
    last=$1.png
}
# shows PICTURE CROP: that part of the screen comes to hold that part of the picture.
shows() {
    import -window root screen.png
    compare -metric AE "screen.png[$2]" "$1[$2]" null: 2>/dev/null
}
hides() { ! shows "$@"; }

write_stage() {
    printf '//!DESC A gain.\n//!INPUT color\n//!OUTPUT picture half3
//!PARAM amount float 1 range=0..4\n//!  How much.\n
INLINE vec3 stage(PIXEL) {\n    return %s;\n}\n' "$1" >gain.new
    mv gain.new gain.cl
}
write_style() {
    printf '[style]\nstages = gain.cl tonemap\n[gain]\n%s\n' "$1" >mine.new
    mv mine.new mine.ini
}

refused 1 "'celfuse render' needs no display" env -u DISPLAY "$CELFUSE" view
refused 1 'absent.exr' celfuse view absent.exr

write_stage 'scale(color(0, 0), param(amount))'
write_style 'amount = 0.5'
celfuse render --style mine.ini --size 640x360 -o expected.png
"$CELFUSE" view --style mine.ini --size 640x360 >notes 2>faults &
viewer=$!
trap 'kill $viewer 2>/dev/null || true' EXIT
await titled 'showcase . mine . picture . auto'
xdotool mousemove 500 200

# It shows what render draws, under its keys and times until they are hidden.
last=first.png
shoot first.png
convert first.png -alpha off opaque.png
alike opaque.png expected.png 0
await shows first.png 300x200+320+100
hides first.png 190x200+8+44 || fail "no keys are on the screen"
hides first.png 300x10+8+20 || fail "no times are on the screen"
cp screen.png window.png
press t
await shows first.png 640x360+0+0

changes orbit drag 1 500 560
changes zoom xdotool click 4
changes pan drag 2 500 480
changes sun drag 3 500 400
changes orthographic press o
changes ground press g
changes step press period
changes reset press r
identical reset.png first.png
press space
await hides first.png 640x360+0+0
changes played press space
press r

# Planes, schedules and the split.
changes color press p
await titled 'mine . color'
press shift+p k
await titled 'picture . fused'
shoot fused.png
alike fused.png first.png 0.005
press b
await shows color.png 300x300+0+0
await shows fused.png 300x300+340+0
drag 1 320 500
await shows color.png 480x300+0+0
press b shift+k

# Parameters, and saving them.
last=first.png
changes brighter press Down Right Right
said 'gain.amount = 0.6' || fail "$(<notes)"
press ctrl+s ctrl+s
await said 'saved celfuse-002.ini'
celfuse render --style celfuse-001.ini --size 640x360 -o saved.png
convert brighter.png -alpha off opaque.png
alike opaque.png saved.png 0
changes restored press BackSpace
identical restored.png first.png
press t

# Reloading: a broken style or stage shows its error, and the last good picture stays.
write_style 'amuont = 1'
await grep -q 'mine.ini:4' faults
await hides first.png 200x10+8+342
shoot kept.png
identical kept.png first.png
write_style 'amount = 0.6'
await shows brighter.png 640x360+0+0
write_stage 'nonsense(0, 0)'
await grep -q 'gain.cl:8' faults
shoot kept.png
identical kept.png brighter.png
write_stage 'scale(color(0, 0), 0.5f)'
await shows first.png 640x360+0+0

# Dropped files: a bad one, a G-buffer at its own size, a model and a style.
echo junk >junk.glb
drop junk.glb
await grep -q junk.glb faults
shoot kept.png
identical kept.png first.png
make_frame 'a frame.exr' 64x36
drop 'a%20frame.exr'
await titled 'a frame.exr'
changes frame true
[[ $(identify -format %wx%h frame.png) == 64x36 ]] || fail "the frame was scaled"
cp "$CELFUSE_SOURCE/tests/raster/models/triangles.gltf" .
drop triangles.gltf
await titled triangles.gltf
changes model press a
said 'animation none' || fail "$(<notes)"
printf '[style]\nstages = gain.cl tonemap\n[tonemap]\nexposure = 2\n' >bright.ini
changes dropped drop bright.ini
await titled 'triangles.gltf . bright'
changes style press s
await titled 'triangles.gltf . classic'
xdotool windowsize "$(<window)" 301 203
shoot resized.png
[[ $(identify -format %wx%h resized.png) == 301x203 ]] || fail "the picture did not follow"

press q
wait "$viewer"
[[ $(grep -c ^celfuse: faults) == 3 ]] || fail "$(<faults)"

# Planes from files, described as for stylize. Before and after, transparency shows the checks.
oiiotool --pattern constant:color=0,0,0,0 640x360 4 --fill:color=0.2,0.1,0,0.5 640x100+0+0 -d half -o rgba.exr
oiiotool --pattern constant:color=0.5 640x360 1 -d float -o z.exr
write_stage 'color(0, 0)'
write_style 'amount = 1'
"$CELFUSE" view --color rgba.exr --depth z.exr --depth-encoding gl --near 1 --far 9 \
    --style mine.ini --size 640x360 >notes 2>faults &
viewer=$!
await titled 'rgba.exr . mine'
xdotool mousemove 500 200
shoot clear.png
[[ $(identify -format '%[fx:p{9,200}.a == 0 && abs(p{9,9}.a - 0.5) < 0.01]' clear.png) == 1 ]] ||
    fail "the picture lost its alpha"
press t b
# 24 pixels is the period of the checks.
split_matches() {
    import -window root screen.png
    [[ $(identify -format '%[fx:p{320,200}.b == 1 && p{9,200}.b > 0.5]' screen.png) == 1 ]] &&
        compare -metric AE 'screen.png[288x360+0+0]' 'screen.png[288x360+336+0]' null: 2>/dev/null
}
await split_matches
press q
wait "$viewer"

# A stage that comes to read another pass gets it, and frames are counted.
oiiotool --pattern constant:color=0.1,0.1,0.1,1 64x36 4 --chnames R,G,B,FaceMask.X -d float -o masked.exr
"$CELFUSE" view masked.exr --style mine.ini --size 640x360 >notes 2>faults &
viewer=$!
await titled 'masked.exr . mine'
xdotool mousemove 500 200
shoot unmasked.png
grep -q 'warning: masked.exr shows no surface' faults || fail "no doubt was printed: $(<faults)"
sed -i 's/INPUT color/INPUT facemask/; s/color(0, 0)/make3(facemask(0, 0), facemask(0, 0) * (frame_number() - 1), 0.0f)/' gain.cl
await said 'reloaded mine'
shoot masked.png
[[ $(identify -format '%[fx:p{9,9}.r > 0.8 && p{9,9}.g > 0.8 && p{9,9}.b < 0.5]' masked.png) == 1 ]] ||
    fail "the pass or the frame's number is missing: $(<faults)"
press q
wait "$viewer"

# With no OpenCL the same picture comes from compute shaders. Keys add up while a style compiles.
mkdir no_drivers
write_stage 'color(0, 0)'
celfuse stylize 'a frame.exr' --style mine.ini -o expected.png
OCL_ICD_VENDORS=$PWD/no_drivers "$CELFUSE" view 'a frame.exr' --style mine.ini --size 640x360 >notes 2>faults &
viewer=$!
await titled 'a frame.exr . mine . picture . auto . GL compute$'
xdotool mousemove 500 200
shoot shaders.png
convert shaders.png -alpha off opaque.png
alike opaque.png expected.png 0.008
press s k
await titled 'classic . picture . fused . GL compute$'
press q
wait "$viewer"

# A style that comes to name an object gets the Cryptomatte, which the index pass had made needless.
oiiotool --evaloff --pattern constant:color=1,1,1,2,2 64x36 5 --fill:color=1,1,1,1,1 32x36+0+0 -d float \
    --chnames R,G,B,ID,Crypto00.r --sattrib cryptomatte/a/name Crypto \
    --sattrib cryptomatte/a/manifest '{"Hair":"3f800000"}' -o named.exr
write_stage 'scale(color(0, 0), param(amount))'
write_style 'amount = 1'
"$CELFUSE" view named.exr --style mine.ini --size 640x360 >notes 2>faults &
viewer=$!
await titled 'named.exr . mine'
xdotool mousemove 500 200
write_style $'amount = 1\n[object Hair]\ngain.amount = 0'
await said 'reloaded mine'
shoot named.png
[[ $(identify -format '%[fx:p{9,9}.r == 0 && p{40,9}.r > 0.8]' named.png) == 1 ]] ||
    fail "the name selects nothing: $(<faults)"
press q
wait "$viewer"
