# What a picture inherits from its shot: the colour space, the windows and the attributes.
source "$(dirname "$0")/common.sh"
make_frame frame.exr 64x48
classic frame.exr -o frame.png
classic frame.exr -o picture.exr

# The Academy's matrix from Rec. 709 to ACEScg, by columns.
to_ap1=0.613097,0.070194,0.020616,0.339523,0.916354,0.109570,0.047379,0.013452,0.869815
oiiotool frame.exr --ch R,G,B --ccmatrix $to_ap1 \
    frame.exr --ch R=albedo.R,G=albedo.G,B=albedo.B --ccmatrix $to_ap1 --chappend \
    frame.exr --ch N.X,N.Y,N.Z,Z --chappend \
    --chnames R,G,B,albedo.R,albedo.G,albedo.B,N.X,N.Y,N.Z,Z -o untagged.exr \
    --attrib colorInteropID lin_ap1_scene -o aces.exr \
    --fill:color=0.02,0.8,0.05,0,0,0,0,0,0,0 64x8+0+40 -o green-sky.exr \
    picture.exr --ccmatrix $to_ap1 -o expected.exr
classic aces.exr -o aces.png
classic untagged.exr --color-space ACEScg -o told.png
alike aces.png frame.png 0.004
identical told.png aces.png
classic aces.exr -o out.exr
alike out.exr expected.exr 0.0001
header=$(iinfo -v out.exr)
[[ $header == *"chromaticities: 0.713, 0.293"*lin_ap1_scene* ]] || fail "$header"
classic green-sky.exr -o out.exr # a green that Rec. 709 cannot hold
oiiotool out.exr --cut 9x1+9+46 -o found.exr green-sky.exr --ch R,G,B --cut 9x1+9+46 -o expected.exr
alike found.exr expected.exr 0.0001

# The crop cuts the box, and its border gets no ink.
oiiotool frame.exr --crop 40x30+14+10 -o crop.exr \
    frame.exr --origin -3+100 --fullsize 56x40+1+104 --attrib PixelAspectRatio 2.0 \
    --attrib owner Studio --attrib:type=timecode smpte:TimeCode 01:02:03:04 \
    --attrib cryptomatte/0/name crypto --compression piz -o overscan.exr
classic crop.exr -o crop.png
oiiotool frame.png --crop 40x30+14+10 --croptofull -o expected.png
alike crop.png expected.png 0
classic crop.exr -o out.exr
prints "pixel data origin: x=14, y=10" iinfo -v out.exr

classic overscan.exr -o out.exr
header=$(iinfo -v out.exr)
for fact in "origin: x=-3, y=100" "size: 56 x 40" "origin: 1, 104" "PixelAspectRatio: 2" Studio 01:02:03:04; do
    [[ $header == *"$fact"* && $header != *@(crypto\"|\"piz|chromaticities)* ]] || fail "$fact: $header"
done
oiiotool out.exr --origin +0+0 --fullpixels -o found.exr
alike found.exr picture.exr 0
classic overscan.exr -o overscan.png
prints "56 x   40" iinfo overscan.png
classic overscan.exr --supersample 2 -o out.exr
prints "size: 28 x 20" iinfo -v out.exr

# A crop has the whole picture's coordinates, widths and camera.
cat >where.cl <<'END'
//!INPUT depth
//!OUTPUT picture float3
//!PARAM width width 10%
INLINE vec3 stage(PIXEL) {
    lane place = pixel_x() / frame_width() + 10.0f * pixel_y() / frame_height();
    return make3(place + width_at(param(width), depth(0, 0)), 2.0f + to_eye().x, 2.0f + to_eye().y);
}
END
echo 'stages = where.cl' >where.ini
where() { celfuse stylize --style where.ini --normal-space view --fov 90 "$@"; }
where frame.exr --shift 0.1171875,-0.0546875 -o whole.exr # the axis meets pixel (24, 20)
where crop.exr --shift 0.1171875,-0.0546875 -o out.exr
oiiotool --fail 1e-5 whole.exr --crop 40x30+14+10 out.exr --diff \
    out.exr --cut 1x1+24+20 --pattern constant:color=9.341667,2,2 1x1 3 --diff >difference ||
    fail "$(<difference)"

# Neither a pass nor an override goes unused in silence.
printf 'extends = classic\n[id 3]\nband.shadow = 0.1\n' >one-object.ini
refused 0 "band.shadow@id3 is unused" celfuse stylize frame.exr --style one-object.ini -o out.png
refused 1 "needs the material plane" classic frame.exr --set band.shadow@material2=0.1 -o out.png
oiiotool frame.exr --chnames final.R,final.G,final.B -o odd.exr
prints "name it with --color: final" celfuse info odd.exr
