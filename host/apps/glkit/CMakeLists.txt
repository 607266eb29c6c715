# OpenGL for our own programs and tests. The library itself takes its functions from the caller.
find_program(GLAD glad REQUIRED)
execute_process(COMMAND ${GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge") # neither version has --version
  message(FATAL_ERROR "${GLAD} is not glad 2; run 'pip install glad2', and pass its path as -DGLAD")
endif()
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
string(JOIN , extensions EGL_EXT_device_base EGL_EXT_device_persistent_id EGL_EXT_platform_base
       EGL_EXT_platform_device GL_EXT_memory_object)
add_custom_command(
  OUTPUT ${glad}/src/gl.c ${glad}/src/egl.c ${glad}/include/glad/gl.h ${glad}/include/glad/egl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3,egl=1.5 --out-path ${glad}
          --extensions ${extensions}
          c --loader
  VERBATIM)
add_library(celfuse_glad STATIC ${glad}/src/gl.c ${glad}/src/egl.c)
set_target_properties(celfuse_glad PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(celfuse_glad SYSTEM PUBLIC ${glad}/include)
target_link_libraries(celfuse_glad PUBLIC ${CMAKE_DL_LIBS})

add_library(celfuse_glkit STATIC choice.c headless.c shader.c)
celfuse_compile(celfuse_glkit)
target_link_libraries(celfuse_glkit PUBLIC celfuse_glad celfuse_internal)
