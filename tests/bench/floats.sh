# Wrong values that an 8-bit picture hides are found, and right ones pass.
# shellcheck shell=bash source=../cli/common.sh
source "$CELFUSE_SOURCE/tests/cli/common.sh"

printf '[style]\nstages = early.cl\n' >early.ini
# early RESULT OTHERWISE: a stage that returns RESULT if no lane is bright, which depends on the lanes.
early() {
    printf '//!DESC A test.\n//!INPUT color\n//!OUTPUT picture float\nINLINE lane stage(PIXEL) {
lane r = color(0, 0).x - 0.5f;\nif (none(r > 0.0f)) return %s;\nreturn %s;\n}\n' "$1" "$2" >early.cl
}
lanes() {
    celfuse bench --style early.ini --keep-planes --runs 7 --cache warm --json lanes.json \
        --schedule 'fused lanes=1' --schedule fused --input "$@"
}
caught() {
    refused 1 "1 of the candidates gave a wrong picture" lanes "$@"
    jq -e '.results[] | select(.problem) | (.problem | contains("floats")) and
        .max_difference == 0 and .wrong_pixels > 0 and .median_ms == null' lanes.json >/dev/null || fail "$(<stdout)"
}
oiiotool --pattern noise:min=0:max=1:seed=3 64x64 3 -d float -o noise.exr
oiiotool --pattern constant:color=1,1,1 64x64 3 --fill:color=0,0,0 1x1+9+9 -d float -o speck.exr

early -1000.0f r
caught noise.exr --strict
caught noise.exr
caught speck.exr # one pixel, fewer than may cross a threshold
for result in NAN -INFINITY; do
    early $result r
    caught noise.exr
done
early 0.0f '-1e-6f * fabs(r)' # far under a byte's step
caught noise.exr

# The same NaN in every schedule is the stage's own.
early NAN 'r > 0.0f ? r : NAN'
lanes noise.exr --strict >/dev/null
early 0.0f 'fmax(r, 0.0f)'
lanes noise.exr >/dev/null

# Inks such as 0.01 have roots halfway between two codes, where a quick root must not tip them.
early 0.0f 'pack_ink(grey(0.01f + 0.0f * r))'
sed -i 's/none(r > 0.0f)/false/' early.cl
lanes noise.exr >/dev/null
