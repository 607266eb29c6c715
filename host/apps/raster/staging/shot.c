#include "raster/staging/shot.h"

#include "raster/scenes/pose.h"
#include "raster/staging/studio.h"

#include <string.h>

static const float filled_share = 0.86F; // of the picture's width or height
static const float ortho_distance_radii = 8;

// The rotation from the world to the view of a camera at this bearing from its target.
static mat4s bearing_rotation(Bearing bearing) {
    return glms_rotate_y(glms_rotate_make(glm_rad(bearing.elevation), GLMS_XUP),
                         glm_rad(-bearing.azimuth));
}

// ---- Framing ----

// The four sides of the view, right, left, top and bottom, are pushed out until all lies within.
typedef struct {
    vec3s center;
    bool turning;
    vec3s normals[4];
    float reach[4];
} Fit;

static void push_sides(void *user, vec3s position) {
    Fit *fit = user;
    vec3s offset = glms_vec3_sub(position, fit->center);
    for (int side = 0; side < 4; side++) {
        vec3s normal = fit->normals[side];
        float reach = fit->turning ? normal.y * offset.y +
                                         hypotf(normal.x, normal.z) * hypotf(offset.x, offset.z)
                                   : glms_vec3_dot(normal, offset);
        fit->reach[side] = fmaxf(fit->reach[side], reach);
    }
}

static void frame_scene(Scene *scene, const ShotChoice *choice, float aspect, Shot *shot) {
    bool orthographic = choice->orthographic || choice->ortho_width > 0;
    float slope_y = orthographic ? 0 : filled_share * tanf(glm_rad(shot->fov_y) / 2);
    float slope_x = slope_y * aspect;
    const vec3s in_view[] = {
        {{1, 0, slope_x}}, {{-1, 0, slope_x}}, {{0, 1, slope_y}}, {{0, -1, slope_y}}};
    mat4s to_world = glms_mat4_transpose(bearing_rotation(shot->bearing));
    Fit fit = {.center = scene->bounds.center, .turning = choice->turning};
    for (int side = 0; side < 4; side++) {
        fit.normals[side] = glms_mat4_mulv3(to_world, in_view[side], 0);
        fit.reach[side] = -INFINITY;
    }
    pose_visit(scene, push_sides, &fit);

    vec3s shift = {{(fit.reach[0] - fit.reach[1]) / 2, (fit.reach[2] - fit.reach[3]) / 2, 0}};
    float half_width = (fit.reach[0] + fit.reach[1]) / 2;
    float half_height = (fit.reach[2] + fit.reach[3]) / 2;
    // A line seen end on has no size.
    half_height = fmaxf(fmaxf(half_height, half_width / aspect), 1e-3F * scene->bounds.radius);
    shot->target = glms_vec3_add(fit.center, glms_mat4_mulv3(to_world, shift, 0));
    float zoom = choice->zoom > 0 ? choice->zoom : scene->staging.zoom;
    if (orthographic) {
        shot->distance = ortho_distance_radii * scene->bounds.radius;
        shot->ortho_height = 2 * half_height / filled_share / zoom;
    } else {
        shot->distance = half_height / slope_y / zoom;
    }
}

// ---- Choices ----

ShotChoice shot_no_choice(void) {
    return (ShotChoice){
        .bearing = {NAN, NAN}, .sun = {NAN, NAN}, .target = {{NAN}}, .background = {{NAN}}};
}

