celfuse_test(report celfuse_report)
set_tests_properties(report PROPERTIES FIXTURES_SETUP report_pages)

add_test(NAME report_in_browser COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/browser.sh ../report)
celfuse_test_environment(report_in_browser)
set_tests_properties(report_in_browser PROPERTIES FIXTURES_REQUIRED report_pages)
