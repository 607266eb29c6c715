#include "raster/drawing/meshes.h"

#include <float.h>
#include <stdlib.h>

// GL takes offsets into buffers as pointers.
static const void *as_pointer(size_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static void describe_vertices(void) {
    static const struct {
        GLint floats;
        size_t offset;
    } attributes[] = {{3, offsetof(Vertex, position)},
                      {3, offsetof(Vertex, normal)},
                      {4, offsetof(Vertex, uv)},
                      {4, offsetof(Vertex, color)}};
    for (GLuint i = 0; i < (GLuint)COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, attributes[i].floats, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                              as_pointer(attributes[i].offset));
    }
}

void meshes_reorder(const Meshes *meshes, int object, const uint32_t *indices) {
    const size_t *offsets = meshes->index_offsets + object;
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, (GLintptr)offsets[0],
                    (GLsizeiptr)(offsets[1] - offsets[0]), indices);
}

static void upload_indices(Meshes *meshes) {
    const Scene *scene = meshes->scene;
    size_t *offsets = meshes->index_offsets;
    for (int i = 0; i < scene->object_count; i++)
        offsets[i + 1] =
            offsets[i] + (size_t)scene->objects[i].mesh->index_count * sizeof(uint32_t);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)offsets[scene->object_count], NULL,
                 GL_STATIC_DRAW);
    for (int i = 0; i < scene->object_count; i++)
        meshes_reorder(meshes, i, scene->objects[i].mesh->indices);
}

cel_status meshes_create(Meshes *meshes, const Scene *scene, cel_error *error) {
    meshes->scene = scene;
    meshes->pose_serial = scene->pose_serial - 1;
    meshes->textures = calloc(2 * (size_t)scene->image_count + 1, sizeof(GLuint));
    meshes->index_offsets = calloc((size_t)scene->object_count + 1, sizeof(size_t));
    if (!meshes->textures || !meshes->index_offsets)
        return FAIL_MEMORY(error);
    glGenSamplers(MAP_COUNT, meshes->samplers);
    glGenVertexArrays(1, &meshes->vertex_array);
    glGenBuffers(1, &meshes->vertices);
    glGenBuffers(1, &meshes->indices);
    glBindVertexArray(meshes->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, meshes->indices);
    describe_vertices();
    upload_indices(meshes);
    return glkit_check("loading the meshes", error);
}

void meshes_destroy(Meshes *meshes) {
    if (meshes->textures)
        glDeleteTextures(2 * meshes->scene->image_count, meshes->textures);
    glDeleteSamplers(MAP_COUNT, meshes->samplers);
    glDeleteBuffers(1, &meshes->vertices);
    glDeleteBuffers(1, &meshes->indices);
    glDeleteVertexArrays(1, &meshes->vertex_array);
    free(meshes->textures);
    free(meshes->index_offsets);
    *meshes = (Meshes){0};
}

void meshes_bind(Meshes *meshes) {
    const Scene *scene = meshes->scene;
    glBindVertexArray(meshes->vertex_array);
    if (meshes->pose_serial == scene->pose_serial)
        return;
    meshes->pose_serial = scene->pose_serial;
    glBindBuffer(GL_ARRAY_BUFFER, meshes->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)scene->vertex_count * sizeof(Vertex)),
                 scene->posed, GL_DYNAMIC_DRAW);
}

void meshes_unbind(void) {
    for (GLuint unit = 0; unit < MAP_COUNT; unit++)
        glBindSampler(unit, 0);
}

// ---- Materials ----

static void bind_image(Meshes *meshes, const Image *image, bool srgb) {
    GLuint *texture = &meshes->textures[2 * (image - meshes->scene->images) + srgb];
    bool fresh = !*texture;
    if (fresh)
        glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    if (fresh) {
        glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width,
                     image->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

static void bind_map(Meshes *meshes, MapKind kind, const Map *map) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    GLuint sampler = meshes->samplers[kind];
    glActiveTexture(GL_TEXTURE0 + kind);
    bind_image(meshes, map->image, kind == MAP_COLOR || kind == MAP_EMISSION || kind == MAP_SHADE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap[0]]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap[1]]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, map->nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindSampler(kind, sampler);
}

