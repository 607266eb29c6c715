#include "viewer/viewer.h"

#include "base/clock.h"
#include "glkit/glkit.h"
#include "raster/scenes/pose.h"

#include <celfuse/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double note_lasts_ms = 4000;
static const double idle_seconds = 0.25; // between looks at the style's files
static const double compiling_seconds = 0.02;

static cel_status fail_window(const char *cure, cel_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return FAIL(error, CEL_ERROR_GL, "cannot open a window (%s); %s", cause ? cause : "no reason",
                cure);
}

static cel_status open_window(Viewer *viewer, cel_error *error) {
    if (!glfwInit())
        return fail_window("'celfuse render' needs no display", error);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, RENDERER_GL_MAJOR);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, RENDERER_GL_MINOR);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    Size size = viewer->options->size;
    if (!(viewer->window = glfwCreateWindow(size.width, size.height, "celfuse", NULL, NULL)))
        return fail_window("it needs a driver with OpenGL 4.3", error);
    glfwMakeContextCurrent(viewer->window);
    glfwSwapInterval(1);
    gladLoadGL(glfwGetProcAddress);
    viewer_listen(viewer);
    return display_create(&viewer->display, error);
}

static cel_status start(Viewer *viewer, cel_error *error) {
    ViewerOptions *options = viewer->options;
    EngineOptions *engine = &options->engine;
    // A fault in the files or the options shows before any window does.
    TRY(content_open(&options->scene, &options->shot, &options->source,
                     (float)options->size.width / (float)options->size.height, &viewer->content,
                     error));
    TRY(effect_load(&viewer->effect, engine->style, engine, error));
    // Some OpenCL runtimes vanish or crash if Mesa is loaded first.
    if (!device_is_gl(engine->device))
        cel_check_device(NULL, NULL);
    TRY(open_window(viewer, error));
    cel_gl_desc desc = gl_desc_for(glfwGetProcAddress, engine_context_desc(engine));
    desc.context.profile = true;
    TRY(cel_gl_context_create(&desc, &viewer->context, error));

    if (engine->shows.count > 0 && strcmp(engine->shows.items[0], "picture") != 0)
        snprintf(viewer->effect.show, sizeof viewer->effect.show, "%s", engine->shows.items[0]);
    viewer->effect.schedule = engine->schedule;
    viewer->watch.source = engine->style;
    TRY(viewer_load_style(viewer, engine->style, error));
    return viewer_settle(viewer, error);
}

static void advance_time(Viewer *viewer, double seconds) {
    float duration = pose_duration(&viewer->content->scene);
    if (!viewer->playing || duration <= 0)
        return;
    viewer->content->shot.time = fmodf(viewer->content->shot.time + (float)seconds, duration);
    viewer->stale = true;
}

// It draws only when something has changed.
static void run_loop(Viewer *viewer) {
    for (double last = clock_ms(); !glfwWindowShouldClose(viewer->window);) {
        double now = clock_ms();
        advance_time(viewer, (now - last) / 1000);
        last = now;
        if (viewer->note[0] && now - viewer->note_ms > note_lasts_ms) {
            viewer->note[0] = 0;
            viewer->unsettled = true;
        }
        bool animates = viewer->playing && viewer->stale;
        cel_error error;
        if (viewer->stale)
            viewer_report(viewer, viewer_refresh(viewer, &error), &error);
        viewer_keep_up(viewer);
        if (viewer->unsettled)
            viewer_present(viewer);
        if (animates) {
            glfwPollEvents();
        } else {
            bool compiles = viewer_latest(viewer) != &viewer->effect;
            glfwWaitEventsTimeout(compiles ? compiling_seconds : idle_seconds);
            last = clock_ms();
        }
    }
}

static void stop(Viewer *viewer) {
    effect_destroy(&viewer->effect);
    effect_destroy(&viewer->compiling);
    effect_destroy(&viewer->queued);
    cel_style_destroy(&viewer->watch.newest);
    cel_pipeline_destroy(&viewer->before);
    cel_context_destroy(&viewer->context);
    content_close(&viewer->content);
    if (viewer->window) {
        display_destroy(&viewer->display);
        // Not glfwTerminate: it unloads the driver, whose memory a leak checker then finds lost.
        glfwDestroyWindow(viewer->window);
    }
    free(viewer->dropped_style);
}

cel_status viewer_run(ViewerOptions *options, cel_error *error) {
    Viewer viewer = {.options = options, .shows_text = true, .shows_keys = true};
    cel_status status = start(&viewer, error);
    if (status == CEL_OK)
        run_loop(&viewer);
    stop(&viewer);
    return status;
}
