pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(OpenCL REQUIRED) # for the functions that only tests call
set(CELFUSE_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Real renders and models; tests that need them are skipped without")
set(CELFUSE_TEST_CACHE ${PROJECT_BINARY_DIR}/tests/cache CACHE PATH "Where tests keep compiled kernels")
set(CELFUSE_TEST_SCRATCH ${PROJECT_BINARY_DIR}/tests/scratch CACHE PATH "Where tests work")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Half of the tests' time goes to compiling kernels that then run on a few pixels. These options leave
# out the polishing of machine code; package_installed compiles as users do.
string(JOIN " " llvm_options -instcombine-max-iterations=1 -enable-misched=false -disable-lsr
  -disable-cgp -disable-machine-licm -disable-machine-cse -disable-machine-sink
  -disable-block-placement -disable-branch-fold -disable-copyprop)

# celfuse_test_environment(TEST): its own working folder, and caches inside the build.
# A test that exits with 77 counts as skipped.
function(celfuse_test_environment name)
  set(folder ${CELFUSE_TEST_SCRATCH}/${name})
  file(MAKE_DIRECTORY ${folder} ${CELFUSE_TEST_CACHE})
  set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY ${folder} SKIP_RETURN_CODE 77 TIMEOUT 600)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    CELFUSE=${PROJECT_BINARY_DIR}/celfuse
    CELFUSE_SOURCE=${PROJECT_SOURCE_DIR}
    CELFUSE_TEST_DATA=${CELFUSE_TEST_DATA}
    CELFUSE_CACHE=${CELFUSE_TEST_CACHE}/celfuse
    POCL_CACHE_DIR=${CELFUSE_TEST_CACHE}/pocl
    MESA_SHADER_CACHE_DIR=${CELFUSE_TEST_CACHE}/mesa
    POCL_WORK_GROUP_SPECIALIZATION=0 # or PoCL compiles every kernel twice
    POCL_WORK_GROUP_METHOD=loops # vectorizing across work-items is a third of a GPU plan's compile
    TEST_LLVM_OPTIONS=${llvm_options}
    OPENCL_LAYERS=$<TARGET_FILE:plain_layer> # unless the test names others
    # GCC 12 guesses the size of a driver's thread-local block, and a wrong guess crashes the leak check.
    ASAN_OPTIONS=intercept_tls_get_addr=0
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/leaks.supp:print_suppressions=0)
endfunction()

# celfuse_test(NAME [LIBRARY...]): the cmocka program NAME_test.c of the calling folder.
function(celfuse_test name)
  add_executable(${name}_test ${name}_test.c)
  celfuse_compile(${name}_test)
  target_link_libraries(${name}_test PRIVATE ${ARGN} celfuse_internal OpenCL::OpenCL PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name}_test)
  celfuse_test_environment(${name})
endfunction()

# celfuse_disguise(TEST): the device claims to be a GPU, and gets a GPU's plans and source.
function(celfuse_disguise name)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    OPENCL_LAYERS=$<TARGET_FILE:faults_layer> FAULTS_AS_GPU=1)
endfunction()

# celfuse_small_memory(TEST...): under the faults layer, the device claims that no buffer can be
# large. That spares each `celfuse bench` the gigabytes that it copies to measure the device.
function(celfuse_small_memory)
  set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT FAULTS_MAX_ALLOCATION=8388608)
endfunction()

# celfuse_test_as_gpu(NAME...): runs each of those programs again, in that disguise.
function(celfuse_test_as_gpu)
  foreach(name IN LISTS ARGN)
    add_test(NAME ${name}_as_gpu COMMAND ${name}_test)
    celfuse_test_environment(${name}_as_gpu)
    celfuse_disguise(${name}_as_gpu)
    set_tests_properties(${name}_as_gpu PROPERTIES DEPENDS ${name}) # to find its programs cached
    celfuse_test_needs("a CPU to disguise" ${name}_as_gpu)
  endforeach()
endfunction()

# celfuse_test_on_gl(TEST...): for tests of what stages draw. They run on compute shaders, which
# compile in a third of PoCL's time; gl_styles ties those to OpenCL. By itself the program uses OpenCL.
function(celfuse_test_on_gl)
  set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT TEST_ON_GL=1)
endfunction()

# celfuse_test_needs(WHAT TEST...): why scripts/gpu-bundle leaves a test program out.
function(celfuse_test_needs what)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS "needs ${what}")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
