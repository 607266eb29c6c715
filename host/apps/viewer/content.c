#include "viewer/content.h"

#include "files/images/picture.h"
#include "raster/importing/paths.h"
#include "setup/diagnostics.h"
#include "style/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float degrees_a_height = 200;

static cel_status load(Content *content, const SceneChoice *scene, GBufferSource source,
                       float aspect, cel_error *error) {
    content->is_scene = !gbuffer_first_file(&source) && !is_exr_name(scene->model);
    source.file = scene->model;
    const char *path = gbuffer_first_file(&source);
    const char *builtin = scene->builtin ? scene->builtin : "showcase";
    snprintf(content->name, sizeof content->name, "%s", path ? path_name(path) : builtin);
    if (content->is_scene) {
        TRY(studio_open(&content->scene, scene, error));
        studio_print_warnings(&content->scene);
        return shot_compose(&content->scene, &content->choice, aspect, &content->shot, error);
    }
    content_reset(content, aspect);
    source.conventions.camera.fov_y = content->choice.fov_y;
    source.conventions.camera.ortho_width = content->choice.ortho_width;
    if (source.file && !(source.file = content->path = strdup(source.file)))
        return FAIL_MEMORY(error);
    content->source = source;
    return content_serve(content, NULL, error);
}

cel_status content_serve(Content *content, const cel_style *style, cel_error *error) {
    if (content->is_scene)
        return CEL_OK;
    GBufferSource source = content->source;
    TRY(gbuffer_ask_for_named(&source, style, error));
    if (content->gbuffer.files && source.selections == content->selections &&
        memcmp(source.named, content->loaded, sizeof source.named) == 0)
        return CEL_OK;
    GBuffer fresh = {0};
    cel_status status = gbuffer_load(&fresh, &source, error);
    if (status == CEL_OK && fresh.doubt.status && !content->gbuffer.files) // at the first reading
        report_warning(&fresh.doubt);
    gbuffer_free(status == CEL_OK ? &content->gbuffer : &fresh);
    TRY(status);
    content->gbuffer = fresh;
    content->selections = source.selections;
    memcpy(content->loaded, source.named, sizeof source.named);
    return CEL_OK;
}

cel_status content_open(const SceneChoice *scene, const ShotChoice *shot,
                        const GBufferSource *source, float aspect, Content **content,
                        cel_error *error) {
    if (!(*content = calloc(1, sizeof **content)))
        return FAIL_MEMORY(error);
    (*content)->choice = *shot;
    cel_status status = load(*content, scene, *source, aspect, error);
    if (status != CEL_OK)
        content_close(content);
    return status;
}

void content_close(Content **content) {
    if (!*content)
        return;
    renderer_destroy(&(*content)->renderer);
    scene_free(&(*content)->scene);
    gbuffer_free(&(*content)->gbuffer);
    free((*content)->path);
    free(*content);
    *content = NULL;
}

// In the space of the G-buffer's normals.
static vec3s gbuffer_sun(const Content *content) {
    const cel_camera *camera = &content->gbuffer.frame.camera;
    if (!content->sun_moved)
        return glms_vec3_zero();
    vec3s in_view = bearing_direction(content->shot.sun);
    mat4s view;
    memcpy(&view, camera->view, sizeof view);
    if (camera->space == CEL_SPACE_VIEW || glms_mat4_det(view) == 0)
        return in_view;
    return glms_normalize(glms_mat4_mulv3(glms_mat4_transpose(view), in_view, 0));
}

cel_status content_draw(Content *content, Size size, uint32_t planes, Rendering *rendering,
                        cel_error *error) {
    if (!content->is_scene) {
        *rendering = (Rendering){content->gbuffer.frame, gbuffer_sun(content)};
        return CEL_OK;
    }
    if (!content->renderer)
        TRY(renderer_create(&content->scene, &content->renderer, error));
    TRY(renderer_draw(content->renderer, &content->shot, size.width, size.height, planes, rendering,
                      error));
    rendering_drop_view(rendering);
    return CEL_OK;
}

const char *content_plane(const Content *content, int slot) {
    const cel_frame *frame = &content->gbuffer.frame;
    if (!content->is_scene)
        return frame_plane(frame, slot)->memory ? slot_name(frame, slot) : NULL;
    bool needs_marks = slot == INPUT_CUSTOM_DEPTH || slot == INPUT_STENCIL;
    return !needs_marks || scene_has_marks(&content->scene) ? cel_input_name(slot) : NULL;
}

// ---- Moving ----

static void turn_bearing(Bearing *bearing, float right, float up) {
    bearing->azimuth = fmodf(bearing->azimuth + degrees_a_height * right, 360);
    bearing->elevation = glm_clamp(bearing->elevation + degrees_a_height * up, -90, 90);
}

void content_orbit(Content *content, vec2s movement) {
    if (!content->is_scene) {
        content_pan(content, movement);
        return;
    }
    content->shot.camera = -1;
    turn_bearing(&content->shot.bearing, -movement.x, movement.y);
}

void content_pan(Content *content, vec2s movement) {
    Shot *shot = &content->shot;
    if (!content->is_scene) {
        content->pan = glms_vec2_add(content->pan, movement);
        return;
    }
    shot->camera = -1;
    Lens lens = shot_lens(&content->scene, shot, 1);
    float height = 2 * lens.half_size.y * (shot->ortho_height > 0 ? 1 : shot->distance);
    vec3s in_view = {{-movement.x * height, movement.y * height, 0}};
    shot->target =
        glms_vec3_add(shot->target, glms_mat4_mulv3(glms_mat4_transpose(lens.view), in_view, 0));
}

void content_move_sun(Content *content, vec2s movement) {
    content->sun_moved = true;
    turn_bearing(&content->shot.sun, movement.x, -movement.y);
}

void content_zoom(Content *content, float factor) {
    Shot *shot = &content->shot;
    float radius = content->scene.bounds.radius;
    float *extent = shot->ortho_height > 0 ? &shot->ortho_height : &shot->distance;
    if (content->is_scene) {
        shot->camera = -1;
        *extent = glm_clamp(*extent / factor, radius / 100, radius * 100);
        return;
    }
    float zoom = glm_clamp(content->zoom * factor, 0.25F, 64);
    content->pan = glms_vec2_scale(content->pan, zoom / content->zoom);
    content->zoom = zoom;
}

void content_reset(Content *content, float aspect) {
    content->sun_moved = false;
    content->zoom = 1;
    content->pan = glms_vec2_zero();
    content->shot.sun = (Bearing){-40, 35};
    if (content->is_scene) // it has succeeded once with this choice
        shot_compose(&content->scene, &content->choice, aspect, &content->shot, NULL);
}
