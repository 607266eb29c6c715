// A camera moves the scene rigidly. So the right lens is the one that unprojects pixels to points
// as far apart as their world positions are, and the rotation then follows from their directions.
// No error is squared: filtered silhouettes give wild samples.
#include "files/gbuffers/camera_fit.h"

#include "files/gbuffers/rotation_fit.h"
#include "files/images/pixels.h"

#include <math.h>

enum { SAMPLES = 192, GRID_COLUMNS = 64, GRID_ROWS = 32 };

typedef enum { LENS_PERSPECTIVE, LENS_ORTHOGRAPHIC, LENS_RADIAL, LENS_KINDS } LensKind;

typedef struct {
    LensKind kind;
    float scale;    // half the picture's height: at distance 1, or in world units
    float shift[2]; // in halves of the picture's height, as is a sample's place
    float error;
} Lens;

typedef struct {
    int x, y;
    vec2 place;  // right and up from the middle of the picture
    float depth; // 0 for sky
    vec3 world;
} Sample;

typedef struct {
    const cel_frame *frame;
    const ShotFacts *shot;
    Sample items[GRID_COLUMNS * GRID_ROWS];
    int count;
} Samples;

static float width_over_height(const ShotFacts *shot) {
    return (float)shot->display.width * shot->pixel_aspect / (float)shot->display.height;
}

// In halves of the height.
static float longer_side(const ShotFacts *shot) {
    return 2 * fmaxf(width_over_height(shot), 1);
}

static Sample pixel_at(const ShotFacts *shot, int x, int y) {
    float right = (float)(2 * (shot->data.x + x) + 1 - shot->display.width) * shot->pixel_aspect;
    float up = (float)(shot->display.height - 2 * (shot->data.y + y) - 1);
    float height = (float)shot->display.height;
    return (Sample){x, y, {right / height, up / height}, .depth = 1};
}

static Sample sample_at(const Samples *samples, const cel_plane *vectors, int row_step, int x,
                        int y) {
    const cel_frame *frame = samples->frame;
    Sample sample = pixel_at(samples->shot, x, y);
    sample.depth = pixel_value(&frame->depth, frame->width, frame->height, x, y, 0);
    if (format_is_unorm(frame->depth.format))
        sample.depth = sample.depth < 1 ? sample.depth * frame->camera.far_plane : 0;
    for (int c = 0; c < 3; c++)
        sample.world[c] = pixel_value(
            vectors, frame->width, (frame->height + row_step - 1) / row_step, x, y / row_step, c);
    bool surface = sample.depth > 0 && sample.depth < 1e9F && sample.depth != 65504;
    if (!surface || !isfinite(glm_vec3_norm2(sample.world)))
        sample.depth = 0;
    return sample;
}

// Up to SAMPLES points on surfaces, spread over the frame.
static void gather_samples(Samples *samples, const cel_plane *vectors, int row_step) {
    const cel_frame *frame = samples->frame;
    int step_x = frame->width / GRID_COLUMNS + 1;
    int step_y = (frame->height / GRID_ROWS / row_step + 1) * row_step;
    int count = 0;
    for (int y = 0; y < frame->height; y += step_y)
        for (int x = step_x / 2; x < frame->width; x += step_x)
            if ((samples->items[count] = sample_at(samples, vectors, row_step, x, y)).depth > 0 &&
                count + 1 < COUNT_OF(samples->items))
                count++;
    samples->count = count < SAMPLES ? count : SAMPLES;
    for (int i = 0; i < samples->count; i++)
        samples->items[i] = samples->items[i * count / samples->count];
}

static inline void unproject(Lens lens, const Sample *sample, vec3 point) {
    point[0] = (sample->place[0] + lens.shift[0]) * lens.scale;
    point[1] = (sample->place[1] + lens.shift[1]) * lens.scale;
    point[2] = lens.kind == LENS_ORTHOGRAPHIC ? -sample->depth : -1;
    if (lens.kind == LENS_RADIAL)
        glm_vec3_normalize(point);
    if (lens.kind != LENS_ORTHOGRAPHIC)
        glm_vec3_scale(point, sample->depth, point);
}

