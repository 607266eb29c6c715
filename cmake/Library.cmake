# libcelfuse, as celfuse::celfuse (shared) and celfuse::static. Both export the API alone.
# `celfuse_internal` is the same code with every symbol in reach, for our own programs.
include(GNUInstallDirs)
find_path(OpenCL_INCLUDE_DIR CL/cl.h REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE embedded RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
     kernels/*.cl kernels/*.glsl data/styles/*.ini data/groups/*.group data/luts/*.png)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(OUTPUT embedded_files.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded}"
          -DOUTPUT=embedded_files.c -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${embedded_paths} cmake/Embed.cmake VERBATIM)

file(GLOB library_sources CONFIGURE_DEPENDS
     host/library/base/*.c host/library/style/*.c host/library/plan/*.c host/library/generate/*.c
     host/library/runtime/*.c host/library/opencl/*.c host/library/gl/*.c host/library/gl/compute/*.c)
if(CELFUSE_FUZZ) # the parsers need no device
  list(FILTER library_sources EXCLUDE REGEX "/host/library/(generate|runtime|opencl|gl)/")
endif()
set(system_libraries m pthread ${CMAKE_DL_LIBS})
add_library(celfuse_objects OBJECT ${library_sources} embedded_files.c)
celfuse_compile(celfuse_objects)
set_target_properties(celfuse_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_definitions(celfuse_objects PRIVATE CEL_BUILDING_SHARED)
target_include_directories(celfuse_objects SYSTEM PRIVATE ${OpenCL_INCLUDE_DIR} ${STB_INCLUDE_DIRS})
# stb_image reads a few small images, and would take longer to compile than a whole folder of ours.
set_source_files_properties(host/library/base/decoder.c PROPERTIES COMPILE_OPTIONS
  "$<$<CONFIG:Release>:-O1>;$<$<BOOL:${CELFUSE_SANITIZE}>:-fno-sanitize=all>")

add_library(celfuse_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:celfuse_objects>)
target_include_directories(celfuse_internal SYSTEM INTERFACE ${OpenCL_INCLUDE_DIR})
target_link_libraries(celfuse_internal PUBLIC ${system_libraries} PkgConfig::STB)

add_library(celfuse_shared SHARED $<TARGET_OBJECTS:celfuse_objects>)
target_link_libraries(celfuse_shared PRIVATE ${system_libraries})
if(MINGW) # so that the DLL needs none of the compiler's own
  target_link_options(celfuse_shared PRIVATE -static)
endif()
# Before 1.0, a minor version may change the ABI.
set_target_properties(celfuse_shared PROPERTIES EXPORT_NAME celfuse VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
add_library(celfuse::celfuse ALIAS celfuse_shared)

# Visibility hides nothing in an archive. Linked into one object, the internal names can be made
# local, and so never clash with a program's own. (.drectve lists a DLL's exports.)
set(merged ${PROJECT_BINARY_DIR}/celfuse${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(OUTPUT ${merged}
  COMMAND ${CMAKE_LINKER} -r -o ${merged} $<TARGET_OBJECTS:celfuse_objects>
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=cel_* --keep-global-symbol=.refptr.*
          --remove-section=.drectve ${merged}
  DEPENDS celfuse_objects $<TARGET_OBJECTS:celfuse_objects> COMMAND_EXPAND_LISTS VERBATIM)
add_library(celfuse_static STATIC ${merged})
target_link_libraries(celfuse_static INTERFACE ${system_libraries})
set_target_properties(celfuse_static PROPERTIES EXPORT_NAME static)
add_library(celfuse::static ALIAS celfuse_static)

foreach(library celfuse_shared celfuse_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME celfuse LINKER_LANGUAGE C)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
