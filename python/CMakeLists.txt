# The extension module of the Python package, with the library linked in. pip runs this.
cmake_minimum_required(VERSION 3.21)
project(celfuse_python LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
add_subdirectory(.. library EXCLUDE_FROM_ALL)

file(GLOB headers CONFIGURE_DEPENDS ${celfuse_SOURCE_DIR}/include/celfuse/*.h)
add_custom_command(OUTPUT _native.c
  COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/generate_native.py ${CMAKE_C_COMPILER}
          _native.c ${headers}
  DEPENDS generate_native.py ${headers} VERBATIM)

Python_add_library(_native MODULE _native.c)
# cffi's code keeps to Python's stable ABI.
set_target_properties(_native PROPERTIES SUFFIX .abi3.so)
target_link_libraries(_native PRIVATE celfuse::static)
# A host program may have another version of the library loaded.
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS _native DESTINATION celfuse)
