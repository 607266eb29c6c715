# What a GPU gets from the command, with the device disguised as one.
source "$CELFUSE_SOURCE/tests/cli/common.sh"
plan() { FAULTS_COMPUTE_UNITS=132 celfuse explain --size 3840x2160 "$@"; }

# The source starts with its schedule.
prints "tile=128x4 group=32x4 walk=run" plan --style classic --source
prints "[suspect edge recover level direct tile=32x8 group=32x8]" plan --source --schedule walk=tile \
    --style "$CELFUSE_SOURCE/tests/engine/measured/toon.ini"
prints "[spread tile=64x32 group=32x4 walk=list]" plan --source --style toon
prints "% occupancy" plan --chain 1,1,1
prints "loaded from k0_source (8 B)" plan --chain 1,1,1 --schedule per-pass
prints "loaded from k0_source (6 B)" plan --chain 1,1,1 --schedule 'per-pass memory=planar'

passes=(--style classic --schedule 'per-pass direct walk=tile')
# compiled OPTION...: the program as LLVM's front end sees it.
compiled() {
    plan --source "$@" | clang -x cl -cl-std=CL1.2 -w -target spir64 -O1 -S -emit-llvm -o - -
}
compiled "${passes[@]}" >quick.ll
compiled "${passes[@]}" --strict >strict.ll
grep -q native_recip quick.ll && grep -q fmin quick.ll || fail "a GPU gets no native maths"
! grep -q 'native_\|fmin' strict.ll || fail "strict mode has native maths"
! grep -q '!llvm.loop' quick.ll || fail "there is a loop around a single pixel"
! grep -q 'mul.* i64' quick.ll || fail "an offset is worked out in 64 bits"
grep -q 'mul.* i64' <(compiled "${passes[@]}" --size 32768x32768) || fail "a vast plane has 32-bit offsets"

for style in $(celfuse styles | cut -d ' ' -f 1); do
    plan --style "$style" --source | clang -x cl -cl-std=CL1.2 -w -fsyntax-only -Xclang -fdump-record-layouts-complete - >structs
    grep -q near_side structs || fail "no struct of $style was listed"
    ! grep -i bool structs || fail "a struct of $style has a bool"
done

# Private memory is reported where the driver has some, and only there.
export FAULTS_MAX_ALLOCATION=8388608 FAULTS_COMPUTE_UNITS=1 # a small device is soon measured
small=(--style classic --size 160x90)
timed=(bench "${small[@]}" --schedule auto --runs 3 --cache warm)
[[ $(celfuse explain "${small[@]}" && celfuse "${timed[@]}") != *SLOW* ]] || fail "a false alarm"
export FAULTS_PRIVATE_BYTES=704
prints "SLOW" celfuse explain "${small[@]}"
prints "auto: SLOW: the driver gives k0_tonemap 704 bytes" celfuse "${timed[@]}"
