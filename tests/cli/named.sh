# Inputs of any name, several outputs from one run, and the frame's number.
source "$(dirname "$0")/common.sh"

# style NAME INPUT FORMAT RESULT: one stage, in NAME.ini.
style() {
    local type=lane
    [[ $3 == float ]] || type=vec3
    printf '//!DESC A test.\n//!INPUT %s\n//!OUTPUT picture %s\nINLINE %s stage(PIXEL) { return %s; }\n' \
        "$2" "$3" $type "$4" >"$1.cl"
    printf '[style]\nstages = %s.cl\n' "$1" >"$1.ini"
}
# passes FILE VALUES CHANNELS
passes() { oiiotool --pattern "constant:color=$2" 32x8 $(($(tr -cd , <<<"$3" | wc -c) + 1)) --chnames "$3" -d float -o "$1"; }
holds() {
    oiiotool --fail 1e-6 --warn 1e30 "$1" --pattern "constant:color=$2" 32x8 3 --diff >difference ||
        fail "$1 does not hold $2: $(<difference)"
}
gives() {
    celfuse stylize "${@:2}" -o out.exr
    holds out.exr "$1"
}
style masked facemask float 'facemask(0, 0)'
style hyphen face-mask float 'face_mask(0, 0)'
style painted 'paint channels=3' float3 'paint(0, 0)'
style lenient 'facemask optional' float 'facemask(0, 0)'

# From a pass, by its name.
passes frame.exr 5,0.25,0.1,0.2,0.3 L.Depth.Z,L.FaceMask.X,L.Paint.R,L.Paint.G,L.Paint.B
gives 0.25 frame.exr --style masked.ini
gives 0.25 frame.exr --style hyphen.ini
gives 0.1,0.2,0.3 frame.exr --style painted.ini
gives 0.25 frame.exr --style masked.ini --show facemask
prints "facemask      L.FaceMask (1 x float)" celfuse info frame.exr --style masked.ini
passes lone.exr 0.5 L.FaceMask.X
gives 0.5 lone.exr --style masked.ini

# From an option: a pass, a channel or a file.
gives 0.2 frame.exr --style masked.ini --plane facemask=Paint.G
gives 0.5 frame.exr --style masked.ini --plane FaceMask=lone.exr
gives 0.1,0.2,0.3 frame.exr --style masked.ini --plane other=Paint --show other
convert -size 32x8 'xc:gray(51)' -depth 8 grey.png
gives 0.2 --style masked.ini --plane facemask=grey.png
prints "other         grey.png" celfuse info frame.exr --plane other=grey.png

# Missing, ambiguous and misused.
passes bare.exr 5 Z
gives 0 bare.exr --style lenient.ini
prints "material facemask" celfuse info bare.exr --style masked.ini
refused 1 "--plane facemask=PASS" celfuse stylize bare.exr --style masked.ini -o out.exr
refused 1 "--plane facemask=PASS" celfuse stylize bare.exr --style lenient.ini --show facemask -o out.exr
refused 1 "--plane facemask=FILE" celfuse stylize --depth bare.exr --style masked.ini -o out.exr
refused 1 "--plane facemask: 'Fog' is neither" celfuse stylize bare.exr --plane facemask=Fog -o out.exr
passes twice.exr 5,0.25,0.75 Z,FaceMask.X,facemask.X
refused 1 "both FaceMask and facemask" celfuse stylize twice.exr --style masked.ini -o out.exr
gives 0.25 twice.exr --style masked.ini --plane facemask=FaceMask
gives 0.75 twice.exr --style masked.ini --plane facemask=facemask
for value in facemask facemask= 1st=a.png alpha=a.png; do
    refused 2 "--plane takes" celfuse stylize frame.exr --plane $value -o out.exr
done
refused 2 "at most 16" celfuse info frame.exr --plane=p{1..17}=Paint
refused 1 "would replace an input" celfuse stylize --style masked.ini --plane facemask=lone.exr -o lone.exr
refused 2 "is an input" celfuse bench --plane facemask=lone.exr --json lone.exr

# Whole numbers keep all 32 bits, which a float would round to 2^32; a PNG's are its grey levels.
oiiotool --pattern constant:color=1 32x8 2 --chnames id.X,part.X -d uint32 -o whole.exr
for plane in id part; do
    style exact "$plane int" float "to_lane($plane(0, 0) & 255)"
    gives 255 whole.exr --style exact.ini
done
gives 51 --style exact.ini --plane part=grey.png

# Patterns, and numbers that do not depend on where the job starts.
passes mask.7.exr 0.5 Y
passes mask.8.exr 0.25 Y
style counted facemask float 'facemask(0, 0) + frame_number()'
celfuse stylize --style counted.ini --plane 'facemask=mask.#.exr' -o 'all.#.exr'
holds all.7.exr 7.5
holds all.8.exr 8.25
celfuse stylize --style counted.ini --plane 'facemask=mask.#.exr' --frames 8 -o 'last.#.exr'
identical all.8.exr last.8.exr
style numbered 'facemask optional' float 'facemask(0, 0) + frame_number()'
celfuse render --scene sphere --size 32x8 --style numbered.ini --frames 3 --show picture,depth -o 'drawn.#.exr'
oiiotool drawn.3.exr --ch R,G,B -o drawn.exr
holds drawn.exr 3

# Layers come from one program.
CELFUSE_CACHE=$PWD/cache celfuse stylize frame.exr --style masked.ini --show facemask,depth,picture -o layers.exr
[[ $(find cache -type f | wc -l) == 1 ]] || fail "the layers took: $(find cache -type f)"
oiiotool layers.exr --ch R=facemask.R,G=depth.R,B -o mixed.exr
holds mixed.exr 0.25,5,0.25
prints facemask celfuse explain --input frame.exr --keep-planes --style masked.ini --show picture,depth

# The benchmark takes them too, and counts their bytes.
make_frame lit.exr 32x8
bytes() {
    celfuse bench --input lit.exr --style masked.ini --plane facemask=lone.exr --plane unread=grey.png \
        --runs 7 --cache warm --schedule fused --json run.json "$@" >table
    jq -e '.cases[0].bytes_per_pixel == 8 and all(.results[]; .verified)' run.json >/dev/null || fail "$(<table)"
}
bytes --keep-planes --interfaces host,pinned
bytes --size 48x20 --interfaces gl
prints facemask celfuse explain --input lit.exr --style masked.ini --plane facemask=lone.exr
refused 1 "--plane facemask=PASS" celfuse tune --input lit.exr --style masked.ini
