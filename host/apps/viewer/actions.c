// What the keys do, but for parameters.
#include "raster/scenes/pose.h"
#include "style/inputs.h"
#include "viewer/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_CHOICES = 128, FILE_NAME_SIZE = 32 };

typedef struct {
    const char *items[MOST_CHOICES];
    int count;
} Choices;

static void offer(Choices *choices, const char *name) {
    for (int i = 0; i < choices->count; i++)
        if (strcmp(choices->items[i], name) == 0)
            return;
    if (choices->count < MOST_CHOICES)
        choices->items[choices->count++] = name;
}

static const char *take_turn(Viewer *viewer, const Choices *choices, int *turn, int step,
                             const char *what) {
    *turn = ring_step(*turn, step, choices->count);
    viewer_say(viewer, "%s %s", what, choices->items[*turn]);
    return choices->items[*turn];
}

// ---- The effect ----

cel_status next_style(Viewer *viewer, int step, cel_error *error) {
    const char *own = viewer->options->engine.style;
    Choices styles = {0};
    offer(&styles, own);
    for (int i = 0; cel_builtin_style(i); i++)
        offer(&styles, cel_builtin_style(i));
    viewer->plane_turn = 0;
    return viewer_load_style(viewer, take_turn(viewer, &styles, &viewer->style_turn, step, "style"),
                             error);
}

// The stages of the whole picture, with spaces between. The caller frees it.
static cel_status list_stages(Viewer *viewer, char **stages, cel_error *error) {
    const cel_style *style = viewer_latest(viewer)->style;
    Rendering rendering;
    TRY(content_draw(viewer->content, viewer->display.window, cel_style_inputs(style, NULL),
                     &rendering, error));
    rendering.frame.output = cel_host(NULL, CEL_RGBA8);
    cel_pipeline *pipeline = NULL;
    TRY(cel_pipeline_create(viewer->context, &(cel_pipeline_desc){.from_style = style}, &pipeline,
                            error));
    cel_plan_info plan;
    cel_status status = cel_plan(pipeline, &rendering.frame, error);
    if (status == CEL_OK && cel_pipeline_plan(pipeline, &plan))
        *stages = strdup(plan.stages);
    cel_pipeline_destroy(&pipeline);
    return status;
}

cel_status next_plane(Viewer *viewer, int step, cel_error *error) {
    viewer->trial.width = 0;
    TRY(content_serve(viewer->content, viewer_latest(viewer)->style, error));
    Choices planes = {0};
    offer(&planes, "picture");
    for (int input = 0; input < OUTPUT_SLOT; input++)
        if (content_plane(viewer->content, input))
            offer(&planes, content_plane(viewer->content, input));
    char *stages = NULL;
    char *rest = NULL;
    list_stages(viewer, &stages, NULL); // a frame that the style refuses still has its inputs
    for (char *name = stages ? strtok_r(stages, " ", &rest) : NULL; name;
         name = strtok_r(NULL, " ", &rest))
        offer(&planes, name);
    const char *plane = take_turn(viewer, &planes, &viewer->plane_turn, step, "plane");
    cel_status status = viewer_switch(viewer, viewer->plane_turn ? plane : "",
                                      viewer_latest(viewer)->schedule, error);
    free(stages);
    return status;
}

cel_status next_schedule(Viewer *viewer, int step, cel_error *error) {
    const char *own = viewer->options->engine.schedule;
    Choices schedules = {0};
    offer(&schedules, own);
    offer(&schedules, "auto");
    offer(&schedules, "fused");
    offer(&schedules, "per-pass");
    return viewer_switch(viewer, viewer_latest(viewer)->show,
                         take_turn(viewer, &schedules, &viewer->schedule_turn, step, "schedule"),
                         error);
}

cel_status toggle_split(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    if (viewer->split == 0 && !content_plane(viewer->content, INPUT_COLOR))
        return FAIL(error, CEL_ERROR_MISSING_PLANE, "there is no colour plane to compare with");
    viewer->split = viewer->split > 0 ? 0 : 0.5F;
    return viewer_refresh(viewer, error);
}

// ---- The content ----

static cel_status need_animation(const Viewer *viewer, cel_error *error) {
    if (viewer->content->scene.clip_count == 0)
        return FAIL(error, CEL_ERROR_ARGUMENT, "%s has no animation", viewer->content->name);
    return CEL_OK;
}

cel_status toggle_playing(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    viewer->playing = !viewer->playing && viewer->content->scene.clip_count > 0;
    return need_animation(viewer, error);
}

