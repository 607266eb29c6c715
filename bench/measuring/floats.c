#include "bench/measuring/floats.h"

#include "bench/workloads/packing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Between kernels a value may be rounded to a half, by 2^-11 of itself, in each of sixteen stages.
static const float half_rounding = 16 * 0x1p-11F, largest_half = 65504;
// Or a line's coverage to a byte, by half a step, in each of two. It covers what the neighbours
// show.
static const float byte_rounding = 1 / 255.0F;
// The share of both that strict mode gets: a driver's functions differ a little with the lanes.
static const float strict_slack = 0x1p-8F;

// The frame as it is timed, with floats beside the picture: every stage stays live.
static cel_frame frame_showing(const Testbed *testbed, const char *plane, float *values) {
    cel_frame frame = testbed->buffers;
    frame.shown[0] = (cel_named_plane){plane, cel_host(values, CEL_RGB32F)};
    return frame;
}

// The caller frees `*values`, after a failure too.
static cel_status run_plan(const Testbed *testbed, const char *schedule, bool strict,
                           float **values, cel_error *error) {
    if (!*values && !(*values = plane_allocate(3 * sizeof(float) * testbed_pixels(testbed))))
        return FAIL_MEMORY(error);
    cel_frame frame = frame_showing(testbed, testbed->floats.plane, *values);
    cel_pipeline *planned, *pipeline = NULL;
    cel_plan_info plan; // in full, or a second output might change what "auto" means
    TRY(testbed_plan(testbed, schedule, &planned, &plan, error));
    cel_pipeline_desc desc = {.from_style = testbed->workload.style, .schedule = plan.schedule};
    cel_status status =
        strict ? oracle_pipeline(&testbed->workload, plan.schedule, &pipeline, error)
               : cel_pipeline_create(testbed->workload.context, &desc, &pipeline, error);
    if (status == CEL_OK)
        status = cel_run(pipeline, &frame, error);
    cel_pipeline_destroy(&pipeline);
    cel_pipeline_destroy(&planned);
    return status;
}

// What a float output gets, unless the timed frame is not made from that.
static cel_status choose_plane(Testbed *testbed, cel_error *error) {
    cel_frame frame = frame_showing(testbed, "picture", NULL);
    cel_pipeline *pipeline;
    cel_plan_info plan;
    TRY(testbed_pipeline(testbed, &testbed->device, "per-pass", &pipeline, error));
    bool live = cel_plan(pipeline, &frame, NULL) == CEL_OK && cel_pipeline_plan(pipeline, &plan) &&
                strcmp(plan.stages, testbed->stages) == 0;
    cel_pipeline_destroy(&pipeline);
    testbed->floats.plane = live ? "picture" : "display";
    return CEL_OK;
}

static cel_status expect(Testbed *testbed, cel_error *error) {
    ExpectedFloats *floats = &testbed->floats;
    TRY(choose_plane(testbed, error));
    const char *schedule = testbed->device.oracle_schedule;
    TRY(run_plan(testbed, strcmp(schedule, "auto") == 0 ? UNTUNED : schedule, true, &floats->values,
                 error));
    floats->ready = true;
    return CEL_OK;
}

// The largest finite size of that channel in the 3x3 pixels about it.
static float largest_near(const Testbed *testbed, size_t index) {
    size_t row = 3 * (size_t)testbed->workload.frame.width, count = 3 * testbed_pixels(testbed);
    float largest = 0;
    for (size_t i = 0; i < 9; i++) {
        size_t near = index + i / 3 * row + i % 3 * 3 - row - 3; // huge before the first pixel
        if (near < count && isfinite(testbed->floats.values[near]))
            largest = fmaxf(largest, fabsf(testbed->floats.values[near]));
    }
    return largest;
}

// `slack` is the share of the formats' rounding that is allowed.
static bool agrees(const Testbed *testbed, size_t index, float found, float slack) {
    float expected = testbed->floats.values[index];
    if (found == expected || (isnan(found) && isnan(expected)))
        return true;
    if (!isfinite(expected))
        return false;
    if (isinf(found)) // a half that overflowed
        return slack == 1 && copysignf(1, found) * expected > largest_half;
    float excess = fabsf(found - expected) - slack * half_rounding * fabsf(expected);
    return excess <= 0 || excess <= slack * byte_rounding * largest_near(testbed, index);
}

// The plain-C reference knows the pixels that may rightly fall either way.
static bool is_in_doubt(const ReferencePicture *reference, size_t pixel) {
    return reference->borderline &&
           (reference->borderline[pixel] ||
            pixel_difference(reference->rgba + 4 * pixel, reference->alternative + 4 * pixel));
}

// Describes the pixels that differ. `*excusable` if they may just have crossed a threshold.
static cel_status compare(const Testbed *testbed, const float *values, float slack, size_t *wrong,
                          bool *excusable, cel_error *error) {
    const ExpectedFloats *floats = &testbed->floats;
    size_t width = (size_t)testbed->workload.frame.width, first = 0;
    *wrong = 0;
    *excusable = slack == 1;
    for (size_t pixel = 0; pixel < testbed_pixels(testbed); pixel++) {
        bool differs = false;
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++) {
            if (agrees(testbed, i, values[i], slack) ||
                (slack == 1 && isfinite(values[i]) &&
                 is_in_doubt(testbed->workload.expected, pixel)))
                continue;
            first = differs || *wrong ? first : i;
            differs = true;
            *excusable &= isfinite(values[i]) || !isfinite(floats->values[i]);
        }
        *wrong += differs;
    }
    *excusable &= (double)*wrong <= MAX_FLIPPED_SHARE * (double)testbed_pixels(testbed);
    if (*wrong == 0)
        return CEL_OK;
    return FAIL(
        error, CEL_ERROR_SCHEDULE,
        "%zu pixels differ from the strict floats; the first, at %zu,%zu, has %.9g for %.9g",
        *wrong, first / 3 % width, first / 3 / width, values[first], floats->values[first]);
}

static cel_status check_with(const Testbed *testbed, const char *schedule, float **values,
                             size_t *wrong, cel_error *error) {
    bool excusable;
    TRY(run_plan(testbed, schedule, testbed->workload.strict, values, error));
    cel_status status =
        compare(testbed, *values, testbed->workload.strict ? 0 : 1, wrong, &excusable, error);
    if (status == CEL_OK || !excusable)
        return status;
    if (!has_strict_mode(&testbed->workload)) { // so nothing can tell a fault from a threshold
        *wrong = 0;
        return CEL_OK;
    }
    // Strict mode rounds nothing between kernels, so there a crossed threshold goes and a fault
    // stays.
    TRY(run_plan(testbed, schedule, true, values, error));
    return compare(testbed, *values, strict_slack, wrong, &excusable, error);
}

cel_status floats_check(Testbed *testbed, const char *schedule, size_t *wrong, cel_error *error) {
    if (!testbed->floats.ready)
        TRY(expect(testbed, error));
    float *values = NULL;
    cel_status status = check_with(testbed, schedule, &values, wrong, error);
    free(values);
    return status;
}
