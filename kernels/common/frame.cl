// What stored values mean, the camera, and the tables behind parameters.

// As cel_depth_encoding and cel_normal_encoding.
enum { DEPTH_LINEAR, DEPTH_RADIAL, DEPTH_GL, DEPTH_REVERSED, DEPTH_LOG };
enum { NORMAL_SIGNED = 1, NORMAL_UNSIGNED, NORMAL_OCTAHEDRAL, NORMAL_OCTAHEDRAL_UNSIGNED };

// As View in host/library/generate/arguments.h. Rows are counted from the top of the strip in
// memory.
typedef struct {
    int width, height;      // of the strip: the whole frame unless it is too large for the device
    int top, full_height;   // the strip's place in the frame
    int first_row, end_row; // the rows to write to the output
    int window_x, window_y; // the frame's place in the picture
    int picture_width, picture_height;
    float pixel_scale;
    float pixel_size; // in world units: at depth 1, or anywhere if ORTHOGRAPHIC
    float depth_scale, depth_bias;
    float axis_x, axis_y; // the pixel that the view's axis goes through
    float ray_dx, ray_dy; // how a ray changes from one pixel to the next
    // The rows of the matrix from the normals' space to view space.
    float right_x, right_y, right_z, up_x, up_y, up_z, back_x, back_y, back_z;
    float origin_depth, origin_distance; // of the point that positions count from
    int number;
} View;

// The ray through a pixel in view space, with z = -1.
INLINE vec3 view_ray(const View *view, lane x, lane y) {
    if (ORTHOGRAPHIC)
        return make3(0.0f, 0.0f, -1.0f);
    return make3((x - view->axis_x) * view->ray_dx, (y - view->axis_y) * view->ray_dy, -1.0f);
}

INLINE vec3 into_view(const View *view, vec3 v) {
    return make3(dot3(make3(view->right_x, view->right_y, view->right_z), v),
                 dot3(make3(view->up_x, view->up_y, view->up_z), v),
                 dot3(make3(view->back_x, view->back_y, view->back_z), v));
}

INLINE vec3 out_of_view(const View *view, vec3 v) {
    vec3 sum = scale(make3(view->right_x, view->right_y, view->right_z), v.x);
    sum = add_scaled(sum, make3(view->up_x, view->up_y, view->up_z), v.y);
    return add_scaled(sum, make3(view->back_x, view->back_y, view->back_z), v.z);
}

INLINE lane pixel_width(const View *view, lane depth) {
    return ORTHOGRAPHIC ? every_lane(view->pixel_size) : depth * view->pixel_size;
}

INLINE lane pixels_wide(const View *view, vec3 width, lane depth) {
    float percent = 0.01f * to_float(view->picture_height);
    lane on_screen = greater(width.x * view->pixel_scale, width.y * percent);
    if (none(width.z > 0.0f))
        return lesser(on_screen, MAX_LINE_WIDTH);
    lane in_world = width.z / pixel_width(view, depth);
    return lesser(greater(in_world, on_screen), MAX_LINE_WIDTH);
}

// ---- From stored values to what stages see. Only float formats can be `wild`. ----

INLINE lane clean_color(lane value, bool wild) {
    return wild ? limit(value, 0.0f, 65504.0f) : value;
}

INLINE lane clean_value(lane value, bool wild) {
    return wild ? pick(magnitude(value) < 1e18f, value, 0.0f) : value;
}

// A float that holds no whole number, such as a hash, is known by its bits. A pixel filter leaves
// a small number wrong in its last digits, which do not count.
INLINE ilane whole_of(lane value) {
    mask small = value > 0.5f && value < 8192.0f;
    lane slack = pick(small, 2e-5f * value, 0.0f);
    ilane whole = to_ilane(pick(value > -2e9f && value < 2e9f, value + slack, 0.0f));
    lane error = value - to_lane(whole);
    return error >= -slack && error <= slack ? whole : as_ilane(value);
}

INLINE lane to_signed(lane value) {
    REGROUP
    lane doubled = value * 2.0f;
    return doubled - 1.0f;
}

INLINE vec3 clean_normal(vec4 stored, bool wild) {
    vec3 n = make3(stored.x, stored.y, stored.z);
    if (NORMAL_ENCODING == NORMAL_UNSIGNED || NORMAL_ENCODING == NORMAL_OCTAHEDRAL_UNSIGNED)
        n = make3(to_signed(n.x), to_signed(n.y), to_signed(n.z));
    n = make3(clean_value(n.x, wild), clean_value(n.y, wild), clean_value(n.z, wild));
    if (NORMAL_ENCODING < NORMAL_OCTAHEDRAL)
        return n;
    lane z = 1.0f - magnitude(n.x) - magnitude(n.y), fold = sat(-z);
    return unit(make3(n.x + pick(n.x < 0.0f, fold, -fold), n.y + pick(n.y < 0.0f, fold, -fold), z));
}

