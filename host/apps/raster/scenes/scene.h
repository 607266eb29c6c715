// What the rasterizer draws: a tree of nodes with meshes, materials and animation. Y is up, and
// the front of a model faces +z. Nothing here needs OpenGL.
#ifndef CEL_RASTER_SCENES_SCENE_H
#define CEL_RASTER_SCENES_SCENE_H

#include "base/text.h"
#include "raster/scenes/arena.h"

#include <cglm/struct.h>

#define SCENE_MAX_VERTICES 50000000 // after every instance of a mesh is counted
#define SCENE_MAX_OBJECTS 1000000   // likewise
#define GROUND_RADII 1000.0F        // how far the ground reaches, in radii of the model

// ---- Surfaces ----

typedef struct {
    const char *source; // what the model calls it
    int width, height;
    unsigned char *pixels; // RGBA, top row first
} Image;

typedef enum {
    MAP_COLOR,
    MAP_NORMAL,
    MAP_GLOSS,
    MAP_EMISSION,
    MAP_OCCLUSION,
    MAP_OPACITY,
    MAP_SHADE
} MapKind;
enum { MAP_COUNT = MAP_SHADE + 1 };

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct {
    const Image *image; // NULL if the material has no such map
    int uv_set;         // 0 or 1
    mat3s transform;
    Wrap wrap[2];
    bool nearest;
} Map;

// A VRM material in the terms of MToon 1.0, with linear colours.
typedef struct {
    bool present;
    vec3s shade_color; // multiplies the shade map
    float shift, toony;
    vec3s rim_color;
    float rim_power, rim_lift;
    vec3s outline_width; // pixels, percent of the height, world units
    vec3s outline_color;
} MToon;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;
typedef enum { GLOSS_IN_GREEN, ROUGHNESS_IN_GREEN, GLOSS_IN_ALPHA } GlossMap;

typedef struct {
    const char *name;
    vec3s color, emission;
    float alpha, alpha_cutoff;
    AlphaMode alpha_mode;
    float gloss; // 1 - roughness
    GlossMap gloss_map;
    float normal_scale, occlusion_strength, rim_mask;
    bool unlit, two_sided;
    Map maps[MAP_COUNT];
    MToon mtoon;
} Material;

// The factor of the plane `shade-base`: the base colour's, unless the shade is the brighter. So the
// parameter that multiplies the plane is at most 1, and a black base colour loses no shade.
static inline vec3s material_shade_base(const Material *material) {
    return glms_vec3_maxv(material->color, material->mtoon.shade_color);
}

// ---- Geometry ----

typedef struct {
    vec3s position, normal; // a normal of zero is unlit
    vec2s uv[2];            // from the top left
    float color[4];
} Vertex;

typedef struct {
    int vertex, joint;
    float weight;
} Influence;

typedef struct {
    vec3s *positions, *normals; // added to the vertices; either may be NULL
} Morph;

typedef struct {
    int corners; // of each primitive: 1, 2 or 3
    Vertex *vertices;
    uint32_t *indices;
    Influence *influences;
    Morph *morphs;
    int vertex_count, index_count, influence_count, morph_count;
} Mesh;

typedef struct {
    int node;
    mat4s offset; // from the mesh to the joint
    mat4s posed;  // from the mesh to the world
} Joint;

typedef struct {
    Joint *joints;
    int joint_count;
} Skin;

// At map coordinates, floats are decimetres apart.
typedef struct {
    double raw[3];
} Point;

typedef struct {
    Point translation;
    versors rotation;
    vec3s scale;
    mat3s axes; // the last two as one, with any shear that the file has
} Transform;

typedef struct {
    const char *name;
    int parent; // earlier in the list, or -1
    Transform rest;
    // In the present pose.
    Transform posed;
    mat4s world;
    Point place; // the translation of `world`, unrounded
    const struct Track *weights;
    float weights_time;
} Node;

// One mesh at one node.
typedef struct {
    int node;
    const Mesh *mesh;
    const Material *material;
    Skin skin;             // if it has joints, they and not the node place the mesh
    const float *weights;  // of the morphs, where no track sets them; may be NULL
    const mat4s *instance; // from the mesh to the node; may be NULL
    int id;                // in the id plane, from 1
    int stencil;           // over 0 if it is marked
    bool hidden;
    bool backdrop; // it is not framed and casts no shadow
    bool veil;     // it is see-through, so it has no place in the G-buffer
    bool mirrored; // in the present pose
    bool moved;    // by the last change of pose
    mat4s world;   // from the mesh to the world, in the present pose
    int first_vertex;
} Object;

