// The sharing layer: shared objects, from their making to their release.
#include "shared_object.h"

#include <stdio.h>
#include <stdlib.h>

static Sharing sharing;
SharedObject shared_objects[MAX_SHARED];

Sharing *sharing_layer(void) {
    return &sharing;
}

cl_int violation(const char *rule, cl_int code) {
    fprintf(stderr, "sharing rule broken: %s\n", rule);
    sharing.violations++;
    sharing.broke = rule;
    return code;
}

static SharedObject *find(cl_mem memory) {
    for (int i = 0; i < MAX_SHARED; i++)
        if (shared_objects[i].memory == memory)
            return &shared_objects[i];
    return NULL;
}

// ---- Making and releasing ----

static cl_mem create(cl_context context, SharedObject made, cl_int *code) {
    SharedObject *entry = find(NULL);
    cl_image_format format;
    if (!context_shares(context))
        *code = violation("the context was made for GL", CL_INVALID_CONTEXT);
    else if (!entry)
        *code = CL_OUT_OF_RESOURCES;
    else
        *code = made.is_texture ? inspect_texture(&made, &format) : inspect_buffer(&made);
    if (*code != CL_SUCCESS || !entry)
        return NULL;
    const cl_image_desc size = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                .image_width = made.width,
                                .image_height = made.height};
    made.memory = made.is_texture
                      ? next->clCreateImage(context, made.access, &format, &size, NULL, code)
                      : next->clCreateBuffer(context, made.access, made.width, NULL, code);
    made.references = 1;
    *entry = made;
    if (made.memory) {
        sharing.objects++;
        ++*(made.is_texture ? &sharing.images_made : &sharing.buffers_made);
    }
    return made.memory;
}

static cl_mem create_from_texture(cl_context context, cl_mem_flags access, cl_GLenum target,
                                  cl_GLint level, cl_GLuint name, cl_int *code) {
    if (target == GL_TEXTURE_2D && level == 0)
        return create(context, (SharedObject){.access = access, .is_texture = true, .name = name},
                      code);
    *code = violation("only level 0 of 2D textures is shared", CL_INVALID_VALUE);
    return NULL;
}

static cl_mem create_from_buffer(cl_context context, cl_mem_flags access, cl_GLuint name,
                                 cl_int *code) {
    return create(context, (SharedObject){.access = access, .name = name}, code);
}

static cl_int retain_memory(cl_mem memory) {
    SharedObject *object = find(memory);
    if (object)
        object->references++;
    return next->clRetainMemObject(memory);
}

static cl_int release_memory(cl_mem memory) {
    SharedObject *object = find(memory);
    if (object && --object->references == 0) {
        *object = (SharedObject){0};
        sharing.objects--;
    }
    return next->clReleaseMemObject(memory);
}

// ---- Handing over ----

static cl_int copy(cl_command_queue queue, const SharedObject *object, bool to_gl) {
    const size_t origin[3] = {0}, region[3] = {object->width, object->height, 1};
    size_t size = object->width * object->height * object->pixel_size;
    cl_mem memory = object->memory;
    void *pixels = malloc(size);
    if (!pixels)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int code;
    if (to_gl) {
        code = object->is_texture ? next->clEnqueueReadImage(queue, memory, CL_TRUE, origin, region,
                                                             0, 0, pixels, 0, NULL, NULL)
                                  : next->clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size,
                                                              pixels, 0, NULL, NULL);
        write_to_gl(object, pixels);
    } else {
        read_from_gl(object, pixels);
        code = object->is_texture ? next->clEnqueueWriteImage(queue, memory, CL_TRUE, origin,
                                                              region, 0, 0, pixels, 0, NULL, NULL)
                                  : next->clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, size,
                                                               pixels, 0, NULL, NULL);
    }
    free(pixels);
    return code;
}

// GL sees what the kernels wrote only now.
static cl_int finish(cl_command_queue queue) {
    cl_int code = next->clFinish(queue);
    for (SharedObject *object = shared_objects; object < shared_objects + MAX_SHARED; object++) {
        if (object->ownership != BEING_RELEASED)
            continue;
        object->ownership = OWNED_BY_GL;
        if (code == CL_SUCCESS && object->access != CL_MEM_READ_ONLY)
            code = copy(queue, object, true);
    }
    return code;
}

