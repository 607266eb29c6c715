#include "raster/scenes/pose.h"

enum { SAMPLED_POSES = 24, FAR_RADII = 16 };

// ---- Tracks ----

// Between two keys of a track.
typedef struct {
    int before, after;
    float fraction, seconds;
} Span;

static Span find_span(const Track *track, float time) {
    int before = 0;
    for (int end = track->key_count; end - before > 1;) {
        int middle = (before + end) / 2;
        if (track->times[middle] <= time)
            before = middle;
        else
            end = middle;
    }
    int after = before + (before + 1 < track->key_count);
    float seconds = track->times[after] - track->times[before];
    bool holds = !(seconds > 0) || track->interpolation == BETWEEN_STEP;
    float fraction = holds ? 0 : glm_clamp_zo((time - track->times[before]) / seconds);
    return (Span){before, after, fraction, seconds};
}

// In doubles, for the sake of what moves far from the origin.
static double sample_channel(const Track *track, Span span, int channel) {
    const float *values = track->values + channel;
    ptrdiff_t width = track->width;
    double t = span.fraction;
    double s = 1 - t;
    if (track->interpolation != BETWEEN_CUBIC)
        return s * values[span.before * width] + t * values[span.after * width];
    const float *before = values + 3 * width * span.before;
    const float *after = values + 3 * width * span.after;
    return s * s * ((1 + 2 * t) * before[width] + t * span.seconds * before[2 * width]) +
           t * t * ((1 + 2 * s) * after[width] - s * span.seconds * after[0]);
}

static vec4s sample_vector(const Track *track, Span span) {
    vec4s vector = GLMS_VEC4_ZERO_INIT;
    for (int i = 0; i < track->width; i++)
        vector.raw[i] = (float)sample_channel(track, span, i);
    return vector;
}

static versors sample_quaternion(const Track *track, Span span) {
    vec4s v = sample_vector(track, span);
    return glms_quat_normalize((versors){{v.x, v.y, v.z, v.w}});
}

static versors sample_rotation(const Track *track, Span span) {
    if (track->interpolation != BETWEEN_LINEAR)
        return sample_quaternion(track, span);
    versors from = sample_quaternion(track, (Span){span.before, span.after, 0, 0});
    versors to = sample_quaternion(track, (Span){span.before, span.after, 1, 0});
    if (glms_quat_dot(from, to) < 0) // the short way round
        glm_vec4_negate(to.raw);
    return glms_quat_normalize(glms_quat_slerp(from, to, span.fraction));
}

// A clip's last instant is its own, not the first of the next loop.
static float loop_time(float time, float duration) {
    if (!(duration > 0) || (time >= 0 && time <= duration))
        return time;
    return time - duration * floorf(time / duration);
}

// ---- Nodes ----

static void apply_track(Node *node, const Track *track, float time) {
    if (track->kind == TRACK_WEIGHTS) {
        node->weights = track;
        node->weights_time = time;
        return;
    }
    Transform *posed = &node->posed;
    Span span = find_span(track, time);
    if (track->kind == TRACK_TRANSLATION) {
        for (int axis = 0; axis < 3; axis++)
            posed->translation.raw[axis] = sample_channel(track, span, axis);
        return;
    }
    if (track->kind == TRACK_ROTATION)
        posed->rotation = sample_rotation(track, span);
    else
        posed->scale = glms_vec3(sample_vector(track, span));
    posed->axes = transform_axes(posed->rotation, posed->scale);
}

static void place_node(Node *node, const Node *parent) {
    mat3s above = parent ? glms_mat4_pick3(parent->world) : glms_mat3_identity();
    node->world = transform_matrix(glms_mat3_mul(above, node->posed.axes), GLMS_VEC3_ZERO);
    node->place = parent ? parent->place : (Point){0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            node->place.raw[row] += above.raw[column][row] * node->posed.translation.raw[column];
        node->world.raw[3][row] = (float)node->place.raw[row];
    }
}

