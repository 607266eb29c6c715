# OpenCL layers for tests. A test links one to reach its controls, and names it in OPENCL_LAYERS.
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

add_library(layer_base OBJECT layer.c compiler.c)
target_link_libraries(layer_base PUBLIC ${CMAKE_DL_LIBS})
add_library(plain_layer SHARED plain.c)
add_library(faults_layer SHARED faults.c impostors.c)
add_library(sharing_layer SHARED sharing.c sharing_context.c sharing_gl.c)
target_link_libraries(sharing_layer PRIVATE celfuse_internal ${OPENGL_egl_LIBRARY} ${CMAKE_DL_LIBS})
add_library(transfers_layer SHARED transfers.c)
foreach(layer layer_base plain_layer faults_layer sharing_layer transfers_layer)
  celfuse_compile(${layer})
  target_include_directories(${layer} PRIVATE ${OpenCL_INCLUDE_DIRS})
  if(NOT layer STREQUAL layer_base)
    target_link_libraries(${layer} PRIVATE layer_base)
  endif()
endforeach()

add_test(NAME faults_cover_the_library
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/coverage.sh $<TARGET_FILE:celfuse_internal>)
celfuse_test_environment(faults_cover_the_library)
add_test(NAME opencl_stays_in_its_back_end COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/boundary.sh)
celfuse_test_environment(opencl_stays_in_its_back_end)
set_tests_properties(faults_cover_the_library opencl_stays_in_its_back_end PROPERTIES LABELS toolchain)
