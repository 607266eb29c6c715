// celfuse turns a G-buffer into a cel-shaded picture with fused OpenCL kernels.
//
// Errors: a function that can fail returns a cel_status and, if `error` is not NULL, fills it with
// one line that names the cause. The library never prints, exits or aborts.
// Threads: there is no global state. A context and its pipelines, or a style, belong to one thread
// at a time; separate ones work on separate threads.
// Ownership: descriptions and strings are copied or used before the call returns. Destroy functions
// accept a NULL handle, and null the one they are given.
#ifndef CELFUSE_CELFUSE_H
#define CELFUSE_CELFUSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CEL_BUILDING_SHARED)
#define CEL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CEL_API __attribute__((visibility("default")))
#else
#define CEL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define CEL_VERSION "0.2.0"
#define CEL_MAX_SIZE 32768        // of a frame's width and of its height, in pixels
#define CEL_MAX_OVERRIDE_ID 65535 // the largest object id or material that a style can single out

// ---- Errors ----

typedef enum cel_status {
    CEL_OK = 0,
    CEL_ERROR_ARGUMENT,       // a value, or a description of a frame, that makes no sense
    CEL_ERROR_STYLE,          // a style, a parameter or a stage declaration
    CEL_ERROR_SCHEDULE,       // a schedule that cannot be read, or is illegal here
    CEL_ERROR_MISSING_PLANE,  // the style cannot do without a plane that the frame lacks
    CEL_ERROR_MISSING_CAMERA, // the style or the depth encoding needs more of the camera
    CEL_ERROR_LIMIT,
    CEL_ERROR_FILE,
    CEL_ERROR_NO_DEVICE,
    CEL_ERROR_COMPILE, // a stage does not compile; the message gives its file and line
    CEL_ERROR_OPENCL,
    CEL_ERROR_GL,
    CEL_ERROR_MEMORY,
} cel_status;

typedef struct cel_error {
    cel_status status;
    char message[1024];
} cel_error;

// Frees text that a function of this library returned through a `char **`.
CEL_API void cel_free(char *text);

// ---- Planes ----

typedef enum cel_component {
    CEL_UNORM8 = 1,
    CEL_SRGB8, // a fourth channel is linear
    CEL_SNORM8,
    CEL_UINT8,
    CEL_UNORM16,
    CEL_SNORM16,
    CEL_UINT16,
    CEL_HALF,
    CEL_UINT32,
    CEL_FLOAT,
    CEL_PACKED_RGB10A2,  // red in the low bits of a 32-bit word
    CEL_PACKED_RG11B10F, // red in the low bits of a 32-bit word
    CEL_PACKED_DEPTH24,  // the high 24 bits of a 32-bit word
} cel_component;

// Any component type that is not packed goes with 1 to 4 channels. Common formats have names.
typedef uint32_t cel_format;
#define CEL_FORMAT(component, channels) ((cel_format)(component)*16U + (cel_format)(channels))
#define CEL_FORMAT_COMPONENT(format) ((cel_component)((format) / 16U))
#define CEL_FORMAT_CHANNELS(format) ((int)((format) % 16U))

#define CEL_R8 CEL_FORMAT(CEL_UNORM8, 1)
#define CEL_R8UI CEL_FORMAT(CEL_UINT8, 1)
#define CEL_R16UI CEL_FORMAT(CEL_UINT16, 1)
#define CEL_R32UI CEL_FORMAT(CEL_UINT32, 1)
#define CEL_R32F CEL_FORMAT(CEL_FLOAT, 1)
#define CEL_RGB32F CEL_FORMAT(CEL_FLOAT, 3)
#define CEL_RGBA8 CEL_FORMAT(CEL_UNORM8, 4)
#define CEL_RGBA16F CEL_FORMAT(CEL_HALF, 4)
#define CEL_RGBA32F CEL_FORMAT(CEL_FLOAT, 4)
#define CEL_SRGB8_A8 CEL_FORMAT(CEL_SRGB8, 4)
#define CEL_RGB10_A2 CEL_FORMAT(CEL_PACKED_RGB10A2, 4)
#define CEL_R11F_G11F_B10F CEL_FORMAT(CEL_PACKED_RG11B10F, 3)
#define CEL_DEPTH24 CEL_FORMAT(CEL_PACKED_DEPTH24, 1)

// The bytes of all channels of one pixel, or 0 if `format` is not a format.
CEL_API size_t cel_format_size(cel_format format);

