# Python is not built with the sanitizers.
if(NOT CELFUSE_SANITIZE)
  add_test(NAME python_package COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/package.sh)
  celfuse_test_environment(python_package)
  set_tests_properties(python_package PROPERTIES LABELS toolchain)
endif()