static void pose_nodes(Scene *scene, float time) {
    for (int i = 0; i < scene->node_count; i++) {
        scene->nodes[i].posed = scene->nodes[i].rest;
        scene->nodes[i].weights = NULL;
    }
    for (int i = 0; i < scene->clip_count; i++) {
        const Clip *clip = &scene->clips[i];
        for (int t = 0; clip->playing && t < clip->track_count; t++)
            apply_track(&scene->nodes[clip->tracks[t].node], &clip->tracks[t],
                        loop_time(time, clip->duration));
    }
    for (int i = 0; i < scene->node_count; i++) {
        Node *node = &scene->nodes[i];
        place_node(node, node->parent >= 0 ? &scene->nodes[node->parent] : NULL);
    }
}

// ---- Vertices ----

static float morph_weight(const Node *node, const Object *object, int morph) {
    const Track *track = node->weights;
    if (!track || morph >= track->width)
        return object->weights ? object->weights[morph] : 0;
    return (float)sample_channel(track, find_span(track, node->weights_time), morph);
}

static void apply_morphs(const Node *node, const Object *object, Vertex *vertices) {
    const Mesh *mesh = object->mesh;
    for (int m = 0; m < mesh->morph_count; m++) {
        const Morph *morph = &mesh->morphs[m];
        float weight = morph_weight(node, object, m);
        for (int i = 0; weight != 0 && i < mesh->vertex_count; i++) {
            if (morph->positions)
                glm_vec3_muladds(morph->positions[i].raw, weight, vertices[i].position.raw);
            if (morph->normals)
                glm_vec3_muladds(morph->normals[i].raw, weight, vertices[i].normal.raw);
        }
    }
}

// The weighted sum of each vertex's joint matrices. Its last element is the sum of the weights.
static void blend_joints(const Scene *scene, const Mesh *mesh, Skin skin, mat4s *blends) {
    for (Joint *joint = skin.joints; joint < skin.joints + skin.joint_count; joint++)
        joint->posed = glms_mat4_mul(scene->nodes[joint->node].world, joint->offset);
    for (int i = 0; i < mesh->vertex_count; i++)
        blends[i] = glms_mat4_zero();
    for (int i = 0; i < mesh->influence_count; i++) {
        Influence influence = mesh->influences[i];
        for (int column = 0; column < 4; column++)
            glm_vec4_muladds(skin.joints[influence.joint].posed.raw[column], influence.weight,
                             blends[influence.vertex].raw[column]);
    }
}

// Returns whether the matrix mirrors. Normals go by cofactors, which survive a scale of zero.
static bool transform_vertex(mat4s matrix, Vertex *vertex) {
    mat3s axes = glms_mat4_pick3(matrix);
    mat3s cofactors = {.col = {glms_cross(axes.col[1], axes.col[2]),
                               glms_cross(axes.col[2], axes.col[0]),
                               glms_cross(axes.col[0], axes.col[1])}};
    bool mirrors = glms_vec3_dot(axes.col[0], cofactors.col[0]) < 0;
    vec3s normal = glms_normalize(glms_mat3_mulv(cofactors, vertex->normal));
    vertex->normal = mirrors ? glms_vec3_negate(normal) : normal;
    vertex->position = glms_vec3_divs(glms_mat4_mulv3(matrix, vertex->position, 1), matrix.m33);
    return mirrors;
}

static bool is_same_matrix(const mat4s *a, const mat4s *b) {
    bool same = true;
    for (int column = 0; column < 4; column++)
        same &= glms_vec4_eqv(a->col[column], b->col[column]);
    return same;
}

static void pose_object(Scene *scene, Object *object) {
    const Mesh *mesh = object->mesh;
    const Node *node = &scene->nodes[object->node];
    bool has_skin = object->skin.joint_count > 0;
    mat4s world = object->instance ? glms_mat4_mul(node->world, *object->instance) : node->world;
    object->moved = isnan(scene->posed_time) || has_skin || mesh->morph_count > 0 ||
                    !is_same_matrix(&world, &object->world);
    if (!object->moved)
        return;
    object->world = world;
    Vertex *vertices = scene->posed + object->first_vertex;
    for (int i = 0; i < mesh->vertex_count; i++)
        vertices[i] = mesh->vertices[i];
    apply_morphs(node, object, vertices);
    if (has_skin)
        blend_joints(scene, mesh, object->skin, scene->blends);
    int mirrored = 0;
    for (int i = 0; i < mesh->vertex_count; i++) {
        bool skinned = has_skin && scene->blends[i].m33 > 0;
        mirrored += transform_vertex(skinned ? scene->blends[i] : world, &vertices[i]);
    }
    object->mirrored = mirrored > mesh->vertex_count / 2;
}