typedef enum cel_memory {
    CEL_MEMORY_NONE = 0, // the plane is absent
    CEL_MEMORY_HOST,
    CEL_MEMORY_CL_BUFFER,
    CEL_MEMORY_CL_IMAGE, // `format` says what the texels mean: CEL_SRGB8_A8 for sRGB in UNORM_INT8
    CEL_MEMORY_GL,       // see celfuse/gl.h
} cel_memory;

typedef enum cel_origin { CEL_ORIGIN_TOP = 0, CEL_ORIGIN_BOTTOM } cel_origin;

typedef enum cel_channel {
    CEL_CHANNEL_ALL = 0,
    CEL_CHANNEL_RED,
    CEL_CHANNEL_GREEN,
    CEL_CHANNEL_BLUE,
    CEL_CHANNEL_ALPHA,
} cel_channel;

// One picture-sized array. Kernels read it in place, in its own format. Its start and pitches are
// multiples of the size of a component. A colour plane with one or two channels is grey.
typedef struct cel_plane {
    cel_memory memory;
    cel_format format;
    cel_origin origin;    // which row comes first
    unsigned texture;     // CEL_MEMORY_GL
    void *data;           // the host pointer, or the cl_mem
    size_t offset;        // bytes from the start of `data` to the first row
    size_t pitch;         // bytes from a row to the next; 0 for no padding
    size_t channel_pitch; // bytes from a channel to the next if they lie apart; 0 if interleaved
    cel_channel channel;  // an input can be one channel alone, such as gloss in albedo's alpha
    unsigned framebuffer, attachment; // CEL_MEMORY_GL, in place of `texture`
} cel_plane;

// Tightly packed rows, top row first, in host memory or in a cl_mem buffer.
CEL_API cel_plane cel_host(const void *pixels, cel_format format);
CEL_API cel_plane cel_buffer(void *buffer, cel_format format);

// ---- Frames ----

typedef enum cel_projection {
    CEL_PROJECTION_UNKNOWN = 0, // lines assume perspective; looks that need the view vector refuse
    CEL_PERSPECTIVE,
    CEL_ORTHOGRAPHIC,
} cel_projection;

typedef enum cel_depth_encoding {
    // Distance along the view axis. Sky is 0 or less, 65504, 1e9 or more, or NaN. A normalized
    // format holds depth / far, and 1 for sky.
    CEL_DEPTH_LINEAR = 0,
    CEL_DEPTH_RADIAL,   // as linear, but the distance from the eye; needs fov_y
    CEL_DEPTH_GL,       // window depth: 0 at near, 1 at far and for sky
    CEL_DEPTH_REVERSED, // window depth: 1 at near, 0 at far and for sky
    CEL_DEPTH_LOG,      // log2(1 + z) / log2(1 + far), 1 for sky
} cel_depth_encoding;

typedef enum cel_normal_encoding {
    // By format: two channels are octahedral, formats with no sign 0..1, the others signed.
    CEL_NORMAL_AUTO = 0,
    CEL_NORMAL_SIGNED,
    CEL_NORMAL_UNSIGNED,            // n * 0.5 + 0.5
    CEL_NORMAL_OCTAHEDRAL,          // -1..1
    CEL_NORMAL_OCTAHEDRAL_UNSIGNED, // 0..1
} cel_normal_encoding;

typedef enum cel_space { CEL_SPACE_VIEW = 0, CEL_SPACE_WORLD } cel_space;

// View space is right-handed: x right, y up, looking along -z. Zero means unknown in every field.
typedef struct cel_camera {
    cel_projection projection; // if unknown, follows from fov_y or ortho_width where one is set
    float fov_y;               // degrees
    float ortho_width;         // world units
    float near_plane;
    float far_plane; // may be INFINITY
    cel_depth_encoding depth_encoding;
    cel_space space; // of the normals, the positions and `light.direction`
    float view[16]; // world to view, column-major; looks that need the view vector need it in world
    // The projection, view to clip, column-major: off-axis, jittered, reversed or infinite. It
    // takes the place of `projection`, `fov_y` and `ortho_width`. For window depth it also gives
    // the near and far planes, and says whether that is reversed.
    float clip[16];
    bool clip_zero_to_one; // `clip` takes z to 0..1, not -1..1. A GL context is asked instead
} cel_camera;

