pkg_check_modules(RASTER REQUIRED IMPORTED_TARGET GLOBAL assimp draco jansson)
find_package(meshoptimizer REQUIRED)
find_path(CGLM_HEADERS cglm/struct.h REQUIRED)

file(GLOB shader_paths CONFIGURE_DEPENDS drawing/shaders/*)
file(GLOB shaders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/drawing/shaders drawing/shaders/*)
add_custom_command(OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/drawing/shaders "-DFILES=${shaders}"
          -DOUTPUT=shaders.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${shader_paths} VERBATIM)
set_source_files_properties(shaders.c PROPERTIES COMPILE_DEFINITIONS embedded_files=raster_shaders)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(celfuse_raster STATIC ${sources} shaders.c)
celfuse_compile(celfuse_raster)
target_include_directories(celfuse_raster SYSTEM PUBLIC ${CGLM_HEADERS})
target_link_libraries(celfuse_raster PUBLIC celfuse_glkit PkgConfig::RASTER
                      PRIVATE meshoptimizer::meshoptimizer)
