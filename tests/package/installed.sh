#!/bin/bash
# An installed copy, moved elsewhere, serves CMake and pkg-config users; the .deb holds the same.
build=$1
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

unset POCL_WORK_GROUP_METHOD TEST_LLVM_OPTIONS OPENCL_LAYERS # kernels compile as they do for users
export CELFUSE_CACHE=$CELFUSE_CACHE-as-users POCL_CACHE_DIR=$POCL_CACHE_DIR-as-users
cmake --install "$build" --prefix first
mv first prefix
libraries=$(dirname "$(find "$work/prefix" -name libcelfuse.a)")
export PKG_CONFIG_PATH=$libraries/pkgconfig
prefix/bin/celfuse styles | grep -w toon

nm -D --defined-only -j "$libraries/libcelfuse.so" | exports_api_alone libcelfuse.so
nm -g --defined-only -j "$libraries/libcelfuse.a" | grep -v -e : -e '^$' | exports_api_alone libcelfuse.a
if objdump -p "$libraries/libcelfuse.so" | grep NEEDED | grep -vE 'lib(m|c|dl|pthread)\.|ld-linux'; then
    fail "libcelfuse.so needs more than it should"
fi

for header in prefix/include/celfuse/*.h; do
    cc -x c -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "$header"
    c++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "$header"
done

# shellcheck source=tests/package/examples.sh
source "$CELFUSE_SOURCE/tests/package/examples.sh"

cp -r prefix/share/doc/celfuse/examples .
cat >>examples/CMakeLists.txt <<'END'
add_executable(static_by_cmake host_buffers.c)
target_link_libraries(static_by_cmake PRIVATE celfuse::static)
END
cmake -S examples -B built -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build built
test -x built/forward
built/host_buffers >ball.ppm
shows_ink_and_colour ball.ppm
built/static_by_cmake | cmp - ball.ppm

read -ra shared_flags < <(pkg-config --cflags --libs celfuse)
read -ra static_flags < <(pkg-config --cflags --libs --static celfuse | sed 's/-lcelfuse/-l:libcelfuse.a/')
cc examples/host_buffers.c "${shared_flags[@]}" -lm -o shared
cc examples/host_buffers.c "${static_flags[@]}" -o static
LD_LIBRARY_PATH=$libraries ./shared | cmp - ball.ppm
./static | cmp - ball.ppm

# An app's own stb_image, with its usual names, meets none of ours.
printf '#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n%s\n' \
    '__attribute__((constructor)) static void flip(void) { stbi_set_flip_vertically_on_load(1); }' >stb.c
cc examples/host_buffers.c stb.c "${static_flags[@]}" -o static_with_stb
./static_with_stb | cmp - ball.ppm

cpack --config "$build/CPackConfig.cmake" -B deb
dpkg-deb --field deb/celfuse_*.deb Depends | grep opencl
dpkg-deb --extract deb/celfuse_*.deb unpacked
diff <(cd prefix && find . | sort) <(cd unpacked/usr && find . | sort)
unpacked/usr/bin/celfuse styles | grep -w toon
