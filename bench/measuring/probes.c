#include "bench/measuring/probes.h"

#include "base/clock.h"
#include "gl/software.h"
#include "style/embedded.h"

#include <math.h>
#include <stdlib.h>

extern const EmbeddedFile probe_sources[];

const char *probe_source(const char *name) {
    const EmbeddedFile *file = probe_sources;
    while (!strstr(file->path, name))
        file++;
    return file->data;
}

cel_status probe_run(const Probe *probe, cel_error *error) {
    return bench_api(probe->device)->run_probe(probe, error);
}

void probe_release(Probe *probe) {
    if (probe->kernel)
        bench_api(probe->device)->release_probe(probe);
    probe->kernel = NULL;
}

// The shortest of a few runs.
static cel_status probe_time(const Probe *probe, double *milliseconds, cel_error *error) {
    *milliseconds = INFINITY;
    for (int run = 0; run < 12; run++) {
        double start = clock_ms();
        TRY(probe_run(probe, error));
        *milliseconds = fmin(*milliseconds, clock_ms() - start);
    }
    return CEL_OK;
}

// ---- Movers ----

static const MoverVariant *variants_for(const BenchDevice *device) {
    return bench_api(device)->mover_variants(cel_context_device(device->context));
}

// A variant that this driver refuses is passed over.
static cel_status fastest_mover(const Traffic *traffic, Probe *mover, const char **name,
                                double *best_ms, cel_error *error) {
    const BenchDevice *device = traffic->device;
    cel_status status = CEL_OK;
    *mover = (Probe){.device = device};
    *best_ms = INFINITY;
    for (const MoverVariant *variant = variants_for(device); variant->name; variant++) {
        Probe trial = {.device = device};
        double ms = INFINITY;
        status = bench_api(device)->build_mover(variant, traffic, &trial, error);
        if (status == CEL_OK && (status = probe_time(&trial, &ms, error)) == CEL_OK &&
            ms < *best_ms) {
            Probe slower = *mover;
            *mover = trial, trial = slower;
            *name = variant->name, *best_ms = ms;
        }
        probe_release(&trial);
    }
    return mover->kernel ? CEL_OK : status;
}

cel_status mover_create(const Traffic *traffic, Probe *mover, const char **variant,
                        cel_error *error) {
    double ms;
    return fastest_mover(traffic, mover, variant, &ms, error);
}

static cel_status add_words(const Traffic *traffic, const cel_plane *plane, uint32_t *sum,
                            cel_error *error) {
    size_t size = cel_format_size(plane->format) * traffic->pixels;
    uint32_t *words = calloc(size, 1);
    if (!words)
        return FAIL_MEMORY(error);
    cel_status status = bench_api(traffic->device)->read(traffic, plane, words, size, error);
    for (size_t i = 0; status == CEL_OK && i < size / 4; i++)
        *sum += words[i];
    free(words);
    return status;
}

cel_status mover_verify(const Probe *mover, const Traffic *traffic, cel_error *error) {
    uint32_t read = 0, written = 0;
    TRY(bench_api(traffic->device)->clear_output(traffic, error));
    TRY(probe_run(mover, error));
    for (int i = 0; i < traffic->input_count; i++)
        TRY(add_words(traffic, &traffic->inputs[i], &read, error));
    TRY(add_words(traffic, &traffic->output, &written, error));
    return read == written ? CEL_OK
                           : FAIL(error, CEL_ERROR_SCHEDULE, "the output's sum is not the inputs'");
}

// ---- The device's limits ----

enum { LARGE_WIDTH = 8192 };

// `count` planes of zeros, of 256 MB in all or what the device allows. A renderer in software is
// too slow for that, and for caches to matter.
static cel_status large_traffic(const BenchDevice *device, int count, cel_format format,
                                Traffic *traffic, cel_error *error) {
    const cel_device_info *info = cel_context_device(device->context);
    size_t size = (size_t)(device->gl.context && gl_is_software(info->name) ? 8 : 256) << 20;
    while (size > info->max_allocation)
        size /= 2;
    size_t row = LARGE_WIDTH * (size_t)count * cel_format_size(format);
    cel_frame frame = {.width = LARGE_WIDTH, .height = (int)(size / row)};
    for (int i = 0; i < count; i++)
        *frame_plane(&frame, i) = cel_host(NULL, format);
    return traffic_create(device, &frame, (1U << count) - 1, traffic, error);
}

// It mostly reads: dirty lines left in the cache would be written back in the next kernel's time.
cel_status evictor_create(const BenchDevice *device, Evictor *evictor, cel_error *error) {
    *evictor = (Evictor){.probe.device = device};
    TRY(large_traffic(device, 8, CEL_FORMAT(CEL_UINT32, 4), &evictor->traffic, error));
    return bench_api(device)->build_mover(variants_for(device), &evictor->traffic, &evictor->probe,
                                          error);
}

void evictor_destroy(Evictor *evictor) {
    probe_release(&evictor->probe);
    traffic_destroy(&evictor->traffic);
}

cel_status measure_copy_rate(const BenchDevice *device, double *gb_per_s, cel_error *error) {
    Traffic traffic;
    Probe mover = {0};
    const char *variant;
    double ms = INFINITY;
    cel_status status = large_traffic(device, 1, CEL_R32UI, &traffic, error);
    if (status == CEL_OK)
        status = fastest_mover(&traffic, &mover, &variant, &ms, error);
    *gb_per_s = 8e-6 * (double)traffic.pixels / ms;
    probe_release(&mover);
    traffic_destroy(&traffic);
    return status;
}

cel_status measure_arithmetic(const BenchDevice *device, double *gops, cel_error *error) {
    Traffic traffic;
    Probe probe = {.device = device};
    size_t lanes = 0;
    double ms = INFINITY;
    cel_status status =
        traffic_create(device, &(cel_frame){.width = 1024, .height = 2048}, 0, &traffic, error);
    if (status == CEL_OK)
        status = bench_api(device)->build_arithmetic(&traffic, &probe, &lanes, error);
    if (status == CEL_OK)
        status = probe_time(&probe, &ms, error);
    *gops = 2e-6 * PROBE_CHAINS * PROBE_ROUNDS * (double)lanes / ms;
    probe_release(&probe);
    traffic_destroy(&traffic);
    return status;
}
