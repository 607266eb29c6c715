cmake_minimum_required(VERSION 3.21)
project(celfuse VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Cel shading of G-buffers with fused OpenCL kernels")

option(CELFUSE_APPS "Build the celfuse command" ${PROJECT_IS_TOP_LEVEL})
option(CELFUSE_TESTS "Build the tests" ${CELFUSE_APPS})
option(CELFUSE_WERROR "Treat warnings as errors" OFF)
option(CELFUSE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/Compile.cmake)
include(cmake/Library.cmake)

if(CELFUSE_APPS)
  enable_language(CXX)
  add_subdirectory(host/files)
  add_subdirectory(host/glkit)
  add_subdirectory(host/raster)
  add_subdirectory(bench)
  add_subdirectory(host/cli)
  add_subdirectory(host/viewer)
endif()

if(CELFUSE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
