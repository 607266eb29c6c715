# Builds on its own against an installed celfuse: cmake -S examples -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(celfuse_examples C)

if(NOT TARGET celfuse::celfuse)
  find_package(celfuse 0.2 REQUIRED)
endif()

add_executable(host_buffers host_buffers.c)
target_link_libraries(host_buffers PRIVATE celfuse::celfuse m)

# Each GL example is built if its window library is installed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLFW_APP IMPORTED_TARGET glfw3 opengl cglm)
pkg_check_modules(SDL_APP IMPORTED_TARGET sdl2 glesv2 cglm)

function(add_gl_example name libraries)
  add_executable(${name} ${name}.c scene/scene.c)
  target_compile_definitions(${name} PRIVATE SCENE_FOLDER="${PROJECT_SOURCE_DIR}/scene" ${ARGN})
  target_link_libraries(${name} PRIVATE celfuse::celfuse ${libraries} m)
endfunction()

if(GLFW_APP_FOUND)
  add_gl_example(forward PkgConfig::GLFW_APP)
  add_gl_example(deferred PkgConfig::GLFW_APP)
endif()
if(SDL_APP_FOUND)
  add_gl_example(sdl_es PkgConfig::SDL_APP SCENE_ES)
endif()
