celfuse_test(flight celfuse_frames faults_layer transfers_layer)
add_test(NAME cli_transfers COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command.sh)
celfuse_test_environment(cli_transfers)
set_property(TEST flight cli_transfers APPEND PROPERTY ENVIRONMENT
             OPENCL_LAYERS=$<TARGET_FILE:transfers_layer>:$<TARGET_FILE:faults_layer>)
celfuse_small_memory(cli_transfers)