cel_status next_animation(Viewer *viewer, int step, cel_error *error) {
    TRY(need_animation(viewer, error));
    Scene *scene = &viewer->content->scene;
    int clip = 0; // one past the last is the rest pose
    while (clip < scene->clip_count && !scene->clips[clip].playing)
        clip++;
    clip = ring_step(clip, step, scene->clip_count + 1);
    studio_play(scene, clip);
    viewer->content->shot.time = 0;
    viewer_say(viewer, "animation %s", clip < scene->clip_count ? scene->clips[clip].name : "none");
    return viewer_refresh(viewer, error);
}

cel_status step_time(Viewer *viewer, int step, cel_error *error) {
    TRY(need_animation(viewer, error));
    viewer->playing = false;
    viewer->content->shot.time += (float)step / 24;
    viewer->stale = true;
    return CEL_OK;
}

cel_status reset_view(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    bool sun_was_moved = viewer->content->sun_moved;
    content_reset(viewer->content, viewer_aspect(viewer));
    if (sun_was_moved) // the pipeline's style remembers it
        return viewer_switch(viewer, viewer_latest(viewer)->show, viewer_latest(viewer)->schedule,
                             error);
    return viewer_refresh(viewer, error);
}

cel_status toggle_ground(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    viewer->content->shot.ground = !viewer->content->shot.ground;
    return viewer_refresh(viewer, error);
}

cel_status toggle_projection(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    shot_swap_projection(&viewer->content->scene, &viewer->content->shot);
    return viewer_refresh(viewer, error);
}

static cel_status open_style(Viewer *viewer, const char *path, cel_error *error) {
    char *kept = strdup(path);
    if (!kept)
        return FAIL_MEMORY(error);
    free(viewer->dropped_style);
    viewer->dropped_style = kept;
    viewer->options->engine.style = kept;
    viewer->options->engine.settings.count = 0;
    viewer->watch.source = NULL;
    viewer->style_turn = viewer->plane_turn = 0;
    return viewer_load_style(viewer, kept, error);
}

cel_status viewer_open(Viewer *viewer, const char *path, cel_error *error) {
    const char *dot = strrchr(path, '.');
    if (dot && strcasecmp(dot, ".ini") == 0)
        return open_style(viewer, path, error);
    ShotChoice shot = shot_no_choice();
    Content *other = viewer->content;
    Content *opened = NULL;
    TRY(content_open(&(SceneChoice){.model = path}, &shot, &(GBufferSource){0},
                     viewer_aspect(viewer), &opened, error));
    viewer->content = opened;
    viewer->split = 0;
    cel_status status = viewer_switch(viewer, "", viewer_latest(viewer)->schedule, error);
    if (status == CEL_OK)
        status = viewer_settle(viewer, error);
    if (status == CEL_OK) {
        viewer->playing = false;
        viewer->plane_turn = 0;
    } else {
        viewer->content = other;
        other = opened;
    }
    content_close(&other);
    return status;
}

// ---- Saving: under a new name each time, so that nothing is lost ----

static void find_free_name(const char *extension, char name[FILE_NAME_SIZE]) {
    struct stat status;
    int number = 0;
    do
        snprintf(name, FILE_NAME_SIZE, "celfuse-%03d.%s", ++number, extension);
    while (lstat(name, &status) == 0);
}

cel_status save_style(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    TRY(viewer_settle(viewer, error));
    char name[FILE_NAME_SIZE];
    find_free_name("ini", name);
    TRY(cel_style_save(viewer->effect.style, name, error));
    viewer_say(viewer, "saved %s", name);
    return CEL_OK;
}

cel_status save_screenshot(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    TRY(viewer_settle(viewer, error));
    if (viewer->stale)
        TRY(viewer_refresh(viewer, error));
    Size size = viewer->display.picture;
    void *pixels = malloc((size_t)size.width * (size_t)size.height * 4);
    if (!pixels)
        return FAIL_MEMORY(error);
    glBindTexture(GL_TEXTURE_2D, viewer->display.after);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    cel_plane plane = cel_host(pixels, CEL_SRGB8_A8);
    plane.origin = CEL_ORIGIN_BOTTOM;
    char name[FILE_NAME_SIZE];
    find_free_name("png", name);
    cel_status status = picture_save_plane(&plane, size.width, size.height, name, error);
    free(pixels);
    if (status == CEL_OK)
        viewer_say(viewer, "saved %s", name);
    return status;
}
