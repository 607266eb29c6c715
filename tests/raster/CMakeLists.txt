add_library(raster_fixture STATIC author.c fixture.c)
celfuse_compile(raster_fixture)
target_link_libraries(raster_fixture PUBLIC celfuse_raster celfuse_files PkgConfig::CMOCKA)
celfuse_embed(raster_fixture stored_models models/draco.gltf models/meshopt.gltf models/rising.fbx
              models/stage.fbx models/triangles.gltf)
foreach(name IN ITEMS scenes gltf materials models damage samples)
  celfuse_test(raster_${name} raster_fixture)
endforeach()

foreach(name IN ITEMS render contact_sheet)
  add_test(NAME raster_${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  celfuse_test_environment(raster_${name})
endforeach()
