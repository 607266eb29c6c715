add_library(celfuse_reference STATIC classic.c compare.c from_style.c pixels.c)
celfuse_compile(celfuse_reference)
target_link_libraries(celfuse_reference PUBLIC celfuse_internal m)