cel_status shot_compose(Scene *scene, const ShotChoice *choice, float aspect, Shot *shot,
                        cel_error *error) {
    const Staging *staging = &scene->staging;
    bool has_background = !isnan(choice->background.x);
    bool ground_suits = staging->ground && !choice->transparent && !has_background;
    *shot = (Shot){.camera = -1,
                   .bearing = isnan(choice->bearing.azimuth) ? staging->camera : choice->bearing,
                   .fov_y = choice->fov_y > 0 ? choice->fov_y : staging->fov_y,
                   .sun = choice->sun,
                   .time = choice->time,
                   .ground = choice->ground || (ground_suits && !choice->no_ground),
                   .shadows = !choice->no_shadows,
                   .transparent = choice->transparent,
                   .vertex_stepped = choice->vertex_stepped,
                   .sky_low = has_background ? choice->background : staging->sky_low,
                   .sky_high = has_background ? choice->background : staging->sky_high};
    if (isnan(shot->sun.azimuth)) { // it keeps its place beside the camera
        shot->sun = staging->sun;
        shot->sun.azimuth += shot->bearing.azimuth - staging->camera.azimuth;
    }
    frame_scene(scene, choice, aspect, shot);
    const Point *moved = &scene->nodes[0].rest.translation;
    for (int axis = 0; axis < 3 && !isnan(choice->target.raw[0]); axis++)
        shot->target.raw[axis] = (float)(choice->target.raw[axis] + moved->raw[axis]);
    if (choice->distance > 0)
        shot->distance = choice->distance;
    if (choice->ortho_width > 0)
        shot->ortho_height = choice->ortho_width / aspect;
    return choice->camera ? studio_find_camera(scene, choice->camera, &shot->camera, error)
                          : CEL_OK;
}

void shot_swap_projection(const Scene *scene, Shot *shot) {
    float height_at_one = 2 * tanf(glm_rad(shot->fov_y) / 2);
    float height = shot->ortho_height;
    shot->camera = -1;
    shot->ortho_height = height > 0 ? 0 : height_at_one * shot->distance;
    shot->distance =
        height > 0 ? height / height_at_one : ortho_distance_radii * scene->bounds.radius;
}

// ---- Matrices ----

static mat4s orbit_view(const Shot *shot) {
    mat4s back = glms_translate_make((vec3s){{0, 0, -shot->distance}});
    return glms_translate(glms_mat4_mul(back, bearing_rotation(shot->bearing)),
                          glms_vec3_negate(shot->target));
}

// Without its node's scale, which would stretch the picture.
static mat4s camera_view(const Scene *scene, const SceneCamera *camera) {
    mat4s world = glms_mat4_mul(scene->nodes[camera->node].world, camera->local);
    return glms_look(glms_vec3(world.col[3]),
                     glms_normalize(glms_vec3_negate(glms_vec3(world.col[2]))),
                     glms_vec3(world.col[1]));
}

Lens shot_lens(const Scene *scene, const Shot *shot, float aspect) {
    const SceneCamera *camera = shot->camera >= 0 ? &scene->cameras[shot->camera] : NULL;
    float fov_y = camera ? camera->fov_y : shot->fov_y;
    float ortho_height = camera ? camera->ortho_height : shot->ortho_height;
    vec3s center = scene->bounds.center;
    // In place of the model turning, the camera and the sun go round it.
    mat4s turn = glms_rotate_at(glms_mat4_identity(), center, glm_rad(shot->turn), GLMS_YUP);
    Lens lens = {
        .view = glms_mat4_mul(camera ? camera_view(scene, camera) : orbit_view(shot), turn),
        .to_sun = glms_vec3_rotate(bearing_direction(shot->sun), glm_rad(-shot->turn), GLMS_YUP)};
    float away = glms_vec3_norm(glms_mat4_mulv3(lens.view, center, 1));
    float near = fmaxf((away - scene->bounds.radius) / 16, scene->bounds.radius / 256);
    float far = away + 2 * GROUND_RADII * scene->bounds.radius;
    float half_height = ortho_height > 0 ? ortho_height / 2 : tanf(glm_rad(fov_y) / 2);
    lens.half_size = (vec2s){{half_height * aspect, half_height}};
    if (ortho_height > 0) {
        lens.projection =
            glms_ortho(-lens.half_size.x, lens.half_size.x, -half_height, half_height, near, far);
        lens.camera =
            (cel_camera){.projection = CEL_ORTHOGRAPHIC, .ortho_width = ortho_height * aspect};
    } else {
        lens.projection = glms_perspective(glm_rad(fov_y), aspect, near, far);
        lens.camera = (cel_camera){.projection = CEL_PERSPECTIVE, .fov_y = fov_y};
    }
    memcpy(lens.camera.view, &lens.view, sizeof lens.camera.view);
    return lens;
}