typedef struct {
    const char *name;
    int node;
    mat4s local;
    float fov_y, ortho_height; // degrees, or world units; one is 0
} SceneCamera;

// ---- Animation ----

typedef enum { TRACK_TRANSLATION, TRACK_ROTATION, TRACK_SCALE, TRACK_WEIGHTS } TrackKind;
typedef enum { BETWEEN_LINEAR, BETWEEN_STEP, BETWEEN_CUBIC } Interpolation;

typedef struct Track {
    int node;
    TrackKind kind;
    Interpolation interpolation;
    int key_count, width;
    float *times;  // seconds
    float *values; // `width` a key; a cubic key has three such: in-tangent, value, out-tangent
} Track;

typedef struct {
    const char *name;
    float duration;
    Track *tracks;
    int track_count;
    bool playing;
} Clip;

// ---- The whole ----

// Angles in degrees: azimuth from +z towards +x, elevation above the horizon.
typedef struct {
    float azimuth, elevation;
} Bearing;

// How a scene looks best; options override it.
typedef struct {
    Bearing camera, sun;
    float fov_y, zoom;
    bool ground;
    float ground_level; // NAN: just under the model
    int ground_id;      // 0: one of its own
    vec3s ground_color, sky_low, sky_high;
} Staging;

// Of all that is framed, in every pose of the playing clips.
typedef struct {
    vec3s low, high, center;
    float radius;
} Bounds;

typedef struct {
    Node *nodes; // the first is the root, which brings a far model to the origin
    Object *objects;
    Material *materials; // the material plane counts them from 1
    Image *images;
    Clip *clips;
    SceneCamera *cameras;
    int node_count, object_count, material_count, image_count, clip_count, camera_count;
    cel_names object_names, material_names;
    Staging staging;
    Bounds bounds;
    const char *model;  // its path, or NULL
    Text warnings;      // a line each
    const char **files; // that it was read from
    int file_count;

    Vertex *posed; // of all objects, in world space
    mat4s *blends; // scratch for skinning
    int vertex_count;
    float posed_time;
    unsigned pose_serial; // changes with `posed`

    Arena memory;
} Scene;

// Zeroed memory that lasts until scene_free; NULL if there is none.
void *scene_alloc(Scene *scene, size_t count, size_t size);
// "" if there is no memory.
const char *scene_string(Scene *scene, const char *string);
// Also needed after a failure to load.
void scene_free(Scene *scene);

// Sets the default staging and makes the root, with room for as many more things as given.
cel_status scene_begin(Scene *scene, int nodes, int objects, int materials, cel_error *error);
// Makes other room for the objects, before the first is added.
cel_status scene_reserve_objects(Scene *scene, size_t count, cel_error *error);
int scene_add_node(Scene *scene, const char *name, int parent, mat4s rest);
// White and matte.
Material *scene_add_material(Scene *scene, const char *name);
void scene_add_file(Scene *scene, const char *path);
void scene_warn(Scene *scene, const char *format, ...) PRINTF_LIKE(2, 3);
// Refuses more vertices or indices than a scene may have.
cel_status scene_check_size(size_t vertices, size_t indices, cel_error *error);
bool scene_has_marks(const Scene *scene);

static inline Object *scene_ground(const Scene *scene) {
    return &scene->objects[scene->object_count - 1];
}

static inline int scene_next_id(const Scene *scene) {
    return scene->object_count ? scene->objects[scene->object_count - 1].id + 1 : 1;
}

static inline int scene_material_number(const Scene *scene, const Material *material) {
    return (int)(material - scene->materials) + 1;
}

Transform transform_of_matrix(mat4s matrix);
// Of a scale, and then a rotation.
mat3s transform_axes(versors rotation, vec3s scale);
mat4s transform_matrix(mat3s axes, vec3s translation);
vec3s bearing_direction(Bearing bearing);
// From sRGB to linear.
vec3s decode_color(vec3s color);
// From 0xRRGGBB in sRGB.
vec3s hex_color(unsigned hex);

#endif
