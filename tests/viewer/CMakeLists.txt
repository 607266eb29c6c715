pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
add_executable(drop_file drop_file.c)
celfuse_compile(drop_file)
target_link_libraries(drop_file PRIVATE PkgConfig::X11)

add_test(NAME viewer COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 640x360x24"
         bash ${CMAKE_CURRENT_SOURCE_DIR}/viewer.sh $<TARGET_FILE:drop_file>)
celfuse_test_environment(viewer)
