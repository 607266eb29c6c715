#!/bin/bash
# The whole library, with its WGL code, compiles and links for Windows. Nothing is run.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
target=x86_64-w64-mingw32

# Debian has no Windows builds of the three dependencies. Their headers are portable, and import
# libraries can be made from the names that the Linux ones export.
mkdir -p sysroot/{include,lib/pkgconfig}
cp -r /usr/include/{CL,stb} sysroot/include
for name in OpenCL stb; do
    {
        echo EXPORTS
        nm -D --defined-only -j --without-symbol-versions "$(cc -print-file-name="lib$name.so")" | grep "^[a-z]"
    } >"$name.def"
    $target-dlltool -d "$name.def" -D "$name.dll" -l "sysroot/lib/lib$name.dll.a"
    printf 'Name: %s\nDescription:\nVersion: 1\nCflags: -I%s -I%s\nLibs: -L%s -l%s\n' "$name" \
        "$work/sysroot/include" "$work/sysroot/include/stb" "$work/sysroot/lib" "$name" \
        >"sysroot/lib/pkgconfig/$name.pc"
done

# MinGW's own isinf and isnan macros set off -Wfloat-conversion.
CFLAGS=-Wno-error=float-conversion PKG_CONFIG_LIBDIR=$work/sysroot/lib/pkgconfig cmake -S "$CELFUSE_SOURCE" -B built \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$target-gcc -DCMAKE_BUILD_TYPE=None \
    -DOpenCL_INCLUDE_DIR="$work/sysroot/include" -DOpenCL_LIBRARY="$work/sysroot/lib/libOpenCL.dll.a" \
    -DCELFUSE_APPS=OFF -DCELFUSE_WERROR=ON
cmake --build built

grep -q wglGetCurrentDC built/libcelfuse.dll || fail "the DLL has no WGL code"
$target-objdump -p built/libcelfuse.dll | grep -oP '^\s+\[ *\d+\] \K\w+$' | exports_api_alone libcelfuse.dll
example=("$CELFUSE_SOURCE/examples/host_buffers.c" -I "$CELFUSE_SOURCE/include")
$target-gcc "${example[@]}" built/libcelfuse.dll.a -o shared.exe
$target-gcc "${example[@]}" built/libcelfuse.a -L sysroot/lib -lOpenCL -pthread -o static.exe
