// What the three files of the sharing layer have in common.
#ifndef CEL_TESTS_LAYERS_SHARED_OBJECT_H
#define CEL_TESTS_LAYERS_SHARED_OBJECT_H

#include "layer.h"
#include "sharing.h"

#include "gl/api.h"

typedef enum { OWNED_BY_GL, ACQUIRED, BEING_RELEASED } Ownership;

typedef struct {
    cl_mem memory; // a free entry is all zeros
    int references;
    cl_mem_flags access;
    bool is_texture;
    GLuint name;
    size_t width, height; // a buffer is one row of bytes
    GLenum layout, type;
    size_t pixel_size;
    Ownership ownership;
    bool stale; // GL has deleted or redefined it
} SharedObject;

enum { MAX_SHARED = 64 };
extern SharedObject shared_objects[MAX_SHARED];

// Records a broken rule, and returns `code`.
cl_int violation(const char *rule, cl_int code);

// ---- sharing_context.c ----

void install_context_hooks(cl_icd_dispatch *hooks);
bool context_shares(cl_context context);

// ---- sharing_gl.c ----

// Fills in what GL knows of `object->name`.
cl_int inspect_texture(SharedObject *object, cl_image_format *format);
cl_int inspect_buffer(SharedObject *object);
void read_from_gl(const SharedObject *object, void *pixels);
void write_to_gl(const SharedObject *object, const void *pixels);
// Whether GL has been given work since the last glFinish.
bool gl_is_busy(void);

#endif
