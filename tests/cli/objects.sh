# Overrides by name and by a painted plane, and copied passes, in every command that takes them.
source "$(dirname "$0")/common.sh"

printf '//!DESC A test.\n//!OUTPUT picture float\n//!PARAM level float 0 range=0..9\n//!  Grey.\n%s\n' \
    'INLINE lane stage(PIXEL) { return param(level); }' >flat.cl
printf '[style]\nstages = flat.cl\n' >flat.ini
flat() { celfuse "$1" --style flat.ini "${@:2}"; }

# gives LEFT RIGHT FILE...: the values of each file's two halves.
gives() {
    local arguments=()
    for file in "${@:3}"; do
        arguments+=("$file" --ch R --resample:interp=0 2x1 --dup --cut 1x1+1+0 --swap --cut 1x1+0+0
            --echo '{TOP.AVGCOLOR} {IMG[1].AVGCOLOR}')
    done
    oiiotool "${arguments[@]}" >halves
    [[ $(sort -u halves) == "$1 $2" ]] || fail "${*:3} hold: $(<halves)"
}

# The hashes are the bits of 1 and 2. The sword is on the left, and has the index 3.
both='{"Knight_Sword":"3f800000","Wall\u001b[2J":"40000000"}'
oiiotool --evaloff --pattern constant:color=9,2,2,8,0.5,1,1,1,0,0,1 32x8 11 --fill:color=4,1,1,3,0,1,1,1,0,0,1 16x8+0+0 -d float \
    --chnames Z,CryptoObject00.r,CryptoMaterial00.r,IndexOB.X,Weight.X,R,G,B,N.X,N.Y,N.Z \
    --sattrib cryptomatte/a/name CryptoObject --sattrib cryptomatte/a/manifest "$both" \
    --sattrib cryptomatte/b/name CryptoMaterial --sattrib cryptomatte/b/manifest '{"Steel":"3f800000"}' \
    -o frame.2.exr -o frame.3.exr --sattrib cryptomatte/a/manifest '{"Wall":"40000000"}' -o frame.1.exr -o frame.4.exr
prints $'object names, from CryptoObject00:\n  Knight_Sword\n  Wall?[2J\n' celfuse info frame.2.exr
prints $'material names, from CryptoMaterial00:\n  1\tSteel' celfuse info frame.2.exr

sword=(--set 'flat.level@knight_*=5')
flat stylize frame.2.exr "${sword[@]}" -o named.exr --copy-pass 'CryptoO*'
flat stylize named.exr "${sword[@]}" -o again.exr
flat stylize frame.2.exr "${sword[@]}" --supersample 2 -o half.exr
flat stylize frame.2.exr "${sword[@]}" --device gl -o gl.exr
flat stylize frame.2.exr --set flat.level@material:Steel=5 -o steel.exr
flat stylize frame.2.exr --set 'flat.level@Knight_*=7' --set flat.level@id3=5 -o numbered.exr
flat stylize frame.2.exr --set flat.level@plane:weight=9 --set flat.level=1 -o pass.exr
convert -size 16x8 xc:black xc:white +append -depth 8 map.png
flat stylize frame.2.exr --set flat.level@plane:weight=5 --set flat.level=1 --plane weight=map.png -o map.exr
gives 5 0 {named,again,half,gl,steel,numbered}.exr
gives 1 5 pass.exr map.exr

refused 1 "the nearest is Knight_Sword ('celfuse info'" flat stylize frame.2.exr --set flat.level@Knigt_Sword=5 -o out.exr
refused 1 "--plane fog=PASS" flat stylize frame.2.exr --set flat.level@plane:fog=5 -o out.exr
refused 1 "'Fog*' matches no pass" flat stylize frame.2.exr --copy-pass 'Fog*' -o out.exr
refused 1 "needs a multilayer EXR" flat stylize map.png --copy-pass Z -o out.exr
refused 2 "only an EXR" flat stylize frame.2.exr --copy-pass Z -o out.png
refused 2 "drop one" flat stylize frame.2.exr --copy-pass Z --supersample 2 -o out.exr

# In a sequence, an object may come and go.
flat stylize 'frame.#.exr' "${sword[@]}" -o 'out.#.exr'
flat stylize 'frame.#.exr' "${sword[@]}" --frames 4 -o 'last.#.exr'
gives 5 0 out.2.exr out.3.exr
gives 0 0 out.1.exr out.4.exr last.4.exr
refused 1 "no object is named 'Dragon'" flat stylize 'frame.#.exr' --set flat.level@Dragon=5 -o 'none.#.exr'

prints object-number flat explain --input frame.2.exr "${sword[@]}"
prints object-number flat explain --input named.exr "${sword[@]}"
flat bench --input frame.2.exr "${sword[@]}" --albedo rgba --runs 7 --cache warm --schedule fused --json run.json >table
jq -e 'all(.results[]; .verified)' run.json >/dev/null || fail "$(<table)"

# A model's names, which its saved G-buffer keeps.
printf 'o Knight_Sword\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nf 1 2 3 4\no Wall\nv 1 -1 0\nv 1 1 0\nf 2 5 6 3\n' >two.obj
prints $'1\tKnight_Sword' celfuse info two.obj
prints $'\tlighthouse' celfuse info --scene showcase
shot=(two.obj --size 32x32 --orbit 0,0 --no-ground)
flat render "${shot[@]}" "${sword[@]}" --save-gbuffer saved.exr -o model.exr
flat stylize saved.exr "${sword[@]}" -o restyled.exr
gives 5 0 model.exr restyled.exr
refused 1 "no object is named 'Dragon'" flat render "${shot[@]}" --set flat.level@Dragon=5 -o out.exr
refused 1 "--save-gbuffer" flat render "${shot[@]}" --set flat.level@plane:weight=5 -o out.exr
