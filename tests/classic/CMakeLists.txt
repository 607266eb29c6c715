add_library(classic_harness STATIC harness.c storage.c)
celfuse_compile(classic_harness)
target_link_libraries(classic_harness PUBLIC celfuse_reference PkgConfig::CMOCKA PRIVATE celfuse_glkit)

celfuse_test(classic_stages classic_harness)
celfuse_test(classic_cases classic_harness)
celfuse_test(pixel_formats classic_harness)
celfuse_embed(pixel_formats_test own_styles copy.cl copy.ini pick.cl pick.ini)
celfuse_test_as_gpu(classic_stages)
