celfuse_test(own_stb style_fixture)

add_executable(without_opencl without_opencl.c)
celfuse_compile(without_opencl)
target_link_libraries(without_opencl PRIVATE celfuse::celfuse)
add_test(NAME without_opencl COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/without_opencl.sh
         $<TARGET_FILE:without_opencl>)
celfuse_test_environment(without_opencl)

# These check how the library is built, which the sanitizers have no say in.
if(NOT CELFUSE_SANITIZE)
  foreach(name installed fetched mingw)
    add_test(NAME package_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
             ${PROJECT_BINARY_DIR})
    celfuse_test_environment(package_${name})
    set_tests_properties(package_${name} PROPERTIES LABELS toolchain)
  endforeach()
  add_test(NAME gpu_bundle COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/bundle.sh ${PROJECT_BINARY_DIR})
  celfuse_test_environment(gpu_bundle)
  celfuse_disguise(gpu_bundle)
  celfuse_small_memory(gpu_bundle)
endif()
