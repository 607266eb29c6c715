# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)

install(TARGETS celfuse_shared celfuse_static EXPORT celfuse)
install(DIRECTORY include/celfuse TYPE INCLUDE)
install(DIRECTORY docs/ examples TYPE DOC)
if(CELFUSE_APPS)
  install(TARGETS celfuse_cli)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/celfuse)
install(EXPORT celfuse NAMESPACE celfuse:: FILE celfuseConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(celfuseConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/celfuseConfigVersion.cmake DESTINATION ${package_folder})

# celfuse.pc finds the rest from its own place, so an installed tree can be moved.
file(RELATIVE_PATH headers_from_libraries
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN system_libraries " -l" system_flags)
configure_file(cmake/celfuse.pc.in celfuse.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/celfuse.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The celfuse project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# These are loaded at run time: OpenCL by most commands, and EGL by `celfuse render`.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1-mesa-dri")
include(CPack)
