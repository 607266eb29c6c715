find_package(Threads REQUIRED)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON) # the programs move with the folder `layers` beside them

add_library(gl_rig STATIC rig.c app.c handover.c snapshot.c)
celfuse_compile(gl_rig)
target_link_libraries(gl_rig PUBLIC celfuse_glkit celfuse_frames celfuse_reference sharing_layer
                      faults_layer Threads::Threads PkgConfig::CMOCKA)

set(layers OPENCL_LAYERS=$<TARGET_FILE:sharing_layer>:$<TARGET_FILE:faults_layer>)
foreach(name gl_textures gl_frames gl_errors gl_apply gl_camera gl_game opencl_faults)
  celfuse_test(${name} gl_rig)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT ${layers})
endforeach()

# Again with no layer, so that sharing is the driver's own, or is skipped.
foreach(name gl_textures gl_frames)
  add_test(NAME ${name}_unaided COMMAND ${name}_test)
  celfuse_test_environment(${name}_unaided)
endforeach()

# Again on a Mesa that offers OpenGL 3.3 and no more.
foreach(name gl_textures gl_errors)
  add_test(NAME ${name}_3_3 COMMAND ${name}_test)
  celfuse_test_environment(${name}_3_3)
  celfuse_test_needs(Mesa ${name}_3_3)
  set_property(TEST ${name}_3_3 APPEND PROPERTY ENVIRONMENT ${layers} MESA_GL_VERSION_OVERRIDE=3.3
    "MESA_EXTENSION_OVERRIDE=-GL_ARB_direct_state_access -GL_ARB_viewport_array -GL_ARB_texture_stencil8")
endforeach()

celfuse_test(gl_styles gl_rig)
celfuse_test(gl_overrides gl_rig)
celfuse_test(threads gl_rig)

celfuse_test(device_choice faults_layer)
celfuse_test(headless celfuse_glkit faults_layer)
set_property(TEST device_choice headless APPEND PROPERTY ENVIRONMENT
             OPENCL_LAYERS=$<TARGET_FILE:faults_layer>)
# Under this name the program is its own EGL: dlopen looks among what is loaded first.
target_sources(headless_test PRIVATE mock_egl.c)
target_link_options(headless_test PRIVATE LINKER:-soname,libEGL.so.1)
set_target_properties(headless_test PROPERTIES ENABLE_EXPORTS ON)

add_executable(gl_handover_bench handover_bench.c)
celfuse_compile(gl_handover_bench)
target_link_libraries(gl_handover_bench PRIVATE gl_rig)
