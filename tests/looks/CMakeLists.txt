celfuse_test(looks)
target_sources(looks_test PRIVATE formulas.c studio.c)
