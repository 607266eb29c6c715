# libcelfuse. `celfuse_internal` is the same code with every symbol in reach, for our own programs.
find_package(OpenCL REQUIRED)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE embedded RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     kernels/*.cl data/styles/*.ini data/luts/*.png)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
          -DOUTPUT=embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded_paths} cmake/Embed.cmake VERBATIM)

file(GLOB library_sources CONFIGURE_DEPENDS
     host/base/*.c host/style/*.c host/plan/*.c host/generate/*.c host/runtime/*.c)
add_library(celfuse_internal STATIC ${library_sources} embedded_files.c)
celfuse_compile(celfuse_internal)
target_link_libraries(celfuse_internal PUBLIC OpenCL::OpenCL PkgConfig::INIH PkgConfig::STB m)