// The place of a frame that is a crop of a picture, or has overscan. The camera, widths in % and
// the stages' coordinates are then the picture's. Zero: the frame is the picture.
typedef struct cel_window {
    int x, y; // of the frame's top left pixel, from the picture's; negative for overscan
    int picture_width, picture_height;
} cel_window;

typedef struct cel_named_plane {
    const char *name;
    cel_plane plane;
} cel_named_plane;

typedef struct cel_name {
    const char *name;
    uint32_t id;
} cel_name;

// What the numbers of a plane are called. Several may share a name, and a number may have several.
typedef struct cel_names {
    const cel_name *items;
    int count;
} cel_names;

#define CEL_MAX_NAMED 16
#define CEL_MAX_SHOWN 32

// A style uses the planes that it is given, and names one that it cannot do without.
typedef struct cel_frame {
    int width, height;
    int viewport_x, viewport_y; // where it starts in planes of GL that are larger

    cel_plane color; // the lit scene, linear
    cel_plane albedo;
    cel_plane normal;
    cel_plane depth;
    cel_plane id;           // whole numbers, one for each object
    cel_plane custom_depth; // the depth of marked objects alone, sky elsewhere
    cel_plane stencil;      // whole numbers: the x-ray palette entry of a marked object
    cel_plane light;        // diffuse light without the surface's colour
    cel_plane specular;
    cel_plane emission;
    cel_plane position; // stands in for depth; zero where there is no surface
    cel_plane gloss;
    cel_plane rim_mask;
    cel_plane material; // whole numbers

    // Half and float formats receive linear light, not tone mapped, with premultiplied alpha.
    // Normalized formats receive the tone-mapped picture in sRGB with straight alpha.
    // Unless it is GL's, it must not overlap an input. It may be absent if a plane is `shown`.
    cel_plane output;

    cel_camera camera;
    cel_window window;
    cel_normal_encoding normal_encoding;
    int supersampling; // if you will scale the output down by this factor, widths in px follow
    bool transparent;  // color's fourth channel is coverage; color and albedo are multiplied by it
    int number;        // within an animation, for stages that ask

    // For overrides by name. They are the numbers of the id and material planes or, if the frame
    // has them, of the named inputs "object-number" and "material-number".
    cel_names object_names, material_names;

    // Inputs of any other name, for stages that read them; see cel_style_named_input.
    cel_named_plane named[CEL_MAX_NAMED];
    // More outputs of the same run. Each is named and written as `show` in cel_pipeline_desc.
    cel_named_plane shown[CEL_MAX_SHOWN];
} cel_frame;

// The input planes by number, in the order above, for code that treats them alike.
#define CEL_INPUT_COUNT 14
CEL_API const char *cel_input_name(int input); // "color", ... "custom-depth", ...
CEL_API int cel_input_find(const char *name);  // -1 if there is none
CEL_API cel_plane *cel_frame_input(cel_frame *frame, int input);

// ---- Styles: which stages run, and their parameters. They need no device. ----

typedef struct cel_style cel_style;

// The name of a built-in style, or NULL past the last one.
CEL_API const char *cel_builtin_style(int index);

// `source` is a built-in name or the path of an INI file; NULL is the default style.
CEL_API cel_status cel_style_load(const char *source, cel_style **style, cel_error *error);
// `path` names the text in messages and anchors its relative paths; it may be NULL.
CEL_API cel_status cel_style_parse(const char *text, const char *path, cel_style **style,
                                   cel_error *error);
CEL_API cel_status cel_style_copy(const cel_style *from, cel_style **style, cel_error *error);
CEL_API void cel_style_destroy(cel_style **style);

// `key` is "stage.name", or that and where the value applies: "@id3", "@material2-5", "@Knight_*",
// "@material:Skin", or "@plane:weight" for as far as that plane is 1.
// A failure leaves the style as it was.
CEL_API cel_status cel_style_set(cel_style *style, const char *key, const char *value,
                                 cel_error *error);
CEL_API cel_status cel_style_set_floats(cel_style *style, const char *key, const float *values,
                                        int count, cel_error *error);
CEL_API void cel_style_clear_overrides(cel_style *style);

// Writes an INI file that loads to the same style, replacing `path` in one step.
CEL_API cel_status cel_style_save(const cel_style *style, const char *path, cel_error *error);