static Lens lens_of(const cel_camera *camera, const ShotFacts *shot) {
    if (camera->ortho_width > 0)
        return (Lens){LENS_ORTHOGRAPHIC,
                      .scale = camera->ortho_width / 2 / width_over_height(shot)};
    return (Lens){
        camera->depth_encoding == CEL_DEPTH_RADIAL ? LENS_RADIAL : LENS_PERSPECTIVE,
        tanf(glm_rad(camera->fov_y) / 2),
        .shift = {shot->shift[0] * longer_side(shot), shot->shift[1] * longer_side(shot)}};
}

void camera_ray(const cel_camera *camera, const ShotFacts *shot, int x, int y, float ray[3]) {
    Lens lens = lens_of(camera, shot);
    lens.kind = LENS_PERSPECTIVE;
    Sample pixel = pixel_at(shot, x, y);
    unproject(lens, &pixel, ray);
}

void camera_finish(cel_camera *camera, const ShotFacts *shot) {
    Lens lens = lens_of(camera, shot);
    bool plain = shot->pixel_aspect == 1 && lens.shift[0] == 0 && lens.shift[1] == 0;
    if (plain || lens.scale == 0)
        return;
    // Only window depth minds the near and far planes, and the matrix then has to hold them.
    bool window =
        camera->depth_encoding == CEL_DEPTH_GL || camera->depth_encoding == CEL_DEPTH_REVERSED;
    float near = window ? camera->near_plane : 1, far = window ? camera->far_plane : 2;
    if (near <= 0 || far <= near)
        return; // the engine asks for them
    float aspect = width_over_height(shot), nearness = near / far;
    mat4 clip = {{1 / (lens.scale * aspect)}, {0, 1 / lens.scale}};
    if (lens.kind == LENS_ORTHOGRAPHIC) {
        clip[2][2] = -1 / (far - near);
        glm_vec4_copy((vec4){0, 0, -near / (far - near), 1}, clip[3]);
    } else {
        glm_vec4_copy((vec4){lens.shift[0] / aspect, lens.shift[1], -1 / (1 - nearness), -1},
                      clip[2]);
        clip[3][2] = -near / (1 - nearness);
    }
    for (int column = 2; camera->depth_encoding == CEL_DEPTH_REVERSED && column < 4; column++)
        clip[column][2] = clip[column][3] - clip[column][2];
    memcpy(camera->clip, clip, sizeof clip);
    camera->clip_zero_to_one = true;
    camera->projection = CEL_PROJECTION_UNKNOWN;
    camera->fov_y = camera->ortho_width = 0;
    if (window)
        camera->near_plane = camera->far_plane = 0;
}

// The line from a sample to another one far off, in both spaces.
static DirectionPair chord(Samples *samples, Lens lens, int index) {
    Sample *a = &samples->items[index];
    Sample *b = &samples->items[(index + 1 + (index * 89) % (samples->count - 1)) % samples->count];
    DirectionPair pair;
    vec3 other;
    unproject(lens, a, pair.view);
    unproject(lens, b, other);
    glm_vec3_sub(pair.view, other, pair.view);
    glm_vec3_sub(a->world, b->world, pair.world);
    return pair;
}

// How much longer it looks than it is, from -1 to 1.
static float chord_excess(Samples *samples, Lens lens, int index) {
    DirectionPair pair = chord(samples, lens, index);
    float seen = glm_vec3_norm(pair.view), actual = glm_vec3_norm(pair.world);
    return (seen - actual) / (seen + actual + 1e-30F);
}

static float chord_error(Samples *samples, Lens lens, int index) {
    return fabsf(chord_excess(samples, lens, index));
}

