# Files that renderers wrote.
source "$(dirname "$0")/common.sh"
data=${CELFUSE_TEST_DATA:-}/exr
[[ -d $data ]] || { echo "skipped: no renders in $data" && exit 77; }

# same_as_flat FILE CHANNELS [OPTION...]: the picture is that of the same colour, alpha, albedo, normal
# and depth after OpenImageIO has rewritten them as one plain float file.
same_as_flat() {
    oiiotool "$1" --ch "$2" --chnames R,G,B,A,albedo.R,albedo.G,albedo.B,N.X,N.Y,N.Z,Z \
        -d float --scanline --compression none -o flat.exr
    classic "$1" --specular none -o real.exr "${@:3}"
    classic flat.exr -o flat_picture.exr "${@:3}"
    alike real.exr flat_picture.exr 0.002 "${ripples:-0.05}"
}
blender_channels() {
    printf "$1.%s," Combined.{R,G,B,A} DiffCol.{R,G,B} Normal.{X,Y,Z}
    echo "$1.Depth.Z"
}

for name in cycles_f32_zip cycles_transparent eevee seq/walk.0003 wall_cycles wall_eevee; do
    same_as_flat "$data/blender/$name.exr" "$(blender_channels ViewLayer)"
done
# DWA ripples into black albedo, which the plain file keeps: a few pixels beside edges.
ripples=4 same_as_flat "$data/blender/cycles_half_dwaa.exr" "$(blender_channels ViewLayer)"
same_as_flat "$data/blender/cycles_renamed_layer.exr" "$(blender_channels 'Main Chars')"
prints "orthographic, 8.5 wide" celfuse info "$data/blender/cycles_ortho.exr"
same_as_flat "$data/blender/cycles_ortho.exr" "$(blender_channels ViewLayer)" --ortho 8.5
same_as_flat "$data/converted/tiled_cropped.exr" R,G,B,A,albedo.R,albedo.G,albedo.B,N.X,N.Y,N.Z,Z

# One render as parts, as cropped half tiles, and with planes from PFM files.
parts=$data/converted/multipart.exr
classic "$parts" -o parts.exr
oiiotool parts.exr --cut 73x37+15+11 -o parts_inside.exr real.exr --cut 73x37+15+11 -o tiles_inside.exr
alike parts_inside.exr tiles_inside.exr 0.01 1
classic "$parts" --albedo "$data/converted/albedo.pfm" --normal "$data/converted/normal.pfm" \
    --depth "$data/converted/depth.pfm" -o pfm.exr
alike parts.exr pfm.exr 1e-5
classic "$parts" --albedo "$data/converted/albedo.png" --normal "$data/converted/normal.png" \
    --depth "$data/converted/depth.png" --far 25 -o png.exr
alike parts.exr png.exr 0.03 1

refused 1 "holds crypto_asset" classic "$data/other/arnold_three_crypto.exr" -o out.png
refused 1 "holds rgba" classic "$data/other/ColorCodedLevels.exr" -o out.png
refused 1 "holds rgba" classic "$data/other/t08.exr" -o out.png
refused 1 depth classic "$data/other/vray_cornellBox.0001.exr" -o out.png