INLINE lane clean_depth(const View *view, Place at, lane stored, bool normalized) {
    if (DEPTH_ENCODING == DEPTH_GL || DEPTH_ENCODING == DEPTH_REVERSED) {
        lane nearness = DEPTH_ENCODING == DEPTH_GL ? 1.0f - stored : stored;
        lane affine = lesser(nearness, 1.0f) * view->depth_scale + view->depth_bias;
        return pick(nearness > 0.0f, limit(ORTHOGRAPHIC ? affine : 1.0f / affine, 1e-20f, SKY),
                    SKY);
    }
    mask surface = stored > 0.0f;
    if (normalized || DEPTH_ENCODING == DEPTH_LOG)
        surface = surface && stored < 1.0f;
    else
        surface = surface && stored < 1e9f && stored != 65504.0f;
    lane depth = DEPTH_ENCODING == DEPTH_LOG ? two_to(stored * view->depth_scale) - 1.0f
                 : normalized                ? stored * view->depth_scale
                                             : stored;
    if (DEPTH_ENCODING == DEPTH_RADIAL) {
        lane x = limit(to_lane(to_int(at.x) + LANE_NUMBERS), 0.0f, to_float(view->width - 1));
        vec3 ray = view_ray(view, x, to_float(view->top + at.y));
        depth /= root(dot3(ray, ray));
    }
    return pick(surface, depth, SKY);
}

// From the distance that one code of the depth plane stands for to that of the next.
INLINE lane depth_code_size(const View *view, lane depth) {
    const int kind = DEPTH_COMPONENT;
    float fixed = kind == UNORM8 || kind == SRGB8 ? 1.0f / 255.0f
                  : kind == UNORM16               ? 1.0f / 65535.0f
                  : kind == DEPTH24               ? 1.0f / 16777215.0f
                                                  : 0.0f;
    float floating = kind == HALF ? 1.0f / 1024.0f : kind == FLOAT ? 1.0f / 8388608.0f : 0.0f;
    float range = view->depth_scale < 0.0f ? -view->depth_scale : view->depth_scale;
    if (DEPTH_FROM_POSITION)
        return floating * (depth + view->origin_distance);
    if (DEPTH_ENCODING == DEPTH_LOG)
        return 0.693147f * (depth + 1.0f) * (fixed * range + floating * log_two(depth + 1.0f));
    if (DEPTH_ENCODING < DEPTH_GL)
        return fixed + floating > 0.0f ? fixed * range + floating * depth : every_lane(1.0f);
    // GL's floats are near 1, where they are half as far apart as above it.
    lane affine = ORTHOGRAPHIC ? depth : 1.0f / depth;
    lane stored = DEPTH_ENCODING == DEPTH_GL ? every_lane(0.5f * range) : affine - view->depth_bias;
    lane size = fixed * range + floating * magnitude(stored);
    return ORTHOGRAPHIC ? size : size * depth * depth;
}

// Nothing was drawn where the position is still zero.
INLINE lane depth_of_position(const View *view, vec4 stored) {
    vec3 p = make3(stored.x, stored.y, stored.z);
    lane depth = view->origin_depth - into_view(view, p).z;
    return pick(dot3(p, p) > 0.0f && depth > 0.0f && depth < 1e9f, depth, SKY);
}

// ---- Planes that are not colours, made viewable ----

INLINE vec3 viewable_depth(lane depth) {
    return grey(square(4.0f / (4.0f + root(depth) + 0.25f * depth)));
}

INLINE vec3 viewable_index(lane index) {
    vec3 turns = scale(make3(0.618034f, 0.414214f, 0.267949f), limit(index, 0.0f, 1e6f));
    return sub(turns, make3(round_down(turns.x), round_down(turns.y), round_down(turns.z)));
}

// ---- Tables, as host/library/generate/tables.c lays them out ----

INLINE vec3 gather3(__global const float *table, ilane index) {
    return make3(gather(table, index), gather(table + 1, index), gather(table + 2, index));
}

// The number of rows, then rows of `stride` values, NaN where nothing is overridden. The last row
// stands for every other index.
INLINE lane overridden(lane value, __global const float *table, lane index, int stride, int at) {
    lane last = float_at(table, 0) - 1.0f;
    ilane row = to_ilane(pick(index >= 0.0f, lesser(index + 0.5f, last), last));
    lane own = gather(table + 1 + at, row * stride);
    // By its bits, as a shader compiler may assume that there are no NaNs.
    return pick((as_ilane(own) & 0x7fffffff) > 0x7f800000, value, own);
}

