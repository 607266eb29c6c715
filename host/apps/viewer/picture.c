// From the content through the effect to the display's textures.
#include "base/clock.h"
#include "raster/drawing/targets.h"
#include "raster/staging/look.h"
#include "style/inputs.h"
#include "viewer/viewer.h"

#include <celfuse/gl.h>

#include <stdlib.h>

static GLuint make_output(const cel_frame *frame) {
    GLuint texture = texture_create(GL_RGBA8, frame->width, frame->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

// Writes `*texture`, or a new one that replaces it only on success.
static cel_status run_into(cel_pipeline *pipeline, cel_frame frame, bool fresh, GLuint *texture,
                           cel_error *error) {
    GLuint output = fresh || !*texture ? make_output(&frame) : *texture;
    frame.output = cel_gl(output);
    cel_status status = cel_run(pipeline, &frame, error);
    if (output != *texture) {
        glDeleteTextures(1, status == CEL_OK ? texture : &output);
        *texture = status == CEL_OK ? output : *texture;
    }
    return status;
}

// A style and not a shown plane, which would have no alpha.
static cel_status create_before(Viewer *viewer, cel_error *error) {
    static const char unchanged[] =
        "[style]\nstages = chain/source tonemap\n[tonemap]\ncurve = clip\n";
    cel_style *style = NULL;
    TRY(cel_style_parse(unchanged, NULL, &style, error));
    cel_status status = cel_pipeline_create(
        viewer->context, &(cel_pipeline_desc){.from_style = style}, &viewer->before, error);
    cel_style_destroy(&style);
    return status;
}

static cel_status draw_before(Viewer *viewer, const cel_frame *frame, cel_error *error) {
    if (!viewer->before)
        TRY(create_before(viewer, error));
    return run_into(viewer->before, *frame, false, &viewer->display.before, error);
}

static cel_status rasterize(Viewer *viewer, const Effect *effect, Rendering *rendering,
                            cel_error *error) {
    uint32_t planes = cel_style_inputs(effect->style, NULL) | look_inputs(&viewer->content->scene) |
                      1U << INPUT_COLOR;
    if (effect->show[0])
        planes |= cel_style_inputs(effect->style, effect->show);
    viewer->trial.width = 0;
    TRY(content_serve(viewer->content, effect->style, error));
    double start = clock_ms();
    TRY(content_draw(viewer->content, viewer->display.window, planes, rendering, error));
    glFinish(); // or the hand-over would be charged with it
    viewer->raster_ms = clock_ms() - start;
    return CEL_OK;
}

static cel_status follow_content(const Content *content, vec3s to_sun, const Effect *effect,
                                 cel_error *error) {
    TRY(effect_follow(effect, content->gbuffer.hints, error));
    char *hints = NULL;
    TRY(look_hints(&content->scene, to_sun, &hints, error));
    cel_status status = effect_follow(effect, hints, error);
    free(hints);
    return status;
}

static cel_status advise(const Content *content, cel_status status, cel_error *error) {
    if (content->is_scene)
        return renderer_advise(status, error);
    if (status == CEL_ERROR_MISSING_PLANE || status == CEL_ERROR_MISSING_CAMERA)
        gbuffer_advise(&content->gbuffer, error);
    return status;
}

cel_status viewer_draw_with(Viewer *viewer, const Effect *effect, cel_error *error) {
    Display *display = &viewer->display;
    viewer->stale = false;
    viewer->unsettled = true;
    Rendering rendering;
    TRY(rasterize(viewer, effect, &rendering, error));
    rendering.frame.number = ++viewer->frame_number;
    TRY(follow_content(viewer->content, rendering.to_sun, effect, error));

    Size size = {rendering.frame.width, rendering.frame.height};
    bool resized = size.width != display->picture.width || size.height != display->picture.height;
    cel_status status =
        run_into(effect->pipeline, rendering.frame, resized, &display->after, error);
    TRY(advise(viewer->content, status, error));
    if (resized) {
        display->picture = size;
        glDeleteTextures(1, &display->before);
        display->before = 0;
    }
    TRY(cel_pipeline_timings(effect->pipeline, &viewer->timings, error));
    return viewer->split > 0 ? draw_before(viewer, &rendering.frame, error) : CEL_OK;
}

cel_status viewer_refresh(Viewer *viewer, cel_error *error) {
    return viewer_draw_with(viewer, &viewer->effect, error);
}

cel_status viewer_compile(Viewer *viewer, bool *ready, cel_error *error) {
    if (!viewer->trial.width) {
        Rendering rendering;
        TRY(rasterize(viewer, &viewer->compiling, &rendering, error));
        TRY(follow_content(viewer->content, rendering.to_sun, &viewer->compiling, error));
        viewer->trial = rendering.frame;
    }
    GLuint output = make_output(&viewer->trial);
    viewer->trial.output = cel_gl(output);
    cel_status status = cel_prepare_async(viewer->compiling.pipeline, &viewer->trial, ready, error);
    glDeleteTextures(1, &output);
    return advise(viewer->content, status, error);
}
