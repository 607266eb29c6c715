# The examples are also built here, for the warnings and the linter.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples programs)
get_directory_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
  celfuse_compile(${example})
endforeach()

if(CELFUSE_SANITIZE) # nothing can be preloaded before the sanitizers
  return()
endif()

add_library(example_watcher MODULE watcher.c)
celfuse_compile(example_watcher)
target_link_libraries(example_watcher PRIVATE ${CMAKE_DL_LIBS})

add_executable(example_pictures pictures.c)
celfuse_compile(example_pictures)
target_link_libraries(example_pictures PRIVATE celfuse_internal PkgConfig::CMOCKA)

# example_test(EXAMPLE VARIANT EXPECTED [SETTING...])
function(example_test example variant expected)
  set(name example_${example}_${variant})
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh
           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${example} $<TARGET_FILE:example_watcher>
           $<TARGET_FILE:example_pictures> ${expected})
  celfuse_test_environment(${name})
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${ARGN})
endfunction()

set(no_drivers ${CMAKE_CURRENT_BINARY_DIR}/no-drivers)
file(MAKE_DIRECTORY ${no_drivers})
example_test(forward without_opencl "^compute, 4 samples, .*Compatibility" OCL_ICD_VENDORS=${no_drivers})
example_test(deferred without_opencl "^compute, .*Core" OCL_ICD_VENDORS=${no_drivers})
example_test(sdl_es without_opencl "^compute, .*OpenGL ES" OCL_ICD_VENDORS=${no_drivers})
# GLFW makes a GLX context; the other tests of sharing have EGL.
example_test(forward sharing "^share, .* GLX" OPENCL_LAYERS=$<TARGET_FILE:sharing_layer>)