// A geometric mean, which the wild third of a filtered frame's chords hardly moves.
static float typical_error(Samples *samples, Lens lens) {
    const float noise = 3e-4F;
    double sum = 0, product = 1;
    for (int i = 0; i < samples->count; i++) {
        product *= 1 + chord_error(samples, lens, i) / noise;
        if (product > 1e300) { // logarithms are slow, so there are as few as can be
            sum += log(product);
            product = 1;
        }
    }
    return noise * (float)expm1((sum + log(product)) / samples->count);
}

// Scans the logarithm of the scale, closing in on the best value.
static Lens fit_scale(Samples *samples, LensKind kind) {
    enum { ROUNDS = 8, HALF_STEPS = 6 };
    Lens best = {kind, kind == LENS_ORTHOGRAPHIC ? 1 : 0.2F, .error = INFINITY};
    if (kind != LENS_ORTHOGRAPHIC)
        for (int axis = 0; axis < 2; axis++)
            best.shift[axis] = samples->shot->shift[axis] * longer_side(samples->shot);
    float step = kind == LENS_ORTHOGRAPHIC ? 2.5F : 0.8F;
    for (int round = 0; round < ROUNDS; round++) {
        Lens centre = best;
        for (int i = -HALF_STEPS; i <= HALF_STEPS; i++) {
            Lens lens = centre;
            lens.scale *= expf((float)i * step);
            if ((lens.error = typical_error(samples, lens)) < best.error)
                best = lens;
        }
        step /= HALF_STEPS - 1;
    }
    return best;
}

// By the logarithm of the scale, and the shift.
static Lens moved(Lens lens, const vec3 step) {
    return (Lens){lens.kind, lens.scale * expf(step[0]),
                  .shift = {lens.shift[0] + step[1], lens.shift[1] + step[2]}};
}

// Reweighted Gauss-Newton steps on the scale and the shift together.
static Lens fit_shift(Samples *samples, Lens lens) {
    enum { STEPS = 30 };
    const float nudge = 1e-3F, longest = 0.5F;
    for (int round = 0; round < STEPS; round++) {
        mat3 curvature = GLM_MAT3_IDENTITY_INIT; // holds still what the samples leave open
        vec3 step = {0};
        for (int i = 0; i < samples->count; i++) {
            float excess = chord_excess(samples, lens, i), weight = 1 / (fabsf(excess) + 1e-4F);
            vec3 slope;
            for (int axis = 0; axis < 3; axis++) {
                vec3 along = {0};
                along[axis] = nudge;
                slope[axis] = (chord_excess(samples, moved(lens, along), i) - excess) / nudge;
            }
            for (int axis = 0; axis < 3; axis++)
                glm_vec3_muladds(slope, weight * slope[axis], curvature[axis]);
            glm_vec3_muladds(slope, -weight * excess, step);
        }
        glm_mat3_inv(curvature, curvature);
        glm_mat3_mulv(curvature, step, step);
        glm_vec3_scale(step, fminf(1, longest / glm_vec3_norm(step)), step);
        lens = moved(lens, step);
        if (glm_vec3_norm(step) < 2e-5F)
            break;
    }
    lens.error = typical_error(samples, lens);
    return lens;
}

// A wall that faces the camera fits any lens, so a rarer one has to be clearly better.
static Lens fit_lens(Samples *samples) {
    const float exact = 1e-4F;
    Lens centred[LENS_KINDS], best = {.error = INFINITY};
    for (int kind = 0; kind < LENS_KINDS; kind++) {
        centred[kind] = fit_scale(samples, (LensKind)kind);
        if (centred[kind].error < 0.7F * best.error)
            best = centred[kind];
        if (best.error <= exact)
            return best;
    }
    for (int kind = 0; kind < LENS_KINDS && best.error > exact; kind++) {
        Lens shifted = kind == LENS_ORTHOGRAPHIC ? best : fit_shift(samples, centred[kind]);
        if (shifted.error < 0.4F * best.error)
            best = shifted;
    }
    return best;
}