// The same table, with a row for each plane that the parameter follows.
INLINE lane painted(lane value, __global const float *table, lane amount, int at) {
    return lerp(value, float_at(table, 1 + at), sat(amount));
}

INLINE vec3 color_at(__global const float *table) {
    return make3(float_at(table, 0), float_at(table, 1), float_at(table, 2));
}

// The number of texels and of runs, then for each run its first texel and its colour. A ramp with
// few runs is selected from; any other has one run for each texel, and is gathered from.
INLINE vec3 look_up_ramp(__global const float *table, lane x) {
    lane texel = lesser(sat(x) * float_at(table, 0), float_at(table, 0) - 1.0f);
    int runs = to_int(float_at(table, 1));
    if (runs > MAX_SELECTED_RUNS)
        return gather3(table + 3, to_ilane(texel) * 4);
    vec3 color = color_at(table + 3);
    for (__global const float *run = table + 6; run < table + 2 + 4 * runs; run += 4)
        color = pick3(texel >= float_at(run, 0), color_at(run + 1), color);
    return color;
}

// The width and the height, then the texels from the top row down.
INLINE vec3 look_up_texture(__global const float *table, lane u, lane v) {
    float columns = float_at(table, 0), lines = float_at(table, 1);
    lane x = limit(u * columns - 0.5f, 0.0f, columns - 1.0f);
    lane y = limit(v * lines - 0.5f, 0.0f, lines - 1.0f);
    int width = to_int(columns), height = to_int(lines);
    ilane left = to_ilane(x), right = min(left + 1, width - 1), top = to_ilane(y);
    vec3 rows[2];
    UNROLL for (int i = 0; i < 2; i++) {
        ilane row = min(top + i, height - 1) * width;
        rows[i] = lerp3(gather3(table + 2, (row + left) * 3), gather3(table + 2, (row + right) * 3),
                        x - to_lane(left));
    }
    return lerp3(rows[0], rows[1], y - to_lane(top));
}

// ---- What a stage's code can say, besides its planes. `at` is its PIXEL. ----

#define has(plane) HAS_##plane
// Bits that are set in each lane where a plane may differ at an offset from here. It costs next to
// nothing, as it does not decode, and is there to skip work.
#define changes(plane, dx, dy) CHANGES_##plane(dx, dy)
#define param(name) PARAM_##name(0)
#define item(name, i) PARAM_##name(i)
#define count(name) COUNT_##name
#define setting(name) SETTING_##name
#define chosen(name, choice) (SETTING_##name == CHOICE_##name##_##choice)
#define ramp(name, x) look_up_ramp(TABLE_##name, x)
#define texture(name, u, v) look_up_texture(TABLE_##name, u, v)

#define is_set(name) (SETTING_##name != 0)
#define palette(name, number) PALETTE_##name(palette_entry(number, COUNT_##name))
#define from_palette(color, name, number)                                                          \
    (color = PALETTE_##name(palette_entry(number, COUNT_##name)))
#define nearby(plane, dx, dy) NEARBY_##plane(dx, dy)

// To the nearest pixel, whatever the float.
INLINE ilane whole_offset(lane offset) {
    return to_ilane(round_down(limit(offset, -128.0f, 128.0f) + 0.5f));
}

#define VIEW (&at->frame->arguments.view)
#define X_IN_FRAME to_lane(to_int(at->place.x) + LANE_NUMBERS)
#define Y_IN_FRAME every_lane(VIEW->top + at->place.y)
#define pixel_x() to_lane(to_int(at->place.x) + VIEW->window_x + LANE_NUMBERS)
#define pixel_y() every_lane(VIEW->top + VIEW->window_y + at->place.y)
// How far a read at an offset really goes, given that it stops at the frame's sides.
#define inside_x(dx)                                                                               \
    (at->place.near_side != 0                                                                      \
         ? limit(X_IN_FRAME + every_lane(dx), 0.0f, to_float(VIEW->width - 1)) - X_IN_FRAME        \
         : every_lane(dx))
#define inside_y(dy) every_lane(clamp_int(at->place.y + (dy), 0, VIEW->height - 1) - at->place.y)
#define frame_number() (VIEW->number)
#define frame_width() to_float(VIEW->picture_width)
#define frame_height() to_float(VIEW->picture_height)
#define pixel_size(depth) pixel_width(VIEW, depth)
#define depth_step(depth) depth_code_size(VIEW, depth)
#define width_at(width, depth) pixels_wide(VIEW, width, depth)
#define to_view(v) into_view(VIEW, v)
#define from_view(v) out_of_view(VIEW, v)
#define to_eye() from_view(unit(scale(view_ray(VIEW, X_IN_FRAME, Y_IN_FRAME), -1.0f)))
