add_executable(to_glsl to_glsl.c)
celfuse_compile(to_glsl)
target_link_libraries(to_glsl PRIVATE celfuse_internal)
add_test(NAME stages_as_glsl COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/glslang.sh $<TARGET_FILE:to_glsl>)
celfuse_test_environment(stages_as_glsl)

celfuse_test(survey)
celfuse_test(language classic_harness)
celfuse_test_as_gpu(language)