static void set_view(cel_camera *camera, mat3 rotation, const vec3 translation) {
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            camera->view[column * 4 + row] = row == 3      ? (float)(column == 3)
                                             : column == 3 ? translation[row]
                                                           : rotation[column][row];
}

// Anchors the rotation at the sample that agrees best with its partner.
static void place_camera(Samples *samples, Lens lens, mat3 rotation, cel_camera *camera) {
    int best = 0;
    for (int i = 1; i < samples->count; i++)
        if (chord_error(samples, lens, i) < chord_error(samples, lens, best))
            best = i;
    vec3 seen, turned;
    unproject(lens, &samples->items[best], seen);
    glm_mat3_mulv(rotation, samples->items[best].world, turned);
    glm_vec3_sub(seen, turned, seen);
    set_view(camera, rotation, seen);
}

bool camera_from_positions(cel_frame *frame, ShotFacts *shot, const cel_plane *position,
                           int row_step) {
    cel_camera *camera = &frame->camera;
    Samples samples = {.frame = frame, .shot = shot};
    gather_samples(&samples, position, row_step);
    if (samples.count < 8)
        return false;
    Lens lens = fit_lens(&samples);
    DirectionPair pairs[SAMPLES];
    int count = 0;
    for (int i = 0; i < samples.count; i++)
        if (chord_error(&samples, lens, i) < 0.004F)
            pairs[count++] = chord(&samples, lens, i);
    mat3 rotation;
    if (count * 2 < samples.count || !rotation_fit(pairs, count, 0.02F, rotation))
        return false;
    bool orthographic = lens.kind == LENS_ORTHOGRAPHIC;
    camera->projection = orthographic ? CEL_ORTHOGRAPHIC : CEL_PERSPECTIVE;
    camera->fov_y = orthographic ? 0 : glm_deg(2 * atanf(lens.scale));
    camera->ortho_width = orthographic ? 2 * lens.scale * width_over_height(shot) : 0;
    glm_vec2_divs(lens.shift, longer_side(shot), shot->shift);
    camera->depth_encoding = lens.kind == LENS_RADIAL ? CEL_DEPTH_RADIAL : CEL_DEPTH_LINEAR;
    place_camera(&samples, lens, rotation, camera);
    return true;
}

// The sample's normal beside the one that the depth around it gives; false where it is not smooth.
static bool slope_pair(const Samples *samples, Lens lens, Sample *centre, DirectionPair *pair) {
    const cel_frame *frame = samples->frame;
    static const int offsets[4][2] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    int reach = frame->height / 64 + 1; // wide, since depth may have only half precision
    vec3 points[4];
    for (int i = 0; i < 4; i++) {
        int x = centre->x + offsets[i][0] * reach, y = centre->y + offsets[i][1] * reach;
        if (x < 0 || y < 0 || x >= frame->width || y >= frame->height)
            return false;
        Sample near = sample_at(samples, &frame->normal, 1, x, y);
        if (near.depth == 0 || glm_vec3_dot(near.world, centre->world) < 0.85F)
            return false;
        unproject(lens, &near, points[i]);
    }
    glm_vec3_sub(points[0], points[1], points[0]);
    glm_vec3_sub(points[2], points[3], points[2]);
    glm_vec3_cross(points[0], points[2], pair->view);
    glm_vec3_copy(centre->world, pair->world);
    return true;
}

bool camera_from_normals(cel_frame *frame, const ShotFacts *shot) {
    cel_camera *camera = &frame->camera;
    Samples samples = {.frame = frame, .shot = shot};
    gather_samples(&samples, &frame->normal, 1);
    DirectionPair pairs[SAMPLES];
    int count = 0;
    for (int i = 0; i < samples.count; i++)
        count += slope_pair(&samples, lens_of(camera, shot), &samples.items[i], &pairs[count]);
    mat3 rotation;
    if (count < 8 || !rotation_fit(pairs, count, 0.15F, rotation))
        return false;
    set_view(camera, rotation, GLM_VEC3_ZERO);
    return true;
}
