# The Halide peer, compiled ahead of time for this machine. Halide's own CMake package wants a newer
# CMake than Debian 12 has, so its files are found directly.
set(search PATHS ${CELFUSE_HALIDE} PATH_SUFFIXES lib64 lib include NO_DEFAULT_PATH NO_CACHE REQUIRED)
find_path(halide_include Halide.h ${search})
find_library(halide_library Halide ${search})
find_library(halide_main Halide_GenGen ${search})
cmake_path(GET halide_library PARENT_PATH halide_plugins)
find_package(Threads REQUIRED)

add_executable(halide_generator halide_generator.cpp)
celfuse_compile(halide_generator)
set_target_properties(halide_generator PROPERTIES RUNTIME_OUTPUT_DIRECTORY .)
target_include_directories(halide_generator SYSTEM PRIVATE ${halide_include})
target_compile_options(halide_generator PRIVATE -O0 -fno-sanitize=all)
target_link_options(halide_generator PRIVATE -fno-sanitize=all)
target_link_libraries(halide_generator PRIVATE ${halide_main} ${halide_library})

# halide_object(NAME ARGUMENT...): runs the generator, and adds NAME.o to the peers.
function(halide_object name)
  add_custom_command(OUTPUT ${name}.o COMMAND halide_generator -e object -o . ${ARGN}
                     DEPENDS halide_generator VERBATIM)
  target_sources(celfuse_peers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endfunction()

# halide_variant(NAME TARGET [ARGUMENT...])
function(halide_variant name target)
  halide_object(${name} -g classic -f ${name} target=${target}-no_runtime-user_context ${ARGN})
endfunction()

# halide_autoscheduled(NAME TARGET AUTOSCHEDULER PARALLELISM)
function(halide_autoscheduled name target autoscheduler parallelism)
  string(TOLOWER ${autoscheduler} plugin)
  halide_variant(${name} ${target} -p ${halide_plugins}/libautoschedule_${plugin}.so
                 autoscheduler=${autoscheduler} autoscheduler.parallelism=${parallelism} ${ARGN})
endfunction()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(multiprocessors 128) # of a large GPU
set(cuda host-cuda-cuda_capability_70)

halide_object(halide_runtime -r halide_runtime target=${cuda}-opencl)
halide_variant(cpu_hand host)
halide_variant(cpu_batch host batch=true)
halide_variant(cpu_skip host skip=true)
halide_variant(cpu_skip_ahead host skip=true batch=true)
halide_autoscheduled(cpu_adams host Adams2019 ${cores})
halide_autoscheduled(cpu_mullapudi host Mullapudi2016 ${cores})
halide_variant(opencl_hand host-opencl)
halide_autoscheduled(opencl_auto host-opencl Mullapudi2016 ${multiprocessors}
                     autoscheduler.experimental_gpu_schedule=1)
halide_variant(cuda_hand ${cuda})
halide_autoscheduled(cuda_auto ${cuda} Mullapudi2016 ${multiprocessors}
                     autoscheduler.experimental_gpu_schedule=1)

target_sources(celfuse_peers PRIVATE halide.c)
target_include_directories(celfuse_peers SYSTEM PRIVATE ${halide_include})
target_compile_definitions(celfuse_peers PUBLIC CELFUSE_HAS_HALIDE)
target_link_libraries(celfuse_peers PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
