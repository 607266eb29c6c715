# The Halide peer, compiled ahead of time for this machine. Halide's own CMake package wants a newer
# CMake than Debian 12 has, so its files are found directly.
set(search PATHS ${CELFUSE_HALIDE} PATH_SUFFIXES lib64 lib include NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_path(halide_include Halide.h ${search})
find_library(halide_library Halide ${search})
find_library(halide_main Halide_GenGen ${search})
cmake_path(GET halide_library PARENT_PATH halide_plugins)
find_package(Threads REQUIRED)

foreach(source IN ITEMS classic filters)
  set(generator halide_${source})
  add_executable(${generator} halide/${source}.cpp)
  celfuse_compile(${generator})
  set_target_properties(${generator} PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
  target_include_directories(${generator} SYSTEM PRIVATE ${halide_include})
  # Halide counts coordinates in int and indexes tuples by size_t.
  target_compile_options(${generator} PRIVATE -O0 -fno-sanitize=all -Wno-sign-conversion)
  target_link_options(${generator} PRIVATE -fno-sanitize=all)
  target_link_libraries(${generator} PRIVATE ${halide_main} ${halide_library})
endforeach()

# halide_object(NAME GENERATOR ARGUMENT...): runs the generator, and adds NAME.o to the peers.
function(halide_object name generator)
  add_custom_command(OUTPUT ${name}.o COMMAND ${generator} -e object -o . ${ARGN}
                     DEPENDS ${generator} VERBATIM)
  target_sources(celfuse_peers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endfunction()

set(target_CPU host)
set(target_OpenCL host-opencl)
set(target_CUDA host-cuda-cuda_capability_70)
halide_object(halide_runtime halide_classic -r halide_runtime target=${target_CUDA}-opencl)

# halide_variant(STYLE CPU|GPU DESCRIPTION [ARGUMENT...]): compiles one, and lists it for run.c.
function(halide_variant style device description)
  set(generator halide_filters -g filter style=${style})
  if(style STREQUAL classic)
    set(generator halide_classic -g classic)
  endif()
  string(REPLACE GPU "OpenCL;CUDA" apis ${device})
  foreach(api IN LISTS apis)
    string(MAKE_C_IDENTIFIER "${style} ${api} ${description}" name)
    halide_object(${name} ${generator} -f ${name} ${ARGN}
                  target=${target_${api}}-no_runtime-user_context)
    string(APPEND variants "VARIANT(\"${style}\", \"${api}\", \"${description}\", ${name}_argv)\n")
  endforeach()
  set(variants "${variants}" PARENT_SCOPE)
endfunction()

macro(halide_autoscheduled style device autoscheduler parallelism)
  string(TOLOWER ${autoscheduler} plugin)
  halide_variant(${style} ${device} "${autoscheduler} autoscheduler"
                 -p ${halide_plugins}/libautoschedule_${plugin}.so autoscheduler=${autoscheduler}
                 autoscheduler.parallelism=${parallelism} ${ARGN})
endmacro()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
include(halide/Variants.cmake)
file(CONFIGURE OUTPUT halide_variants.inc CONTENT "${variants}")

target_sources(celfuse_peers PRIVATE halide/run.c)
target_include_directories(celfuse_peers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(celfuse_peers SYSTEM PRIVATE ${halide_include})
target_compile_definitions(celfuse_peers PUBLIC CELFUSE_HAS_HALIDE)
target_link_libraries(celfuse_peers PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
