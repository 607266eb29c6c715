celfuse_test(statistics celfuse_bench)
celfuse_test(scenes celfuse_bench)
celfuse_test(records celfuse_bench)
celfuse_test(agreement celfuse_bench)