typedef enum cel_param_type {
    CEL_PARAM_FLOAT,
    CEL_PARAM_COLOR,  // 3 floats, linear
    CEL_PARAM_VECTOR, // 3 floats
    CEL_PARAM_WIDTH,  // 3 floats: pixels, percent of the height, world units; the widest applies
    CEL_PARAM_FLOATS, // a list; its length is compiled in
    CEL_PARAM_COLORS, // a list; its length is compiled in
    CEL_PARAM_INT,    // compiled in, like the two below
    CEL_PARAM_BOOL,
    CEL_PARAM_CHOICE,
    CEL_PARAM_LUT,   // the first row of an image, or "none"
    CEL_PARAM_IMAGE, // an sRGB image, or "none"
} cel_param_type;

// The pointers are valid until the style changes.
typedef struct cel_param_info {
    const char *key;
    const char *help;
    const char *text;         // the present value, as cel_style_set reads it
    const char *default_text; // as its stage declares it
    const char *choices;      // "a|b|c" for a choice, else NULL
    const float *values;      // a choice is its index
    int count;                // of values
    float min, max;
    cel_param_type type;
} cel_param_info;

CEL_API const char *cel_style_name(const cel_style *style);
CEL_API const char *cel_style_description(const cel_style *style);
// False past the last parameter.
CEL_API bool cel_style_param(const cel_style *style, int index, cel_param_info *info);
CEL_API bool cel_style_has(const cel_style *style, const char *key);
// The files on disk that the style was made from, for watching; NULL past the last one.
CEL_API const char *cel_style_file(const cel_style *style, int index);
// A Markdown reference of the style's stages, planes and parameters.
CEL_API cel_status cel_style_reference(const cel_style *style, char **text, cel_error *error);
// Bit i is set if some stage can read input plane i: a loader may leave out the others.
// `show` is as in cel_pipeline_desc.
CEL_API uint32_t cel_style_inputs(const cel_style *style, const char *show);

typedef struct cel_named_input {
    const char *name; // valid until the style is destroyed, or its overrides change
    int channels;
    bool whole; // it is read as `int`
} cel_named_input;

// The planes that the style's stages and overrides read, and that neither a stage nor a member of
// cel_frame provides. False past the last one.
CEL_API bool cel_style_named_input(const cel_style *style, int index, cel_named_input *input);

// ---- Devices and contexts ----

typedef enum cel_device_type { CEL_DEVICE_CPU, CEL_DEVICE_GPU, CEL_DEVICE_OTHER } cel_device_type;

typedef struct cel_device_info {
    char name[128];
    char platform[128];
    char driver[128];
    cel_device_type type;
    int compute_units; // this, the clock and the global memory are 0 for GL's compute shaders
    int clock_mhz;
    int vector_width; // floats in a native vector
    size_t max_group_size;
    uint64_t local_memory, global_memory, max_allocation; // bytes
    bool images;
    bool gl_sharing;
    bool is_default;
} cel_device_info;

// Fills up to `capacity` entries and reports how many devices exist. None is an error.
CEL_API cel_status cel_list_devices(cel_device_info *devices, int capacity, int *count,
                                    cel_error *error);
// Fails with the reason unless `device`, as in cel_context_desc, names one that can run the
// kernels: it is available, and compiles OpenCL C 1.2. No other is ever chosen.
CEL_API cel_status cel_check_device(const char *device, cel_error *error);

typedef struct cel_context cel_context;

typedef struct cel_context_desc {
    // An index, "cpu", "gpu" or part of a name. NULL: the best GPU, else the CPU.
    const char *device;
    // Your own in-order cl_command_queue, and with it your cl_context and device. It is retained.
    void *queue;
    // Where compiled programs and tuning results are kept. NULL: $CELFUSE_CACHE, else the user's
    // cache folder. "": nowhere.
    const char *cache_dir;
    // Host frames that need more device memory than this run in strips. 0: what the device has.
    uint64_t memory_limit;
    bool profile; // time each kernel; see celfuse/lab.h
    // Receives remarks: compiler logs, cache repairs. May be NULL.
    void (*log)(void *user, const char *message);
    void *log_user;
} cel_context_desc;

// `desc` may be NULL. Destroy a context after its pipelines.
CEL_API cel_status cel_context_create(const cel_context_desc *desc, cel_context **context,
                                      cel_error *error);
