#include "raster/staging/studio.h"

#include "raster/scenes/builtin.h"
#include "raster/scenes/names.h"
#include "raster/scenes/opacity.h"
#include "raster/scenes/pose.h"
#include "raster/scenes/shape.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { USUAL_SEGMENTS = 50, MOST_STENCIL = 255 };

// 0 unless all of `text` is a number from 1 to `most`.
static int read_number(const char *text, int most) {
    char *end = NULL;
    long number = strtol(text, &end, 10);
    return !*end && number >= 1 && number <= most ? (int)number : 0;
}

// ---- Objects ----

// For each node, whether it or an ancestor has such a name. The caller frees it.
static bool *match_nodes(const Scene *scene, const char *pattern) {
    bool *matches = calloc((size_t)scene->node_count, sizeof *matches);
    for (int i = 0; matches && i < scene->node_count; i++) {
        const Node *node = &scene->nodes[i];
        matches[i] = (node->parent >= 0 && matches[node->parent]) ||
                     strcmp(pattern, node->name) == 0 || fnmatch(pattern, node->name, 0) == 0;
    }
    return matches;
}

// Hides the objects if `stencil` is 0, and marks them otherwise.
static cel_status select_objects(Scene *scene, const char *pattern, int stencil, cel_error *error) {
    bool *matches = match_nodes(scene, pattern);
    if (!matches)
        return FAIL_MEMORY(error);
    bool found = false;
    for (int i = 0; i < scene->object_count; i++) {
        Object *object = &scene->objects[i];
        if (!matches[object->node] && read_number(pattern, INT32_MAX) != object->id)
            continue;
        object->hidden |= stencil == 0;
        object->stencil = stencil;
        found = true;
    }
    free(matches);
    if (!found)
        return FAIL(error, CEL_ERROR_ARGUMENT, "no object is called '%s'; see render --list",
                    pattern);
    return CEL_OK;
}

static cel_status mark(Scene *scene, const char *request, cel_error *error) {
    const char *equals = strrchr(request, '=');
    int stencil = equals ? read_number(equals + 1, MOST_STENCIL) : 1;
    if (stencil == 0)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the stencil value in '%s' must be 1 to %d", request,
                    MOST_STENCIL);
    char *pattern = strndup(request, equals ? (size_t)(equals - request) : strlen(request));
    cel_status status =
        pattern ? select_objects(scene, pattern, stencil, error) : FAIL_MEMORY(error);
    free(pattern);
    return status;
}

// ---- Animation ----

static int find_clip(const Scene *scene, const char *name) {
    for (int i = 0; i < scene->clip_count; i++)
        if (strcasecmp(scene->clips[i].name, name) == 0)
            return i;
    return read_number(name, scene->clip_count) - 1;
}

static cel_status choose_clips(Scene *scene, const char *name, cel_error *error) {
    int clip = find_clip(scene, name ? name : "idle");
    if (!name && clip < 0)
        clip = 0;
    bool all = clip < 0 && strcasecmp(name, "all") == 0;
    if (clip < 0 && !all && strcasecmp(name, "none") != 0)
        return FAIL(error, CEL_ERROR_ARGUMENT, "no animation is called '%s'; see render --list",
                    name);
    for (int i = 0; i < scene->clip_count; i++)
        scene->clips[i].playing = all || i == clip;
    return CEL_OK;
}

// ---- The ground ----

static cel_status add_ground(Scene *scene, cel_error *error) {
    Mesh *mesh = scene_alloc(scene, 1, sizeof *mesh);
    if (!mesh)
        return FAIL_MEMORY(error);
    TRY(shape_build(scene, &(Shape){.profile = PROFILE_DISC, .segments = 8}, mesh, error));
    Material *material = scene_add_material(scene, "ground");
    material->color = scene->staging.ground_color;
    material->rim_mask = 0; // or it would glow wherever it is seen from low down
    int id = scene->staging.ground_id ? scene->staging.ground_id : scene_next_id(scene);
    int node = scene_add_node(scene, "ground", -1, glms_mat4_identity());
    scene->objects[scene->object_count++] =
        (Object){.node = node, .mesh = mesh, .material = material, .id = id, .backdrop = true};
    return pose_allocate(scene, error);
}

