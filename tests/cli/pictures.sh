# One frame, in each container and through each option, gives the same picture.
source "$(dirname "$0")/common.sh"
make_frame frame.exr 64x48

prints "(default)" celfuse devices
prints classic celfuse styles
prints "band.shadow = 0.25" celfuse styles classic --set band.shadow=0.25
prints "| " celfuse styles classic --reference
prints "normal space: world" celfuse info frame.exr
prints "perspective, 40.00 degrees high (given)" celfuse info frame.exr --fov 40
prints "looking along: 1.000" celfuse info frame.exr --look 2,0,0
prints "looking along: 1.000" celfuse info frame.exr --view-matrix '0,-1,0,0 0,0,1,0 -1,0,0,0 0,0,0,1'

# The box is lit and upright, and the wall is lit above and in shadow below.
classic frame.exr -o 'new/földer/a b.EXR'
mv 'new/földer/a b.EXR' picture.exr
pixel_is() {
    oiiotool picture.exr --cut "1x1+$1" -o pixel.exr --pattern "constant:color=$2" 1x1 3 -d float -o wanted.exr
    alike pixel.exr wanted.exr 0.002
}
pixel_is 18+12 1,0.5,0.1
pixel_is 50+10 0.5,0.5,0.5
pixel_is 18+42 0.25,0.25,0.25

# One file a plane. PFM rows run upwards, and the picture stays upright.
oiiotool frame.exr --ch R,G,B -o color.exr -o color.hdr --tocolorspace sRGB -d uint16 -o color.png \
    -d float frame.exr --ch R=albedo.R,G=albedo.G,B=albedo.B -o albedo.exr \
    --tocolorspace sRGB -d uint16 -o albedo.png \
    -d float frame.exr --ch R=N.X,G=N.Y,B=N.Z -o normal.exr \
    --mulc 0.5 --addc 0.5 --iscolorspace sRGB -d uint16 -o normal.png \
    -d float frame.exr --ch Y=Z -o depth.exr --divc 25 --iscolorspace sRGB -d uint16 -o depth.png
for plane in color albedo normal depth; do
    classic frame.exr --show $plane -o $plane.pfm
done
from_planes() { classic --color "color.$1" --albedo "albedo.$1" --normal "normal.$1" --depth "depth.$1" "${@:2}"; }
from_planes exr -o from_exr.exr
alike picture.exr from_exr.exr 0
from_planes pfm -o from_pfm.exr
alike picture.exr from_pfm.exr 1e-5
from_planes png --far 25 -o from_png.exr
alike picture.exr from_png.exr 0.002

# Each type of output.
classic frame.exr -o picture.pfm
alike picture.exr picture.pfm 0
classic frame.exr -o picture.png
classic frame.exr -o picture.jpg
alike picture.png picture.jpg 0.08 1

# A style saved with its settings is the same as the settings.
celfuse styles classic --set band.shadow=0.2 --save dark.ini
celfuse stylize frame.exr --style dark.ini -o saved.png
classic frame.exr --set band.shadow=0.2 -o set.png
identical saved.png set.png
cmp -s picture.png set.png && fail "--set changed nothing"

# Shown planes keep their raw values, alone and as layers.
classic frame.exr --show depth -o shown.exr
classic frame.exr --show picture,depth -o layers.exr
oiiotool layers.exr --ch R,G,B -o layer_picture.exr \
    layers.exr --ch R=depth.R,G=depth.G,B=depth.B -o layer_depth.exr depth.exr --ch R=Y,G=Y,B=Y -o grey.exr
alike shown.exr grey.exr 0
alike layer_depth.exr grey.exr 0
alike layer_picture.exr picture.exr 0