CEL_API void cel_context_destroy(cel_context **context);
CEL_API const cel_device_info *cel_context_device(const cel_context *context);
// These two are NULL if a context of GL has no OpenCL.
CEL_API void *cel_context_cl(const cel_context *context);    // the cl_context, not retained
CEL_API void *cel_context_queue(const cel_context *context); // the cl_command_queue, not retained
// Waits for everything on the context's queue, and for every submitted frame.
CEL_API cel_status cel_finish(cel_context *context, cel_error *error);

// ---- Pinned memory: for host planes that a GPU copies at the speed of its bus ----

typedef struct cel_pinned cel_pinned;

// `size` bytes of undefined contents, for any number of planes; give them to cel_host. Pinning is
// slow, so keep the memory from frame to frame. A driver may refuse, and then ordinary memory still
// works. For a CPU device or GL's compute shaders this is ordinary memory, and costs nothing more.
// Any thread may call these three, also while another uses the context.
CEL_API cel_status cel_pinned_create(cel_context *context, size_t size, cel_pinned **pinned,
                                     cel_error *error);
// Aligned for every format.
CEL_API void *cel_pinned_data(const cel_pinned *pinned);
// Waits for the context's submitted frames. Destroy it before the context.
CEL_API void cel_pinned_destroy(cel_pinned **pinned);

// ---- Pipelines ----

typedef struct cel_pipeline cel_pipeline;

// Lines whose width is a share of the height take more kernels in taller frames.
typedef enum cel_resizing {
    CEL_RESIZING_AUTO = 0, // expected in a context of GL, and else rare
    CEL_RESIZING_EXPECTED, // one program serves every size, so resizing never compiles
    CEL_RESIZING_RARE,     // the program is the fastest for the present size
} cel_resizing;

typedef struct cel_pipeline_desc {
    const char *style;           // as for cel_style_load
    const cel_style *from_style; // copied, in place of `style`
    const char *schedule;        // "auto" (NULL), "fused", "per-pass" or a schedule's text
    // An input plane, a computed plane or a stage, to write in place of the picture: raw values in
    // half and float formats, made viewable in the others.
    const char *show;
    bool strict; // all schedules agree bit for bit on one device, at some cost in speed
    cel_resizing resizing;
} cel_pipeline_desc;

// `desc` may be NULL.
CEL_API cel_status cel_pipeline_create(cel_context *context, const cel_pipeline_desc *desc,
                                       cel_pipeline **pipeline, cel_error *error);
// Waits for its submitted frames.
CEL_API void cel_pipeline_destroy(cel_pipeline **pipeline);

// The pipeline's own style. Changes apply from the next frame; only what is compiled in recompiles.
CEL_API cel_style *cel_pipeline_style(cel_pipeline *pipeline);

// Plans and compiles for frames laid out like this one; cel_run does so itself when it has to.
// No pixel is touched, so `data` may be NULL.
CEL_API cel_status cel_prepare(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error);

// cel_prepare without the wait. Call it once a frame, while another pipeline draws, until `*ready`.
// OpenCL compiles on a thread of the library's, from which the context's `log` may be called.
CEL_API cel_status cel_prepare_async(cel_pipeline *pipeline, const cel_frame *frame, bool *ready,
                                     cel_error *error);

// Stylizes one frame. If a plane is in host memory it returns when the picture is done; if all are
// OpenCL objects it only enqueues the work.
CEL_API cel_status cel_run(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error);

// ---- Several frames in flight ----

typedef struct cel_fence cel_fence;

// Starts a frame and returns, so that a GPU can upload one frame and download another while the
// kernels of a third run. Host inputs must hold their pixels now, and should be pinned. Leave the
// host planes alone until cel_wait; the style and `frame` itself may change at once. Kernels run on
// the context's queue, so OpenCL planes are ordered as in cel_run.
// On a CPU device, with GL textures, or if the device has no room for two frames, it returns when
// the picture is done and `*fence` is NULL. After a failure it is NULL too, the planes are yours
// again, and earlier frames are unharmed. A frame that has a fence is not profiled.
CEL_API cel_status cel_submit(cel_pipeline *pipeline, const cel_frame *frame, cel_fence **fence,
                              cel_error *error);
// Waits for the frame, then destroys the fence, even if it fails. Every fence needs it. Any thread
// may call it, in any order, and also once the pipeline and the context are gone.
CEL_API cel_status cel_wait(cel_fence **fence, cel_error *error);

#ifdef __cplusplus
}
#endif
#endif