// Measures the scene, and lays the ground under it.
static bool settle(Scene *scene, bool bring_near) {
    if (!pose_measure(scene, bring_near))
        return false;
    Bounds bounds = scene->bounds;
    vec3s center = bounds.center;
    center.y = scene->staging.ground_level;
    if (isnan(center.y)) // with a gap, in case the model has a floor of its own
        center.y = bounds.low.y - 0.002F * bounds.radius;
    scene->nodes[scene_ground(scene)->node].rest = transform_of_matrix(
        glms_scale_uni(glms_translate_make(center), GROUND_RADII * bounds.radius));
    pose_forget(scene);
    return true;
}

void studio_play(Scene *scene, int clip) {
    for (int i = 0; i < scene->clip_count; i++)
        scene->clips[i].playing = i == clip;
    Bounds before = scene->bounds;
    if (!settle(scene, false))
        scene->bounds = before;
}

// ---- The whole ----

// An animal or a car is all face from the front, and a rug is a line from the side.
static void suit_view_to_shape(Scene *scene) {
    Staging *staging = &scene->staging;
    vec3s size = glms_vec3_sub(scene->bounds.high, scene->bounds.low);
    if (size.z > 1.7F * size.x) {
        staging->camera.azimuth = -46;
        staging->sun.azimuth = -78;
    }
    if (size.y < 0.2F * fminf(size.x, size.z))
        staging->camera.elevation = 40;
}

static cel_status prepare(Scene *scene, const SceneChoice *choice, cel_error *error) {
    if (choice->model)
        TRY(import_model(scene, choice->model, choice->up, error));
    else
        TRY(builtin_build(scene, choice->builtin ? choice->builtin : "showcase",
                          choice->segments ? choice->segments : USUAL_SEGMENTS, error));
    for (int i = 0; i < choice->mark_count; i++)
        TRY(mark(scene, choice->marks[i], error));
    for (int i = 0; i < choice->hide_count; i++)
        TRY(select_objects(scene, choice->hides[i], 0, error));
    TRY(choose_clips(scene, choice->animation, error));
    TRY(add_ground(scene, error));
    opacity_find_veils(scene);
    if (!settle(scene, true))
        return FAIL(error, CEL_ERROR_FILE, "there is nothing in it to draw");
    if (choice->model)
        suit_view_to_shape(scene);
    return names_list(scene, error);
}

cel_status studio_open(Scene *scene, const SceneChoice *choice, cel_error *error) {
    cel_error cause = {0};
    if (prepare(scene, choice, &cause) == CEL_OK)
        return CEL_OK;
    const char *name = choice->model ? choice->model : choice->builtin;
    return FAIL(error, cause.status, "%s: %s", name ? name : "showcase", cause.message);
}

cel_status studio_find_camera(const Scene *scene, const char *name, int *camera, cel_error *error) {
    *camera = read_number(name, scene->camera_count) - 1;
    for (int i = 0; i < scene->camera_count; i++)
        if (strcasecmp(scene->cameras[i].name, name) == 0)
            *camera = i;
    if (*camera < 0)
        return FAIL(error, CEL_ERROR_ARGUMENT, "no camera is called '%s'; see render --list", name);
    return CEL_OK;
}

void studio_print_warnings(const Scene *scene) {
    if (scene->warnings.length > 0)
        fputs(scene->warnings.data, stderr);
}

void studio_describe(const Scene *scene, Text *text) {
    for (int i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        if (i == 0 || object->id != object[-1].id)
            text_printf(text, "object\t%d\t%s\n", object->id, scene->nodes[object->node].name);
    }
    for (int i = 0; i < scene->material_count; i++)
        text_printf(text, "material\t%d\t%s\n", i + 1, scene->materials[i].name);
    for (int i = 0; i < scene->clip_count; i++)
        text_printf(text, "animation\t%d\t%s\t%.3g s\n", i + 1, scene->clips[i].name,
                    (double)scene->clips[i].duration);
    for (int i = 0; i < scene->camera_count; i++)
        text_printf(text, "camera\t%d\t%s\n", i + 1, scene->cameras[i].name);
}
