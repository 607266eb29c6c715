#include "raster/drawing/renderer.h"

#include "raster/drawing/meshes.h"
#include "raster/drawing/targets.h"
#include "raster/drawing/veils.h"
#include "raster/scenes/pose.h"
#include "raster/staging/look.h"

#include <celfuse/gl.h>

#include <stdlib.h>

enum { LEAST_SHADOW_SIZE = 512, MOST_SHADOW_SIZE = 4096 };

// In the order of the shaders' outputs. The lighting pass reads the first few.
static const int surface_planes[] = {INPUT_ALBEDO, INPUT_EMISSION, INPUT_NORMAL, INPUT_DEPTH,
                                     INPUT_GLOSS,  INPUT_RIM_MASK, INPUT_ID,     INPUT_MATERIAL};
enum { LIGHTING_READS = 5 };
static const int shade_planes[] = {PLANE_SHADE_BASE};
static const int veil_planes[] = {INPUT_ALBEDO, INPUT_EMISSION, PLANE_SHADE_BASE};
static const int lit_planes[] = {INPUT_COLOR, INPUT_LIGHT, INPUT_SPECULAR, INPUT_POSITION};
static const int mark_planes[] = {INPUT_CUSTOM_DEPTH, INPUT_STENCIL};

typedef struct {
    GLuint texture, framebuffer;
    int size;
    mat4s view, projection;
    float texel; // in world units
    // What it shows, so that a camera that moves alone does not redraw it.
    vec3s to_sun;
    unsigned pose_serial;
} ShadowMap;

struct Renderer {
    Scene *scene;
    Programs programs;
    Meshes meshes;
    Targets targets;
    ShadowMap shadow;
    // Of the frame being drawn.
    const Shot *shot;
    Lens lens;
    vec3s to_sun; // in view space
};

// ---- Passes over meshes ----

static bool takes_part(const Renderer *renderer, const Object *object, Pass pass) {
    if (object->hidden || (object == scene_ground(renderer->scene) && !renderer->shot->ground))
        return false;
    if (pass == PASS_MARK)
        return object->stencil > 0;
    if (pass == PASS_VEIL)
        return object->material->alpha_mode == ALPHA_BLEND;
    if (pass == PASS_SHADOW && (object->backdrop || object->mesh->corners < 3))
        return false;
    return !object->veil;
}

// `order` lists the objects, or is NULL for their own order.
static cel_status draw_objects(Renderer *renderer, Pass pass, mat4s view, mat4s projection,
                               const Ranked *order, cel_error *error) {
    Programs *programs = &renderer->programs;
    const Object *last = NULL;
    for (int i = 0; i < renderer->scene->object_count; i++) {
        int index = order ? order[i].index : i;
        const Object *object = &renderer->scene->objects[index];
        if (!takes_part(renderer, object, pass))
            continue;
        if (!last || last->material != object->material || last->veil != object->veil) {
            TRY(meshes_use_material(&renderer->meshes, programs, pass, object, error));
            set_matrix(programs, "view", view);
            set_matrix(programs, "projection", projection);
            set_vector(programs, "to_sun", renderer->to_sun);
            set_flag(programs, "orthographic",
                     renderer->lens.camera.projection == CEL_ORTHOGRAPHIC);
            set_float(programs, "radius", renderer->scene->bounds.radius);
            set_flag(programs, "vertex_stepped", renderer->shot->vertex_stepped);
        }
        set_number(programs, "id", object->id);
        set_number(programs, "stencil", object->stencil);
        meshes_draw(&renderer->meshes, index);
        last = object;
    }
    return CEL_OK;
}

static cel_status draw_from_camera(Renderer *renderer, Pass pass, cel_error *error) {
    return draw_objects(renderer, pass, renderer->lens.view, renderer->lens.projection, NULL,
                        error);
}

