celfuse_test(looks)
target_sources(looks_test PRIVATE formulas.c studio.c)

celfuse_test(filters)
target_sources(filters_test PRIVATE formulas.c studio.c)
