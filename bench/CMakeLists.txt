# The benchmark. Its workloads stand apart, for the peers and the tests to build on.
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_subdirectory(reference)
add_subdirectory(peers)
add_subdirectory(report)

file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
add_library(celfuse_frames STATIC ${workloads})
celfuse_compile(celfuse_frames)
target_link_libraries(celfuse_frames PUBLIC celfuse_reference)

file(GLOB sources CONFIGURE_DEPENDS benchmark.c measuring/*.c records/*.c tuning/*.c)
add_library(celfuse_bench STATIC ${sources})
celfuse_compile(celfuse_bench)
celfuse_embed(celfuse_bench probe_sources measuring/mover.cl measuring/arithmetic.cl
  measuring/mover.glsl measuring/arithmetic.glsl)
target_link_libraries(celfuse_bench PUBLIC celfuse_frames celfuse_peers celfuse_report celfuse_glkit)
