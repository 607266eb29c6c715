# libFuzzer needs clang, so `run` configures a build of its own with CELFUSE_FUZZ. Other builds
# only compile the targets, and call `run` for a short, seeded test.
set(targets style stage schedule pfm pattern zip)
if(CELFUSE_FUZZ)
  pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET libdeflate)
  foreach(name IN LISTS targets)
    add_executable(${name}_fuzz ${name}_fuzz.c fuzz.c)
    celfuse_compile(${name}_fuzz)
    target_link_libraries(${name}_fuzz PRIVATE style_fixture)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer -Wl,--wrap=realpath)
  endforeach()
  # All of celfuse_files would take longer to compile than the test takes to run.
  set(files ${PROJECT_SOURCE_DIR}/host/apps/files)
  target_sources(pfm_fuzz PRIVATE ${files}/images/pfm.c ${files}/images/pixels.c)
  target_sources(pattern_fuzz PRIVATE ${files}/pattern.c)
  target_sources(zip_fuzz PRIVATE ${files}/images/exr_zip.c)
  target_link_libraries(zip_fuzz PRIVATE PkgConfig::DEFLATE)
elseif(NOT CELFUSE_SANITIZE) # the fuzzers' own build has the sanitizers already
  list(TRANSFORM targets APPEND _fuzz.c)
  add_library(fuzz_targets OBJECT ${targets} fuzz.c)
  celfuse_compile(fuzz_targets)
  add_test(NAME fuzz COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run --short --build .)
  celfuse_test_environment(fuzz)
endif()
