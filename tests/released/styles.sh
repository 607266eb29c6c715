# shellcheck shell=bash source=common.sh
source "$CELFUSE_SOURCE/tests/released/common.sh"

for saved in *.ini; do
    holds "$(basename "${saved/-saved/}" .ini).txt" celfuse styles "$saved"
    [[ $saved != edits.ini ]] || continue
    # It extends nothing, so it is saved whole again: every stage's file, value and override.
    celfuse styles "$saved" --save again --force
    diff <(tr -d '"' <"$saved") <(grep -v '^format = ' again | tr -d '"') || fail "$saved lost something"
done

# Users' edits, schedules and tuning results name a look's stages, so those stay as they were.
stages() {
    celfuse styles "$1" | grep -o '^[^ ]*\.enabled'
    celfuse styles "$1" --reference | grep -A2 '^## ' # with each file's description
}
for saved in *.ini; do
    look=${saved%.ini}
    [[ $look != edits* ]] || look=edits.ini
    stages "$saved" >saved-stages
    stages "$look" | diff saved-stages - || fail "$look has other stages now"
done

for style in edits.ini edits-saved.ini; do
    celfuse stylize "$1/../gbuffer/frame.exr" --style $style --strict -o today.png
    alike edits.png today.png 0.004
done
