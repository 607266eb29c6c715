celfuse_test(planner)
celfuse_test(runtime classic_harness)
celfuse_test(stages classic_harness)
celfuse_test(schedules classic_harness)

add_test(NAME oclgrind
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/oclgrind.sh $<TARGET_FILE:schedules_test>)
celfuse_test_environment(oclgrind)
