// The controls of a layer that gives any OpenCL device cl_khr_gl_sharing, by copying at each
// acquire and release, and that holds its caller to the extension's rules. It proves the order of
// calls, and nothing about speed or real drivers. For one thread.
#ifndef CEL_TESTS_LAYERS_SHARING_H
#define CEL_TESTS_LAYERS_SHARING_H

#include <celfuse/gl.h>

typedef struct {
    bool gl_event;     // offer cl_khr_gl_event, which lifts the waits on both sides
    bool foreign_gl;   // say that no device runs the GL context, as on a laptop with two GPUs
    bool no_extension; // offer no sharing at all
    int images_made;   // so far
    int buffers_made;  // so far
    int objects;       // alive now
    int violations;    // so far
    const char *broke; // the latest rule that was broken
} Sharing;

CEL_API Sharing *sharing_layer(void);

// A GL loader whose functions report to the layer. Rules about GL's side hold only through it.
CEL_API cel_gl_function sharing_layer_loader(const char *name);

#endif
