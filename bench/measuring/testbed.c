#include "bench/measuring/testbed.h"

#include "bench/workloads/packing.h"
#include "bench/workloads/raycast.h"

#include <stdlib.h>
#include <string.h>

size_t testbed_pixels(const Testbed *testbed) {
    return (size_t)testbed->workload.frame.width * (size_t)testbed->workload.frame.height;
}

size_t testbed_bytes_per_pixel(const Testbed *testbed) {
    size_t bytes = 4;
    for (int i = 0; i < testbed->traffic.input_count; i++)
        bytes += testbed->traffic.input_bytes[i];
    return bytes;
}

cel_status testbed_pipeline(const Testbed *testbed, const BenchDevice *device, const char *schedule,
                            cel_pipeline **pipeline, cel_error *error) {
    bool untuned = strcmp(schedule, UNTUNED) == 0;
    cel_pipeline_desc desc = {.from_style = testbed->workload.style,
                              .schedule = untuned ? "auto" : schedule,
                              .strict = testbed->workload.strict};
    TRY(bench_enter(device, error));
    TRY(cel_pipeline_create(device->context, &desc, pipeline, error));
    if (untuned)
        cel_pipeline_ignore_tuning(*pipeline);
    return CEL_OK;
}

cel_status testbed_plan(const Testbed *testbed, const char *schedule, cel_pipeline **pipeline,
                        cel_plan_info *plan, cel_error *error) {
    TRY(testbed_pipeline(testbed, &testbed->device, schedule, pipeline, error));
    cel_status status = cel_plan(*pipeline, &testbed->buffers, error);
    if (status == CEL_OK)
        cel_pipeline_plan(*pipeline, plan);
    else
        cel_pipeline_destroy(pipeline);
    return status;
}

static cel_status find_live_parts(Testbed *testbed, cel_error *error) {
    cel_pipeline *pipeline;
    cel_plan_info plan;
    testbed->buffers = testbed->workload.frame;
    testbed->buffers.output = cel_host(NULL, CEL_SRGB8_A8);
    TRY(testbed_plan(testbed, "per-pass", &pipeline, &plan, error));
    testbed->inputs = plan.inputs;
    testbed->stages = strdup(plan.stages);
    cel_pipeline_destroy(&pipeline);
    return testbed->stages ? CEL_OK : FAIL_MEMORY(error);
}

static void drop_planes(const WorkloadSpec *spec, cel_frame *frame) {
    for (int i = 0; i < CEL_INPUT_COUNT; i++)
        if (spec->dropped >> i & 1)
            *frame_plane(frame, i) = (cel_plane){0};
}

cel_frame workload_layout(const WorkloadSpec *spec) {
    PackedFrame packed = {
        .width = spec->width, .height = spec->height, .camera.fov_y = SCENE_FOV_Y};
    if (spec->file)
        packed = packed_like(spec->file, spec->width, spec->height);
    cel_frame frame = spec->file && spec->keep_planes ? *spec->file : packed_describe(&packed);
    drop_planes(spec, &frame);
    return frame;
}

static cel_status make_frame(Testbed *testbed, const WorkloadSpec *spec, cel_error *error) {
    if (spec->file && spec->keep_planes) {
        testbed->workload.frame = *spec->file;
        return CEL_OK;
    }
    TRY(spec->file
            ? packed_from_frame(testbed->device.context, spec->file, spec->width, spec->height,
                                &testbed->packed, error)
            : packed_from_scene(spec->scene, spec->width, spec->height, &testbed->packed, error));
    testbed->workload.packed = spec->dropped ? NULL : &testbed->packed;
    testbed->workload.frame = packed_describe(&testbed->packed);
    return CEL_OK;
}

cel_status testbed_open(Testbed *testbed, const BenchDevice *device, const WorkloadSpec *spec,
                        cel_error *error) {
    *testbed = (Testbed){
        .device = *device,
        .workload = {.style = spec->style, .context = device->context, .strict = spec->strict}};
    TRY(bench_enter(device, error));
    TRY(make_frame(testbed, spec, error));
    drop_planes(spec, &testbed->workload.frame);
    TRY(find_live_parts(testbed, error));
    TRY(traffic_create(&testbed->device, &testbed->buffers, testbed->inputs, &testbed->traffic,
                       error));
    if (!(testbed->picture = plane_allocate(4 * testbed_pixels(testbed))))
        return FAIL_MEMORY(error);
    TRY(oracle_create(&testbed->workload, device->oracle_schedule, &testbed->oracle, error));
    testbed->workload.expected = &testbed->oracle.picture;
    return CEL_OK;
}

void testbed_trim(Testbed *testbed) {
    oracle_destroy(&testbed->oracle);
    packed_free(&testbed->packed);
    free(testbed->floats.values);
    free(testbed->picture);
    testbed->oracle = (Oracle){0};
    testbed->floats = (ExpectedFloats){0};
    testbed->picture = NULL;
}

void testbed_close(Testbed *testbed) {
    traffic_destroy(&testbed->traffic);
    testbed_trim(testbed);
    free(testbed->stages);
    *testbed = (Testbed){0};
}
