foreach(name IN ITEMS raster_scenes raster_models raster_samples)
  celfuse_test(${name} celfuse_raster celfuse_files)
  target_sources(${name}_test PRIVATE fixture.c)
endforeach()

foreach(name IN ITEMS render contact_sheet)
  add_test(NAME raster_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  celfuse_test_environment(raster_${name})
endforeach()
