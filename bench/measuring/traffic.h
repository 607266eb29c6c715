// Moving a frame to the device.
#ifndef CEL_BENCH_MEASURING_TRAFFIC_H
#define CEL_BENCH_MEASURING_TRAFFIC_H

#include "bench/measuring/device.h"

// Replaces the host planes that `inputs` has a bit for by copies on the device, drops the others,
// and adds an output.
cel_status traffic_create(const BenchDevice *device, cel_frame *frame, uint32_t inputs,
                          Traffic *traffic, cel_error *error);
// Also needed after a failure. Does nothing on a zeroed one.
void traffic_destroy(Traffic *traffic);

#endif
