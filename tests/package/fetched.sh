#!/bin/bash
# FetchContent from a git URL builds the library alone, and asks for nothing that only apps need.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir origin app
cp -r "$CELFUSE_SOURCE"/{CMakeLists.txt,cmake,data,host,include,kernels} origin
git -C origin init -q -b main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm "The sources"

cat >app/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.21)
project(app C)
include(FetchContent)
FetchContent_Declare(celfuse GIT_REPOSITORY file://$work/origin GIT_TAG main)
FetchContent_MakeAvailable(celfuse)
foreach(library celfuse static)
  add_executable(with_\${library} main.c)
  target_link_libraries(with_\${library} PRIVATE celfuse::\${library})
endforeach()
END
# The library has a function of this name too.
cat >app/main.c <<'END'
#include <celfuse/gl.h>
int file_read(void) { return 0; }
int main(void) {
    cel_style *style;
    return cel_style_load("toon", &style, NULL) != CEL_OK || cel_gl(7).texture != 7 || file_read();
}
END
cmake -S app -B built
cmake --build built
built/with_celfuse
built/with_static
if grep -iE '^[^/#]*(CXX_COMPILER|glad|glfw|assimp|openexr|cmocka|jansson|halide)' built/CMakeCache.txt; then
    fail "the library's build looked for what only the apps need"
fi
