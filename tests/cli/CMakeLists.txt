foreach(name IN ITEMS errors layers named objects pictures real safety scaling sequences shots)
  add_test(NAME cli_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  celfuse_test_environment(cli_${name})
  set_property(TEST cli_${name} APPEND PROPERTY ENVIRONMENT SANITIZED=$<BOOL:${CELFUSE_SANITIZE}>)
endforeach()

celfuse_test(diagnostics celfuse_setup)
