add_library(toon_canvas STATIC canvas.c)
celfuse_compile(toon_canvas)
target_link_libraries(toon_canvas PUBLIC classic_harness)

celfuse_test(toon_lines toon_canvas)
celfuse_test(toon_noise toon_canvas)
set_tests_properties(toon_noise PROPERTIES DEPENDS toon_lines) # to find its program cached
celfuse_test(toon_shading toon_canvas)
celfuse_test(toon_mood toon_canvas)
set_tests_properties(toon_mood PROPERTIES DEPENDS toon_shading) # likewise
celfuse_test(toon_strokes toon_canvas)
celfuse_test_on_gl(toon_lines toon_noise toon_shading toon_mood toon_strokes)

add_test(NAME toon_production COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/production.sh)
celfuse_test_environment(toon_production)
