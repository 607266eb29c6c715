# Builds on its own against an installed celfuse: cmake -S examples -B build && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(celfuse_examples C)

if(NOT TARGET celfuse::celfuse)
  find_package(celfuse 0.1 REQUIRED)
endif()

add_executable(host_buffers host_buffers.c)
target_link_libraries(host_buffers PRIVATE celfuse::celfuse m)

find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
add_executable(glfw_app glfw_app.c)
target_link_libraries(glfw_app PRIVATE celfuse::celfuse glfw OpenGL::GL m)
