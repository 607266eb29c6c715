add_library(style_fixture STATIC fixture.c)
celfuse_compile(style_fixture)
target_link_libraries(style_fixture PUBLIC celfuse_internal PkgConfig::CMOCKA)

foreach(name style_stages style_checks style_values style_selectors style_files style_images style_saving style_migration)
  celfuse_test(${name} style_fixture)
endforeach()

# A locale with a decimal comma, as a host application might set.
add_test(NAME style_locale COMMAND localedef -i tr_TR -f ISO-8859-9 ${CMAKE_CURRENT_BINARY_DIR}/tr_TR)
set_tests_properties(style_locale PROPERTIES FIXTURES_SETUP turkish)
set_tests_properties(style_values PROPERTIES FIXTURES_REQUIRED turkish)
celfuse_test_needs(localedef style_values)
set_property(TEST style_values APPEND PROPERTY ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})

add_executable(reference_page reference_page.c)
celfuse_compile(reference_page)
target_link_libraries(reference_page PRIVATE celfuse_internal)
set(page ${PROJECT_SOURCE_DIR}/docs/reference.md)
add_custom_target(reference COMMAND reference_page ${page})
add_test(NAME reference_is_current COMMAND sh -c
  "\"$0\" made.md && diff \"$1\" made.md || ! echo 'Run: cmake --build build --target reference'"
  $<TARGET_FILE:reference_page> ${page})
celfuse_test_environment(reference_is_current)
