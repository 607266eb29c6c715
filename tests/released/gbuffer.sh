# shellcheck shell=bash source=common.sh
source "$CELFUSE_SOURCE/tests/released/common.sh"

holds info.txt celfuse info frame.exr

# This plane depends on the camera, and on the hint that places the light.
celfuse stylize frame.exr --style glossy --strict --show shaded -o today.exr
alike shaded.exr today.exr 0.004

# same_plane PLANE CHANNELS [FACTOR]: celfuse reads what OpenImageIO does. That is slow to start, so
# it makes all the comparisons at the end.
comparisons=()
same_plane() {
    celfuse stylize frame.exr --show "$1" -o "$1.pfm"
    comparisons+=(frame.exr --ch "$2" --chnames R,G,B --mulc "${3:-1}" "$1.pfm" --diff)
}
same_plane color R,G,B
for plane in albedo light specular emission; do same_plane $plane $plane.R,$plane.G,$plane.B; done
for plane in normal position; do same_plane $plane $plane.X,$plane.Y,$plane.Z; done
for plane in stencil gloss rim-mask material; do same_plane $plane $plane.Y,$plane.Y,$plane.Y; done
same_plane id id.Y,id.Y,id.Y 4294967296 # it reads whole numbers as fractions
for plane in depth custom-depth; do same_plane $plane $plane.Z,$plane.Z,$plane.Z; done
oiiotool --fail 0 --warn 0 "${comparisons[@]}" >difference || fail "$(<difference)"
