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

set(probes mover.cl arithmetic.cl)
add_custom_command(OUTPUT probe_sources.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${probes}"
          -DOUTPUT=probe_sources.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${probes} VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/probe_sources.c
  PROPERTIES COMPILE_DEFINITIONS embedded_files=probe_sources)

add_library(celfuse_bench STATIC arena.c benchmark.c chain.c export.c interfaces.c opencl.c oracle.c
  probes.c race.c record.c regression.c statistics.c sweeps.c table.c textures.c tuner.c
  probe_sources.c)
celfuse_compile(celfuse_bench)
target_link_libraries(celfuse_bench PUBLIC celfuse_frames celfuse_reference celfuse_peers
  celfuse_report PkgConfig::JANSSON PRIVATE celfuse_glkit)
