// What is compiled in of a frame: its formats and conventions, checked and with defaults resolved.
#ifndef CEL_PLAN_LAYOUT_H
#define CEL_PLAN_LAYOUT_H

#include "style/inputs.h"
#include "style/style.h"

// What kernels are written in.
typedef enum { LANGUAGE_OPENCL, LANGUAGE_GLSL, LANGUAGE_GLSL_ES } Language;

// What a GL texture's own format does to a read in GLSL.
typedef enum { SAMPLING_PLAIN, SAMPLING_DECODES, SAMPLING_SIGNED } Sampling;

typedef struct {
    cel_format format; // 0 if the plane is absent
    bool image;
    bool planar;  // each channel lies apart
    bool aligned; // a whole pixel can be moved as words
    bool vast;    // offsets into it may take over 32 bits
    cel_channel channel;
    bool encoded; // it holds sRGB values in a format that cannot say so
    Sampling sampling;
} PlaneLayout;

typedef struct {
    int width, height;
    int picture_width, picture_height; // of which the frame may be a window
    int supersampling;
    bool resizable; // one program is to serve frames of every height
    PlaneLayout planes[SLOT_COUNT];
    char names[SLOT_COUNT][KEY_SIZE];
    bool has_alpha;
    cel_depth_encoding depth_encoding;
    cel_normal_encoding normal_encoding;
    bool orthographic;
    bool has_lens;        // a field of view, or an orthographic projection
    bool has_scale;       // the size of a pixel in world units follows from the lens
    bool has_orientation; // the normals' space is view space, or the view matrix is known
    bool has_depth_range; // the camera has what the depth encoding needs
} Layout;

cel_status layout_of_frame(const cel_frame *frame, Layout *layout, cel_error *error);

bool layouts_equal(const Layout *a, const Layout *b);
// In the frame's own pixels.
int layout_widest_line(const Layout *layout);

// How many of a plane's channels are read.
static inline int layout_channels(PlaneLayout layout) {
    return layout.channel ? 1 : CEL_FORMAT_CHANNELS(layout.format);
}

static inline bool holds_display_values(PlaneLayout layout) {
    return layout.encoded || CEL_FORMAT_COMPONENT(layout.format) == CEL_SRGB8;
}

// The smallest format that GLSL can store to, and that holds every value of `format`.
cel_format image_format(cel_format format, Language language);

size_t component_size(cel_format format);
bool format_is_float(cel_format format);
bool format_is_whole(cel_format format);
bool format_is_packed(cel_format format);

// Where a plane's bytes lie, with the defaults of cel_plane filled in.
typedef struct {
    size_t row_bytes, pitch, channel_pitch;
    int layers; // the channels if they lie apart, else 1
} PlaneShape;

PlaneShape plane_shape(const cel_plane *plane, int width);
// From the first byte of `rows` rows to their last.
size_t shape_extent(PlaneShape shape, int rows);

#endif
