# Every built-in stage is in the stage language, and the reference compiler takes our shaders. GLSL ES
# is the stricter, and the limits are the least that it allows.
source "$CELFUSE_SOURCE/tests/cli/common.sh"
to_glsl=$1
printf '[style]\nstages = chain/source chain/link\n' >chain.ini

# is_glsl ARGUMENT...: for to_glsl.
is_glsl() {
    "$to_glsl" "$@" >all.glsl || fail "no shaders for $*"
    grep -o 'kernels/stages/[^"]*' all.glsl >>seen || true
    rm -f ./*.comp
    for kernel in $(sed -n 's/^#if KERNEL == //p' all.glsl | sort -u); do
        sed "1a #define KERNEL $kernel" all.glsl >"$kernel.comp"
    done
    glslangValidator ./*.comp >complaints
}

: >seen
for style in $(celfuse styles | cut -d ' ' -f 1) chain.ini; do
    is_glsl "$style" es auto color albedo normal depth id custom-depth stencil light specular emission \
        gloss rim-mask material || fail "$style: $(<complaints)"
done
for case in 'toon color depth' 'toon color albedo position' 'toon albedo normal' 'toon depth' 'mtoon albedo depth'; do
    # shellcheck disable=SC2086 # several words
    is_glsl ${case%% *} desktop auto ${case#* } || fail "$case: $(<complaints)"
done
# The stages that sleep until they are set, and those that nothing but a shown plane needs.
cat >shown.cl <<'STAGE'
//!INPUT lines
//!INPUT shadow-matte
//!INPUT outline-matte optional
//!INPUT id-edge-matte optional
//!INPUT material-edge-matte optional
//!INPUT crease-matte optional
//!INPUT color-edge-matte optional
//!INPUT picture
//!OUTPUT picture half3
INLINE vec3 stage(PIXEL) { return picture(0, 0); }
STAGE
for style in toon surface classic; do
    printf '[style]\nextends = %s\ninsert = shown.cl before tonemap\n' $style >shown.ini
    [[ $style != toon ]] || printf '[rim-light]\nwidth = 1%%\n[stroke]\nside = 1\nlight = 1\nwobble = 1px\n' >>shown.ini
    is_glsl shown.ini es auto color albedo normal depth position || fail "layers of $style: $(<complaints)"
done
missed=$(comm -13 <(sort -u seen) <(cd "$CELFUSE_SOURCE" && find kernels/stages -name '*.cl' | sort))
[[ ! $missed ]] || fail "these stages were never translated: $missed"

# is_portable CODE: for the body of a stage.
is_portable() {
    printf '//!INPUT depth radius=2\n//!OUTPUT picture float\nINLINE lane stage(PIXEL) { %s }\n' "$1" >own.cl
    printf '[style]\nstages = own.cl\n' >own.ini
    is_glsl own.ini es auto depth
}
is_portable 'lane flat = nearby(depth, 1.0f, 0.5f); return one_if(flat > 1.0f && frame_number() > 2);' ||
    fail "$(<complaints)"
for code in 'return one_if((depth(0, 0) > 1.0f) & (depth(1, 0) > 1.0f));' 'return (float)frame_number();' \
    'return frame_number() ? 1.0f : 0.0f;' 'return depth(0, 0) * 2;' 'lane a = 1.0f, *p = &a; return *p;'; do
    ! is_portable "$code" || fail "this passed for portable: $code"
done
