# shellcheck shell=bash source=common.sh
source "$CELFUSE_SOURCE/tests/released/common.sh"

for saved in *.ini; do
    sed -f "$1/../../changes.sed" "$(basename "${saved/-saved/}" .ini).txt" >expected
    holds expected celfuse styles "$saved"
    [[ $saved != edits.ini ]] || continue
    # It extends nothing, so it is saved whole again: every stage's file, value and override.
    celfuse styles "$saved" --save again --force
    tr -d '"' <"$saved" | sed -f "$1/../../changes.sed" >expected
    holds expected sed 's/"//g' again
done

# A saved look gets the stages that were added to it since, and today's values.
stages() {
    celfuse styles "$1" | grep " = "
    celfuse styles "$1" --reference | grep -A2 '^## ' | grep -vx -e -- # with each file's description
}
for saved in *.ini; do
    look=${saved%.ini}
    [[ $look != edits* ]] || look=edits.ini
    stages "$saved" | sort >saved-stages
    stages "$look" | sort | diff saved-stages - || fail "$look has other stages now"
done

for style in toon toon.ini; do
    celfuse stylize "$1/../gbuffer/frame.exr" --style $style -o $style.png
done
alike toon.png toon.ini.png 0

# The changelog's way to the old shading.
prints "metal.steps = 0.6" celfuse styles "$CELFUSE_SOURCE/examples/toon-0.1/toon.ini"
celfuse stylize "$1/../gbuffer/frame.exr" --style "$CELFUSE_SOURCE/examples/toon-0.1/toon.ini" -o old.png

# Edits of a stage that has another name now.
printf 'insert = grain.cl after metal\n[metal]\nsteps = 2\n[id 3]\nmetal.steps = 1' >renamed
prints "remainder.steps = 2" celfuse styles ./renamed
celfuse styles ./renamed --save again --force
prints "grain.rows = 4" celfuse styles ./again
echo 'remove = shine metal' >removed
celfuse styles ./removed >printed
! grep -E '^(shine|remainder)' printed || fail "a removed stage is still there"

for style in edits.ini edits-saved.ini; do
    celfuse stylize "$1/../gbuffer/frame.exr" --style $style --strict -o today.png
    alike edits.png today.png 0.004
done