cel_status pose_allocate(Scene *scene, cel_error *error) {
    int total = 0;
    int most_skinned = 0;
    size_t indices = 0;
    for (int i = 0; i < scene->object_count; i++) {
        const Mesh *mesh = scene->objects[i].mesh;
        indices += (size_t)mesh->index_count;
        TRY(scene_check_size((size_t)total + (size_t)mesh->vertex_count, indices, error));
        scene->objects[i].first_vertex = total;
        total += mesh->vertex_count;
        if (scene->objects[i].skin.joint_count > 0 && mesh->vertex_count > most_skinned)
            most_skinned = mesh->vertex_count;
    }
    scene->vertex_count = total;
    scene->posed = scene_alloc(scene, (size_t)total, sizeof(Vertex));
    scene->blends = scene_alloc(scene, (size_t)most_skinned, sizeof(mat4s));
    pose_forget(scene);
    return scene->posed && scene->blends ? CEL_OK : FAIL_MEMORY(error);
}

void pose_forget(Scene *scene) {
    scene->posed_time = NAN;
}

float pose_duration(const Scene *scene) {
    float duration = 0;
    for (int i = 0; i < scene->clip_count; i++)
        if (scene->clips[i].playing)
            duration = fmaxf(duration, scene->clips[i].duration);
    return duration;
}

void pose_scene(Scene *scene, float time) {
    time = pose_duration(scene) > 0 ? time : 0;
    if (time == scene->posed_time)
        return;
    pose_nodes(scene, time);
    for (int i = 0; i < scene->object_count; i++)
        if (!scene->objects[i].hidden)
            pose_object(scene, &scene->objects[i]);
    scene->posed_time = time;
    scene->pose_serial++;
}

// ---- Extent ----

void pose_visit(Scene *scene, void (*visit)(void *user, vec3s position), void *user) {
    float duration = pose_duration(scene);
    for (int first = duration > 0 ? SAMPLED_POSES : 0, pose = first; pose >= 0; pose--) {
        pose_scene(scene, duration * (float)pose / SAMPLED_POSES);
        for (int o = 0; o < scene->object_count; o++) {
            const Object *object = &scene->objects[o];
            bool is_new = !object->hidden && !object->backdrop && (pose == first || object->moved);
            int count = is_new ? object->mesh->vertex_count : 0;
            for (int i = 0; i < count; i++) {
                vec3s position = scene->posed[object->first_vertex + i].position;
                if (glms_vec3_isvalid(position))
                    visit(user, position);
            }
        }
    }
}

static void grow_box(void *user, vec3s position) {
    Bounds *bounds = user;
    bounds->low = glms_vec3_minv(bounds->low, position);
    bounds->high = glms_vec3_maxv(bounds->high, position);
}

static Bounds find_bounds(Scene *scene) {
    Bounds bounds = {.low = glms_vec3_broadcast(INFINITY), .high = glms_vec3_broadcast(-INFINITY)};
    pose_forget(scene);
    pose_visit(scene, grow_box, &bounds);
    bounds.center = glms_vec3_center(bounds.low, bounds.high);
    bounds.radius = glms_vec3_distance(bounds.low, bounds.high) / 2;
    return bounds;
}

static bool is_far(Bounds bounds) {
    return glms_vec3_norm(bounds.center) > FAR_RADII * bounds.radius;
}

bool pose_measure(Scene *scene, bool bring_near) {
    Bounds bounds = find_bounds(scene);
    // The first move may miss by the rounding of the far centre.
    for (int move = 0; bring_near && move < 2 && is_far(bounds); move++) {
        for (int axis = 0; axis < 3; axis++)
            scene->nodes[0].rest.translation.raw[axis] -= bounds.center.raw[axis];
        bounds = find_bounds(scene);
    }
    scene->bounds = bounds;
    return isfinite(bounds.radius) && bounds.radius > 0;
}