static void bind_texture(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static cel_status draw_shade_base(Renderer *renderer, cel_error *error) {
    targets_clear(&renderer->targets, shade_planes, COUNT_OF(shade_planes));
    return draw_from_camera(renderer, PASS_SHADE, error);
}

static cel_status draw_veils(Renderer *renderer, cel_error *error) {
    const Lens *lens = &renderer->lens;
    Ranked *order = NULL;
    TRY(veils_sort(&renderer->meshes, lens->view, &order, error));
    targets_bind(&renderer->targets, veil_planes, COUNT_OF(veil_planes));
    bind_texture(MAP_COUNT, renderer->targets.planes[INPUT_DEPTH]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL); // a decal may lie in the very plane of its surface
    glPolygonOffset(-1, -4);
    cel_status status =
        draw_objects(renderer, PASS_VEIL, lens->view, lens->projection, order, error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    free(order);
    return status;
}

// ---- The shadow map ----

static void resize_shadow(ShadowMap *shadow, int size) {
    glDeleteTextures(1, &shadow->texture);
    shadow->texture = texture_create(GL_DEPTH_COMPONENT16, size, size);
    shadow->size = size;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow->texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

// It covers the bounds of the whole clip, so that edges keep still, and a margin that stays empty,
// so that all beyond it is lit.
static void aim_shadow(ShadowMap *shadow, Bounds bounds, vec3s to_sun) {
    float reach = 1.05F * bounds.radius;
    vec3s up = fabsf(to_sun.y) < 0.99F ? GLMS_YUP : GLMS_ZUP;
    shadow->view = glms_look(bounds.center, glms_vec3_negate(to_sun), up);
    shadow->projection = glms_ortho(-reach, reach, -reach, reach, -reach, reach);
    shadow->texel = 2 * reach / (float)shadow->size;
    shadow->to_sun = to_sun;
}

static cel_status draw_shadow(Renderer *renderer, cel_error *error) {
    ShadowMap *shadow = &renderer->shadow;
    const Scene *scene = renderer->scene;
    int size = LEAST_SHADOW_SIZE; // about two texels to a pixel
    while (size < MOST_SHADOW_SIZE && size < renderer->targets.width + renderer->targets.height)
        size *= 2;
    if (size != shadow->size)
        resize_shadow(shadow, size);
    else if (shadow->pose_serial == scene->pose_serial &&
             glms_vec3_eqv(shadow->to_sun, renderer->lens.to_sun))
        return CEL_OK;
    shadow->pose_serial = scene->pose_serial;
    aim_shadow(shadow, scene->bounds, renderer->lens.to_sun);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow->framebuffer);
    glViewport(0, 0, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5F, 4);
    cel_status status =
        draw_objects(renderer, PASS_SHADOW, shadow->view, shadow->projection, NULL, error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return status;
}

// ---- Lighting ----

static mat4s view_to_shadow(const Renderer *renderer) {
    mat4s to_unit = glms_scale_uni(glms_translate_make(glms_vec3_broadcast(0.5F)), 0.5F);
    mat4s from_world = glms_mat4_mul(renderer->shadow.projection, renderer->shadow.view);
    return glms_mat4_mul(glms_mat4_mul(to_unit, from_world), glms_mat4_inv(renderer->lens.view));
}

static cel_status draw_light(Renderer *renderer, cel_error *error) {
    Programs *programs = &renderer->programs;
    const Shot *shot = renderer->shot;
    const Lens *lens = &renderer->lens;
    TRY(programs_use(programs, PASS_LIGHT, 0, error));
    targets_bind(&renderer->targets, lit_planes, COUNT_OF(lit_planes));
    for (int i = 0; i < LIGHTING_READS; i++)
        bind_texture(i, renderer->targets.planes[surface_planes[i]]);
    bind_texture(LIGHTING_READS, renderer->shadow.texture);
    glUniform2fv(uniform_at(programs, "half_size"), 1, lens->half_size.raw);
    set_flag(programs, "orthographic", lens->camera.projection == CEL_ORTHOGRAPHIC);
    set_flag(programs, "transparent", shot->transparent);
    set_flag(programs, "shadows", shot->shadows);
    set_vector(programs, "to_sun", renderer->to_sun);
    set_vector(programs, "up", glms_vec3(lens->view.col[1]));
    set_vector(programs, "sky_low", shot->sky_low);
    set_vector(programs, "sky_high", shot->sky_high);
    set_matrix(programs, "view_to_shadow", view_to_shadow(renderer));
    set_float(programs, "shadow_texel", renderer->shadow.texel);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return CEL_OK;
}

// ---- The whole ----

static uint32_t plane_bits(const int *planes, int count) {
    uint32_t bits = 0;
    for (int i = 0; i < count; i++)
        bits |= 1U << planes[i];
    return bits;
}

static cel_status draw_meshes(Renderer *renderer, bool marks, cel_error *error) {
    // Points and lines have no size of their own.
    float thickness = fmaxf((float)renderer->targets.height / 160, 2);
    glPointSize(2 * thickness);
    glLineWidth(thickness);
    if (renderer->shot->shadows)
        TRY(draw_shadow(renderer, error));
    if (renderer->targets.planes[PLANE_SHADE_BASE])
        TRY(draw_shade_base(renderer, error));
    targets_clear(&renderer->targets, surface_planes, COUNT_OF(surface_planes));
    TRY(draw_from_camera(renderer, PASS_SURFACE, error));
    TRY(draw_veils(renderer, error));
    if (!marks)
        return CEL_OK;
    targets_clear(&renderer->targets, mark_planes, COUNT_OF(mark_planes));
    return draw_from_camera(renderer, PASS_MARK, error);
}

static cel_status draw_passes(Renderer *renderer, bool marks, cel_error *error) {
    meshes_bind(&renderer->meshes);
    glEnable(GL_DEPTH_TEST);
    cel_status status = draw_meshes(renderer, marks, error);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    meshes_unbind();
    if (status == CEL_OK)
        status = draw_light(renderer, error);
    glActiveTexture(GL_TEXTURE0);
    return status == CEL_OK ? glkit_check("rasterizing", error) : status;
}

cel_status renderer_draw(Renderer *renderer, const Shot *shot, int width, int height,
                         uint32_t planes, Rendering *rendering, cel_error *error) {
    uint32_t mark_bits = plane_bits(mark_planes, COUNT_OF(mark_planes));
    if (!scene_has_marks(renderer->scene))
        planes &= ~mark_bits;
    planes &= (1U << CEL_INPUT_COUNT) - 1;
    if (look_needs_shade_base(renderer->scene))
        planes |= 1U << PLANE_SHADE_BASE;
    TRY(targets_resize(&renderer->targets, width, height,
                       planes | plane_bits(surface_planes, LIGHTING_READS), error));
    pose_scene(renderer->scene, shot->time);
    renderer->shot = shot;
    renderer->lens = shot_lens(renderer->scene, shot, (float)width / (float)height);
    renderer->to_sun = glms_mat4_mulv3(renderer->lens.view, renderer->lens.to_sun, 0);
    TRY(draw_passes(renderer, planes & mark_bits, error));

    rendering->to_sun = renderer->to_sun;
    rendering->frame = (cel_frame){.width = width,
                                   .height = height,
                                   .camera = renderer->lens.camera,
                                   .transparent = shot->transparent,
                                   .object_names = renderer->scene->object_names,
                                   .material_names = renderer->scene->material_names};
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        if (planes >> plane & 1)
            *frame_plane(&rendering->frame, plane) = cel_gl(renderer->targets.planes[plane]);
    if (planes >> PLANE_SHADE_BASE & 1)
        rendering->frame.named[0].name = "shade-base";
    return CEL_OK;
}

cel_status renderer_advise(cel_status status, cel_error *error) {
    return status != CEL_ERROR_MISSING_PLANE
               ? status
               : FAIL(error, status,
                      "%s; for a plane that no model has, use 'render --save-gbuffer', then give "
                      "that file and --plane NAME=FILE to stylize or view",
                      error->message);
}

cel_status renderer_create(Scene *scene, Renderer **renderer, cel_error *error) {
    if (!(*renderer = calloc(1, sizeof **renderer)))
        return FAIL_MEMORY(error);
    (*renderer)->scene = scene;
    glGenFramebuffers(1, &(*renderer)->shadow.framebuffer);
    cel_status status = meshes_create(&(*renderer)->meshes, scene, error);
    if (status != CEL_OK)
        renderer_destroy(renderer);
    return status;
}

void renderer_destroy(Renderer **renderer) {
    if (!*renderer)
        return;
    programs_destroy(&(*renderer)->programs);
    meshes_destroy(&(*renderer)->meshes);
    targets_destroy(&(*renderer)->targets);
    glDeleteTextures(1, &(*renderer)->shadow.texture);
    glDeleteFramebuffers(1, &(*renderer)->shadow.framebuffer);
    free(*renderer);
    *renderer = NULL;
}
