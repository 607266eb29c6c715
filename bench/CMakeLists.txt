# The benchmark. Its frames stand apart, for the reference and the peers to build on.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_library(celfuse_frames STATIC packing.c raycast.c repack.c scenes.c)
celfuse_compile(celfuse_frames)
target_link_libraries(celfuse_frames PUBLIC celfuse_internal)

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
