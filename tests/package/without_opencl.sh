# With no OpenCL loader, an old one or no driver, programs start, and say what to install.
game=$1
source "$CELFUSE_SOURCE/tests/package/common.sh"

# says MESSAGE SETTING: with that in the environment, the library and the command give MESSAGE.
says() {
    env "$2" "$game" >said || fail "the game ended with $? under $2"
    grep -E "$1" said || fail "the game said: $(<said)"
    env "$2" "$CELFUSE" devices >said || fail "the command does without GL too under $2"
    ! grep '^[0-9]' said || fail "there are OpenCL devices under $2"
    grep -E "$1" said || fail "the command said: $(<said)"
    env "$2" "$CELFUSE" styles | grep -w toon
}

mkdir unusable old drivers
: >unusable/libOpenCL.so.1 # hides the system's, and would stop a program that is linked to it
echo 'int clGetPlatformIDs(void) { return 0; }' | cc -shared -x c - -o old/libOpenCL.so.1

says 'not available \(.*libOpenCL.so.1: .*install ocl-icd-libopencl1' LD_LIBRARY_PATH="$work/unusable"
says 'libOpenCL.so.1 lacks clGetDeviceIDs, and OpenCL 1.2 is needed' LD_LIBRARY_PATH="$work/old"
says "no OpenCL device found; install your GPU's OpenCL driver" OCL_ICD_VENDORS="$work/drivers"