static cl_int check_acquirable(const SharedObject *object) {
    if (!object)
        return violation("only shared objects are acquired", CL_INVALID_GL_OBJECT);
    if (object->stale)
        return violation("a deleted or redefined object is not used", CL_INVALID_GL_OBJECT);
    for (SharedObject *other = shared_objects; other < shared_objects + MAX_SHARED; other++)
        if (other->ownership == ACQUIRED && other->name == object->name &&
            other->is_texture == object->is_texture)
            return violation("an object is acquired once", CL_INVALID_OPERATION);
    return CL_SUCCESS;
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    if (!count != !memories)
        return violation("an empty list is NULL", CL_INVALID_VALUE);
    if (gl_is_busy() && !sharing.gl_event)
        return violation("glFinish comes before an acquire", CL_INVALID_OPERATION);
    cl_int code = finish(queue);
    for (cl_uint i = 0; i < count && code == CL_SUCCESS; i++) {
        SharedObject *object = memories[i] ? find(memories[i]) : NULL;
        code = check_acquirable(object);
        if (object && code == CL_SUCCESS) {
            object->ownership = ACQUIRED;
            code = copy(queue, object, false);
        }
    }
    return code ? code : next->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    for (cl_uint i = 0; i < count; i++) {
        SharedObject *object = find(memories[i]);
        if (!object || object->ownership != ACQUIRED)
            return violation("only acquired objects are released", CL_INVALID_OPERATION);
        object->ownership = BEING_RELEASED;
    }
    cl_int code = sharing.gl_event ? finish(queue) : CL_SUCCESS;
    return code ? code : next->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

// ---- Kernels ----

// Arguments that are shared objects. An entry lasts until its place is set again.
typedef struct {
    cl_kernel kernel;
    cl_uint index;
    cl_mem memory;
} Argument;

enum { MAX_ARGUMENTS = 1024 };
static Argument arguments[MAX_ARGUMENTS];

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_mem memory = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
    bool to_record = memory && find(memory);
    for (Argument *entry = arguments; entry < arguments + MAX_ARGUMENTS; entry++) {
        if (entry->kernel == kernel && entry->index == index)
            *entry = (Argument){0};
        if (to_record && !entry->kernel) {
            *entry = (Argument){kernel, index, memory};
            to_record = false;
        }
    }
    return to_record ? CL_OUT_OF_RESOURCES : next->clSetKernelArg(kernel, index, size, value);
}

static cl_int release_kernel(cl_kernel kernel) {
    for (Argument *entry = arguments; entry < arguments + MAX_ARGUMENTS; entry++)
        if (entry->kernel == kernel)
            *entry = (Argument){0};
    return next->clReleaseKernel(kernel);
}

static cl_int run_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                         const size_t *offset, const size_t *global, const size_t *local,
                         cl_uint waits, const cl_event *wait_list, cl_event *event) {
    for (const Argument *entry = arguments; entry < arguments + MAX_ARGUMENTS; entry++) {
        if (entry->kernel != kernel)
            continue;
        const SharedObject *object = find(entry->memory);
        if (!object || object->ownership != ACQUIRED)
            return violation("kernels use only acquired objects", CL_INVALID_OPERATION);
    }
    return next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                        wait_list, event);
}

void layer_install(cl_icd_dispatch *hooks) {
    install_context_hooks(hooks);
    hooks->clCreateFromGLTexture = create_from_texture;
    hooks->clCreateFromGLBuffer = create_from_buffer;
    hooks->clRetainMemObject = retain_memory;
    hooks->clReleaseMemObject = release_memory;
    hooks->clEnqueueAcquireGLObjects = acquire;
    hooks->clEnqueueReleaseGLObjects = release;
    hooks->clFinish = finish;
    hooks->clSetKernelArg = set_argument;
    hooks->clReleaseKernel = release_kernel;
    hooks->clEnqueueNDRangeKernel = run_kernel;
}
