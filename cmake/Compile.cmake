# celfuse_compile(TARGET): the language, warnings and include paths that all our code shares.
function(celfuse_compile target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF CXX_STANDARD 17
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/host/library)
  if(NOT target STREQUAL celfuse_objects) # the library cannot reach the apps
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/host/apps ${PROJECT_SOURCE_DIR})
  endif()
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700 CL_TARGET_OPENCL_VERSION=120)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${CELFUSE_WERROR}>:-Werror>)
endfunction()

if(CELFUSE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1 -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
