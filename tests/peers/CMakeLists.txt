celfuse_test(reference celfuse_reference)
celfuse_test(peers celfuse_bench)
