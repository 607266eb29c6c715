// Times the hand-over between GL and OpenCL against a bare read-back and upload of the same
// textures, on each path that the drivers have. A benchmark, not a test.
//   gl_handover_bench [WIDTH HEIGHT]
#include "rig.h"

#include "base/clock.h"

#include <celfuse/lab.h>

#include <stdio.h>

enum { WARM_UPS = 3, ROUNDS = 41 };

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double samples[ROUNDS]) {
    qsort(samples, ROUNDS, sizeof *samples, compare);
    return samples[ROUNDS / 2];
}

static void read_back(cel_plane texture, GLenum layout, GLenum type, void *to) {
    glBindTexture(GL_TEXTURE_2D, texture.texture);
    glGetTexImage(GL_TEXTURE_2D, 0, layout, type, to);
}

// Into memory that is already there, with nothing saved or checked.
static double time_bare_transfers(const Scene *scene) {
    const cel_frame *gl = &scene->gl, *host = &scene->host;
    double start = clock_ms();
    read_back(gl->color, GL_RGBA, GL_HALF_FLOAT, host->color.data);
    read_back(gl->albedo, GL_RGBA, GL_UNSIGNED_BYTE, host->albedo.data);
    read_back(gl->normal, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, host->normal.data);
    read_back(gl->depth, GL_RED, GL_FLOAT, host->depth.data);
    read_back(gl->custom_depth, GL_RED, GL_FLOAT, host->custom_depth.data);
    read_back(gl->stencil, GL_RED_INTEGER, GL_UNSIGNED_BYTE, host->stencil.data);
    glBindTexture(GL_TEXTURE_2D, gl->output.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, host->width, host->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    host->output.data);
    glFinish();
    return clock_ms() - start;
}

typedef struct {
    double bare[ROUNDS];
    double handover[ROUNDS];    // between GL and the engine, until GL has the picture
    double not_kernels[ROUNDS]; // that, and planning, copies to the device and waits for its queue
} Samples;

static cel_status time_frame(cel_pipeline *pipeline, const Scene *scene, Samples *samples,
                             int round, cel_error *error) {
    double start = clock_ms();
    TRY(cel_run(pipeline, &scene->gl, error));
    double returned = clock_ms();
    glFinish();
    double end = clock_ms();
    cel_timings timings;
    TRY(cel_pipeline_timings(pipeline, &timings, error));
    samples->handover[round] = timings.handover_ms + end - returned;
    samples->not_kernels[round] = end - start - timings.kernels_ms;
    return CEL_OK;
}

static cel_status measure(const char *name, cel_pipeline *pipeline, const Scene *scene,
                          cel_error *error) {
    Samples samples;
    for (int i = -WARM_UPS; i < ROUNDS; i++) {
        int round = i < 0 ? 0 : i;
        samples.bare[round] = time_bare_transfers(scene);
        TRY(time_frame(pipeline, scene, &samples, round, error));
    }
    double bare = median(samples.bare), handover = median(samples.handover);
    double not_kernels = median(samples.not_kernels);
    printf("%-12s bare %.3f ms, hand-over %.3f ms (%.2fx), all but the kernels %.3f ms (%.2fx)\n",
           name, bare, handover, handover / bare, not_kernels, not_kernels / bare);
    return CEL_OK;
}

static bool report(const char *name, cel_gl_path path, bool keep_shared, const Scene *scene) {
    const cel_gl_desc desc = {.loader = headless_function,
                              .path = path,
                              .keep_shared = keep_shared,
                              .context.profile = true};
    cel_error error;
    cel_context *context = NULL;
    cel_pipeline *pipeline = NULL;
    bool failed =
        cel_gl_context_create(&desc, &context, &error) ||
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "classic"}, &pipeline, &error) ||
        measure(name, pipeline, scene, &error);
    bool absent = !context && path == CEL_GL_SHARE;
    if (failed)
        printf("%-12s %s\n", name, error.message);
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    return !failed || absent;
}

int main(int argc, char **argv) {
    int width = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 1920;
    int height = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 1080;
    open_gl(NULL);
    Scene scene = {0};
    scene_load(&scene, "game", width, height);
    printf("Hand-over of a %dx%d frame on %s, medians of %d\n", width, height,
           (const char *)glGetString(GL_RENDERER), ROUNDS);
    bool succeeded = report("copy", CEL_GL_COPY, false, &scene);
    succeeded &= report("share", CEL_GL_SHARE, false, &scene);
    succeeded &= report("share, kept", CEL_GL_SHARE, true, &scene);
    scene_free(&scene);
    close_gl(NULL);
    return !succeeded;
}
