add_library(files_fixtures STATIC fixtures.c)
celfuse_compile(files_fixtures)
target_link_libraries(files_fixtures PUBLIC celfuse_files PkgConfig::CMOCKA)

foreach(name IN ITEMS file_cache file_camera file_color file_exr file_image file_names file_passes file_pattern
                      file_recode file_writing)
  celfuse_test(${name} files_fixtures)
endforeach()
celfuse_test_needs(oiiotool file_camera file_color file_exr file_image file_names file_passes file_writing)
