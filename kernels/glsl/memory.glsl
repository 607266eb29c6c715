// Memory in GLSL. Planes are textures, and a pointer is an index into the one array of its kind.

layout(std430, binding = 0) GLOBAL_ACCESS buffer Global { float global_cells[]; };
#if MARKS
layout(std430, binding = 1) buffer Marks { uint mark_words[]; };
#endif
shared float local_cells[FLOAT_CELLS];
shared int whole_cells[WHOLE_CELLS];

#define float_at(pointer, index) global_cells[(pointer) + (index)]
#define int_at(pointer, index) whole_cells[(pointer) + (index)]
#define word_at(pointer, index) mark_words[(pointer) + (index)]
#define add_to_int(pointer, index, value) atomicAdd(int_at(pointer, index), value)
#define and_word(pointer, index, bits) atomicAnd(word_at(pointer, index), bits)
#define or_word(pointer, index, bits) atomicOr(word_at(pointer, index), bits)
#define gather(pointer, index) float_at(pointer, index)
#define load_lanes(space, type, pointer) space[pointer]
#define store_lanes(space, type, value, pointer) space[pointer] = (value)
#define LOCAL_FLOATS(name, length) const int name = 0
#define LOCAL_INTS(name, length) const int name = 0

// Generated code reaches GLSL's own keywords through these.
#define ARGUMENTS layout(std140, binding = 0) uniform Block { Arguments frame_arguments; }
#define TEXTURE(unit, type) layout(binding = unit) uniform highp type
#define IMAGE(unit, format, type) layout(binding = unit, format) writeonly uniform highp type

// ---- Work-groups ----

#define get_group_id(axis) int(gl_WorkGroupID[axis])
#define get_local_id(axis) int(gl_LocalInvocationID[axis])
#define CLK_LOCAL_MEM_FENCE memoryBarrierShared()
#define CLK_GLOBAL_MEM_FENCE groupMemoryBarrier()
#define wait_for_group(fence) { fence; barrier(); }

// ---- Places, as in kernels/opencl/memory.cl ----

#define Column int
#define IMAGES
#define WITH_IMAGES

struct Place {
    int x, y, width, near_side;
};

#define place_at(x, y, width, near_side) Place(x, y, width, 1)

Place moved(Place at, int dx, int dy, int radius_x, int radius_y) {
    at.x += clamp(dx, -radius_x, radius_x);
    at.y += clamp(dy, -radius_y, radius_y);
    return at;
}

Place within(Place at, int height) {
    return Place(clamp(at.x, 0, at.width - 1), clamp(at.y, 0, height - 1), at.width, 1);
}

// ---- Texels ----

// Where the strip lies in a texture. The pitch is -1 if that starts at the bottom.
struct Rows {
    int top, pitch, left;
};

#define texel_at(rows, at) ivec2(rows.left + at.x, rows.top + rows.pitch * at.y)
#define own_texel(at) ivec2(at.x, at.y)

// ---- Local tiles, with the channels of a cell `apart` ----

#define TILE_FUNCTIONS(read, write, type, cells, channels)                                         \
    type read(int cell, int apart) {                                                               \
        type v;                                                                                    \
        for (int c = 0; c < channels; c++)                                                         \
            v[c] = cells[cell + c * apart];                                                        \
        return v;                                                                                  \
    }                                                                                              \
    void write(int cell, int apart, type v) {                                                      \
        for (int c = 0; c < channels; c++)                                                         \
            cells[cell + c * apart] = v[c];                                                        \
    }
#define read_tile_lane(cell, apart) local_cells[cell]
#define write_tile_lane(cell, apart, v) local_cells[cell] = v
TILE_FUNCTIONS(read_tile_vec2, write_tile_vec2, vec2, local_cells, 2)
TILE_FUNCTIONS(read_tile_vec3, write_tile_vec3, vec3, local_cells, 3)
TILE_FUNCTIONS(read_tile_vec4, write_tile_vec4, vec4, local_cells, 4)
#define read_tile_ilane(cell, apart) whole_cells[cell]
#define write_tile_ilane(cell, apart, v) whole_cells[cell] = v
TILE_FUNCTIONS(read_tile_ivec2, write_tile_ivec2, ivec2, whole_cells, 2)
TILE_FUNCTIONS(read_tile_ivec3, write_tile_ivec3, ivec3, whole_cells, 3)
TILE_FUNCTIONS(read_tile_ivec4, write_tile_ivec4, ivec4, whole_cells, 4)
