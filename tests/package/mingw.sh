#!/bin/bash
# The whole library, with its WGL code, compiles and links for Windows. Nothing is run.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
target=x86_64-w64-mingw32

# The headers are portable, and the library needs nothing else of OpenCL or stb.
mkdir -p sysroot/{include,lib/pkgconfig}
cp -r /usr/include/{CL,stb} sysroot/include
printf 'Name: stb\nDescription:\nVersion: 1\nCflags: -I%s\n' "$work/sysroot/include/stb" \
    >sysroot/lib/pkgconfig/stb.pc

# MinGW's own isinf and isnan macros set off -Wfloat-conversion.
CFLAGS=-Wno-error=float-conversion PKG_CONFIG_LIBDIR=$work/sysroot/lib/pkgconfig cmake -S "$CELFUSE_SOURCE" -B built \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$target-gcc -DCMAKE_BUILD_TYPE=None \
    -DOpenCL_INCLUDE_DIR="$work/sysroot/include" -DCELFUSE_APPS=OFF -DCELFUSE_WERROR=ON
cmake --build built

grep -q wglGetCurrentDC built/libcelfuse.dll || fail "the DLL has no WGL code"
$target-objdump -p built/libcelfuse.dll | grep -oP '^\s+\[ *\d+\] \K\w+$' | exports_api_alone libcelfuse.dll
if $target-objdump -p built/libcelfuse.dll | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt)\.dll'; then
    fail "libcelfuse.dll needs more than Windows"
fi
example=("$CELFUSE_SOURCE/examples/host_buffers.c" -I "$CELFUSE_SOURCE/include")
$target-gcc "${example[@]}" built/libcelfuse.dll.a -o shared.exe
$target-gcc "${example[@]}" built/libcelfuse.a -pthread -o static.exe
