#include "raster/scenes/scene.h"

#include "base/srgb.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The root, and the ground that may be added last.
enum { SPARE = 2 };

// A closed surface has six indices to a vertex.
#define MOST_INDICES (6 * (size_t)SCENE_MAX_VERTICES)

void *scene_alloc(Scene *scene, size_t count, size_t size) {
    return arena_alloc(&scene->memory, count, size);
}

const char *scene_string(Scene *scene, const char *string) {
    size_t size = strlen(string) + 1;
    char *copy = scene_alloc(scene, size, 1);
    return copy ? memcpy(copy, string, size) : "";
}

void scene_free(Scene *scene) {
    arena_free(&scene->memory);
    text_free(&scene->warnings);
    free((void *)scene->files);
    *scene = (Scene){0};
}

cel_status scene_reserve_objects(Scene *scene, size_t count, cel_error *error) {
    if (count > SCENE_MAX_OBJECTS)
        return FAIL(error, CEL_ERROR_LIMIT, "it has over %d meshes; merge some", SCENE_MAX_OBJECTS);
    scene->objects = scene_alloc(scene, count + SPARE, sizeof(Object));
    return scene->objects ? CEL_OK : FAIL_MEMORY(error);
}

cel_status scene_begin(Scene *scene, int nodes, int objects, int materials, cel_error *error) {
    if (materials >= CEL_MAX_OVERRIDE_ID)
        return FAIL(error, CEL_ERROR_LIMIT, "it has %d materials or more; merge some",
                    CEL_MAX_OVERRIDE_ID);
    TRY(scene_reserve_objects(scene, (size_t)objects, error));
    scene->nodes = scene_alloc(scene, (size_t)nodes + SPARE, sizeof(Node));
    scene->materials = scene_alloc(scene, (size_t)materials + SPARE, sizeof(Material));
    if (!scene->nodes || !scene->materials)
        return FAIL_MEMORY(error);
    scene_add_node(scene, "", -1, glms_mat4_identity());
    // The camera looks down by more than half its field of view, so no horizon crosses the model.
    scene->staging = (Staging){.camera = {22, 16},
                               .sun = {-10, 34},
                               .fov_y = 22,
                               .zoom = 1,
                               .ground = true,
                               .ground_level = NAN,
                               .ground_color = hex_color(0xcfe0ea),
                               .sky_low = hex_color(0xd5ebf5),
                               .sky_high = hex_color(0x6db3ea)};
    return CEL_OK;
}

int scene_add_node(Scene *scene, const char *name, int parent, mat4s rest) {
    scene->nodes[scene->node_count] =
        (Node){.name = name, .parent = parent, .rest = transform_of_matrix(rest)};
    return scene->node_count++;
}

Material *scene_add_material(Scene *scene, const char *name) {
    Material *material = &scene->materials[scene->material_count++];
    *material = (Material){.name = name,
                           .color = glms_vec3_one(),
                           .alpha = 1,
                           .alpha_cutoff = 0.5F,
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .rim_mask = 1};
    return material;
}

void scene_add_file(Scene *scene, const char *path) {
    size_t size = ((size_t)scene->file_count + 1) * sizeof *scene->files;
    const char **files = (const char **)realloc((void *)scene->files, size);
    if (files) {
        scene->files = files;
        files[scene->file_count++] = scene_string(scene, path);
    }
}

void scene_warn(Scene *scene, const char *format, ...) {
    cel_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    error_set(&warning, CEL_OK, "%s: %s", scene->model, warning.message); // makes it one line
    text_printf(&scene->warnings, "celfuse: %s\n", warning.message);
}

cel_status scene_check_size(size_t vertices, size_t indices, cel_error *error) {
    if (vertices <= SCENE_MAX_VERTICES && indices <= MOST_INDICES)
        return CEL_OK;
    return FAIL(error, CEL_ERROR_LIMIT, "it has over %d vertices or %zu triangles; decimate it",
                SCENE_MAX_VERTICES, MOST_INDICES / 3);
}

bool scene_has_marks(const Scene *scene) {
    for (int i = 0; i < scene->object_count; i++)
        if (scene->objects[i].stencil > 0 && !scene->objects[i].hidden)
            return true;
    return false;
}

Transform transform_of_matrix(mat4s matrix) {
    Transform transform = {.translation = {{matrix.m30, matrix.m31, matrix.m32}},
                           .axes = glms_mat4_pick3(matrix)};
    mat4s rotation;
    glms_decompose_rs(matrix, &rotation, &transform.scale);
    transform.rotation = glms_mat4_quat(rotation);
    return transform;
}

mat3s transform_axes(versors rotation, vec3s scale) {
    return glms_mat4_pick3(glms_scale(glms_quat_mat4(rotation), scale));
}

mat4s transform_matrix(mat3s axes, vec3s translation) {
    return (mat4s){.col = {glms_vec4(axes.col[0], 0), glms_vec4(axes.col[1], 0),
                           glms_vec4(axes.col[2], 0), glms_vec4(translation, 1)}};
}

vec3s bearing_direction(Bearing bearing) {
    float azimuth = glm_rad(bearing.azimuth);
    float elevation = glm_rad(bearing.elevation);
    return (vec3s){
        {sinf(azimuth) * cosf(elevation), sinf(elevation), cosf(azimuth) * cosf(elevation)}};
}

vec3s decode_color(vec3s color) {
    for (int i = 0; i < 3; i++)
        color.raw[i] = (float)srgb_to_linear(color.raw[i]);
    return color;
}

vec3s hex_color(unsigned hex) {
    vec3s bytes = {{(float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)}};
    return decode_color(glms_vec3_divs(bytes, 255));
}