// What the pass needs of the material.
static unsigned features_of(const Material *material, Pass pass) {
    enum { COLORS = 1 << MAP_COLOR | 1 << MAP_SHADE, ALPHAS = 1 << MAP_COLOR | 1 << MAP_OPACITY };
    static const unsigned read_by[PASS_LIGHT] = {[PASS_SURFACE] = ~(1U << MAP_SHADE),
                                                 [PASS_SHADE] = COLORS,
                                                 [PASS_VEIL] = COLORS | 1 << MAP_EMISSION};
    unsigned features = material->alpha_mode == ALPHA_OPAQUE ? 0 : FEATURE_CUT_OUT;
    unsigned wanted = read_by[pass] | (features ? ALPHAS : 0);
    for (int kind = 0; kind < MAP_COUNT; kind++)
        if (material->maps[kind].image)
            features |= wanted & 1U << kind;
    return features;
}

// The alpha from which a fragment is solid.
static float cutoff_of(const Object *object, Pass pass) {
    if (object->material->alpha_mode == ALPHA_MASK)
        return object->material->alpha_cutoff;
    return object->veil && pass == PASS_VEIL ? FLT_MAX : 0.5F;
}

static void set_maps(Meshes *meshes, const Programs *programs, const Material *material,
                     unsigned features) {
    mat3s transforms[MAP_COUNT];
    GLint sets[MAP_COUNT];
    for (int kind = 0; kind < MAP_COUNT; kind++) {
        transforms[kind] = material->maps[kind].transform;
        sets[kind] = material->maps[kind].uv_set;
        if (features >> kind & 1)
            bind_map(meshes, (MapKind)kind, &material->maps[kind]);
    }
    glUniformMatrix3fv(uniform_at(programs, "map_transforms"), MAP_COUNT, GL_FALSE,
                       (const float *)transforms);
    glUniform1iv(uniform_at(programs, "map_sets"), MAP_COUNT, sets);
}

cel_status meshes_use_material(Meshes *meshes, Programs *programs, Pass pass, const Object *object,
                               cel_error *error) {
    const Material *material = object->material;
    unsigned features = features_of(material, pass);
    TRY(programs_use(programs, pass, features, error));
    set_maps(meshes, programs, material, features);
    glUniform4fv(uniform_at(programs, "color_factor"), 1,
                 glms_vec4(material->color, material->alpha).raw);
    set_float(programs, "alpha_cutoff", cutoff_of(object, pass));
    set_flag(programs, "mtoon", material->mtoon.present);
    set_vector(programs, "shade_factor", material_shade_base(material));
    set_vector(programs, "emission_factor", material->emission);
    set_float(programs, "gloss", material->gloss);
    set_number(programs, "gloss_map", (int)material->gloss_map);
    set_float(programs, "occlusion_strength", material->occlusion_strength);
    set_float(programs, "normal_scale", material->normal_scale);
    set_float(programs, "rim_mask", material->rim_mask);
    set_flag(programs, "unlit", material->unlit);
    set_number(programs, "material", scene_material_number(meshes->scene, material));
    (material->two_sided || pass == PASS_SHADOW ? glDisable : glEnable)(GL_CULL_FACE);
    return CEL_OK;
}

void meshes_draw(const Meshes *meshes, int object) {
    static const GLenum modes[] = {[1] = GL_POINTS, [2] = GL_LINES, [3] = GL_TRIANGLES};
    const Object *drawn = &meshes->scene->objects[object];
    glFrontFace(drawn->mirrored ? GL_CW : GL_CCW);
    glDrawElementsBaseVertex(modes[drawn->mesh->corners], drawn->mesh->index_count, GL_UNSIGNED_INT,
                             as_pointer(meshes->index_offsets[object]), drawn->first_vertex);
}
