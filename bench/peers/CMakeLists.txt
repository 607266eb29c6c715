add_library(celfuse_peers STATIC glsl.c peers.c values.c variant.c)
celfuse_compile(celfuse_peers)
celfuse_embed(celfuse_peers peer_shaders chain.glsl classic.glsl single.glsl target.glsl)
target_link_libraries(celfuse_peers PUBLIC celfuse_frames celfuse_reference PRIVATE celfuse_glkit)

set(CELFUSE_HALIDE "" CACHE PATH "Halide's folder, to build the benchmark's Halide peer")
if(CELFUSE_HALIDE)
  include(halide/Halide.cmake)
endif()
