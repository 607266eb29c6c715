# G-buffers and pictures on disk. Only the apps link it: libcelfuse reads no frames from files.
find_package(Threads REQUIRED)
pkg_check_modules(OPENEXR REQUIRED IMPORTED_TARGET OpenEXR)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(CGLM REQUIRED cglm)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(celfuse_files STATIC ${sources})
celfuse_compile(celfuse_files)
target_compile_definitions(celfuse_files PRIVATE _GNU_SOURCE)
target_link_libraries(celfuse_files
  PUBLIC celfuse_internal Threads::Threads
  PRIVATE PkgConfig::OPENEXR PkgConfig::DEFLATE PkgConfig::ZLIB PkgConfig::JANSSON)
