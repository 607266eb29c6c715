# celfuse render, with no display.
source "$(dirname "$0")/../cli/common.sh"
unset DISPLAY WAYLAND_DISPLAY
triangles=$CELFUSE_SOURCE/tests/raster/models/triangles.gltf

render() { celfuse render --style classic --size 160x90 "$@"; }
different() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }
# holds FILE EXPRESSION: in ImageMagick's -fx language.
holds() { [[ $(identify -format "%[fx:$2]" "$1") == 1 ]] || fail "not $2 in $1"; }
ink() { convert "$1" -colorspace RGB -format '%[fx:round((1 - mean) * w * h)]' info:; }

# A saved G-buffer gives the same picture, and saving it changes nothing.
render -o showcase.png --save-gbuffer showcase.exr
classic showcase.exr -o again.png
identical showcase.png again.png
render -o unsaved.png
identical showcase.png unsaved.png

# It carries the sun and MToon materials too, and --set wins over them.
cat >probe.cl <<'STAGE'
//!DESC Shows two parameters.
//!OUTPUT picture half3
//!PARAM mtoon.shade color 0 range=0..1
//!  Its red is shown.
//!PARAM light.direction vector 0 0 0 range=-1..1
//!  Its y is shown in green.

INLINE vec3 stage(PIXEL) {
    return make3(param(mtoon_shade).x, param(light_direction).y, 0.0f);
}
STAGE
printf '[style]\nstages = probe.cl tonemap\n' >probe.ini
probe() { render "$triangles" --style probe.ini --animation none --orbit 0,0 --sun 0,30 "$@"; }
probe -o saved.png --save-gbuffer hints.exr
probe -o hints.png
holds hints.png 'abs(p{85,60}.r - 0.735) < 0.01 && p{75,60}.r == 0 && abs(minima.g - 0.735) < 0.01'
celfuse stylize hints.exr --style probe.ini -o again.png
identical hints.png again.png
probe --set mtoon.shade=0 --set 'light.direction=1 0 0' -o own.png
holds own.png 'maxima.r == 0 && maxima.g == 0'

# MToon's shade shows on a black base, through a plane that a saved G-buffer carries too.
jq '.materials[1].pbrMetallicRoughness.baseColorFactor = [0, 0, 0, 1]' "$triangles" >black.gltf
render black.gltf --style mtoon --animation none --orbit 0,0 --sun 180,0 --set 'mtoon.rim-color=0' \
    -o black.png --save-gbuffer black.exr
holds black.png 'abs(p{90,60}.r - 0.537) < 0.03 && abs(p{90,60}.b - 0.881) < 0.03'
celfuse stylize black.exr --style mtoon --set 'mtoon.rim-color=0' -o again.png
identical black.png again.png

# Supersampling keeps the ink of a line, and smooths it.
line() { render --scene sphere --background ffffff --style line.ini --set outline.width=4px "$@"; }
cat >white.cl <<'STAGE'
//!DESC Paper.
//!OUTPUT picture half3

INLINE vec3 stage(PIXEL) {
    return make3(1.0f, 1.0f, 1.0f);
}
STAGE
printf '[style]\nstages = white.cl classic/outline classic/crease classic/line classic/ink tonemap
[tonemap]\ncurve = clip\n[crease]\nstrength = 0\n' >line.ini
line -o once.png
line --supersample 3 -o thrice.png
(($(ink once.png) > 500 && $(ink thrice.png) * 100 / $(ink once.png) / 30 == 3)) ||
    fail "the ink went from $(ink once.png) to $(ink thrice.png)"
holds thrice.png 'w == 160 && h == 90'

# Sequences: the whole clip or turn by default, and a frame is the same however it is asked for.
render "$triangles" --fps 2 -o 'clip/####.png'
[[ $(echo clip/*) == 'clip/0001.png clip/0002.png clip/0003.png clip/0004.png' ]] || fail clip/*
different clip/0001.png clip/0003.png
render "$triangles" --time 1 -o 'take#2.png'
identical 'take#2.png' clip/0003.png
render --turntable 3 -o 'turn/#.png' --save-gbuffer 'turn/#.exr'
different turn/1.png turn/2.png
render --turntable 3 --frames 3 -o third.png
identical third.png turn/3.png
[[ -s turn/3.exr && ! -e turn/4.png ]] || fail turn/*

render --scene xray -o xray.png
holds xray.png 'p{68,45}.r > 0.9 && p{68,45}.g < 0.1'
render --scene sphere --transparent --supersample 2 -o cut.png
holds cut.png 'p{0,0}.a == 0 && p{80,45}.a == 1'
prints $'animation\t1\tcurve\t2 s' render "$triangles" --list

# Refusals leave an earlier picture alone.
cp showcase.png kept.png
refused 1 'absent.glb: No such file' render absent.glb -o kept.png
refused 1 'choose showcase, xray or sphere' render --scene cube -o kept.png
refused 1 "no animation is called 'jump'" render "$triangles" --animation jump -o kept.png
refused 1 "no object is called 'hat'" render --mark hat -o kept.png
refused 1 "no camera is called '1'" render --camera 1 -o kept.png
refused 1 'nothing in it to draw' render --hide '*' -o kept.png
refused 1 "past this OpenGL's limit" render --size 32768x16 --supersample 4 -o kept.png
refused 2 "use 'celfuse stylize'" render showcase.exr -o kept.png
refused 2 'not both' render "$triangles" --scene xray -o kept.png
refused 2 'from 3 to 1024' render --scene sphere --segments 2 -o kept.png
refused 2 'ends in .exr' render --save-gbuffer kept.png -o other.png
refused 2 'two outputs' render --save-gbuffer ./twice.exr -o twice.exr
refused 2 'put #### in its name' render --turntable 2 -o kept.png
printf 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >a.obj
printf 'newmtl a\nmap_Kd kept.png\n' >a.mtl
refused 1 'would replace an input' render a.obj -o kept.png
identical kept.png showcase.png
no_temporaries
