set(shaders chain.glsl classic.glsl single.glsl)
add_custom_command(OUTPUT peer_shaders.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DFILES=${shaders}"
          -DOUTPUT=peer_shaders.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${shaders} VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/peer_shaders.c
  PROPERTIES COMPILE_DEFINITIONS embedded_files=peer_shaders)

add_library(celfuse_peers STATIC glsl.c peers.c variant.c peer_shaders.c)
celfuse_compile(celfuse_peers)
target_link_libraries(celfuse_peers PUBLIC celfuse_frames celfuse_reference PRIVATE celfuse_glkit)

set(CELFUSE_HALIDE "" CACHE PATH "Halide's folder, to build the benchmark's Halide peer")
if(CELFUSE_HALIDE)
  include(Halide.cmake)
endif()
