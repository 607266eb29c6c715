// The choice of a path and its reason, and GL's failures as statuses.
#include "rig.h"
#include "snapshot.h"

#include <CL/cl_gl.h>
#include <glad/egl.h>
#include <pthread.h>

enum { WIDTH = 67, HEIGHT = 45 };

// ---- Paths ----

static void assert_path(cel_gl_desc desc, cel_gl_path path, const char *reason) {
    cel_context *context = NULL;
    desc.loader = sharing_layer_loader;
    assert_ok(cel_gl_context_create(&desc, &context, &error));
    if (cel_gl_context_path(context) != path || !strstr(cel_gl_context_reason(context), reason))
        fail_with("path %d: %s", cel_gl_context_path(context), cel_gl_context_reason(context));
    cel_context_destroy(&context);
    if (path == CEL_GL_COPY && desc.path == CEL_GL_AUTO) {
        desc.path = CEL_GL_SHARE;
        assert_refused(cel_gl_context_create(&desc, &context, &error), CEL_ERROR_GL, reason);
        assert_null(context);
    }
}

static void the_path_comes_with_its_reason(void **state) {
    (void)state;
    skip_unless_emulated();
    *sharing_layer() = (Sharing){0};
    assert_path((cel_gl_desc){0}, CEL_GL_SHARE, "EGL context, without cl_khr_gl_event");
    assert_path((cel_gl_desc){.context.device = "0"}, CEL_GL_SHARE, "EGL");
    assert_path((cel_gl_desc){.path = CEL_GL_COPY}, CEL_GL_COPY, "asked for");
    sharing_layer()->gl_event = true;
    assert_path((cel_gl_desc){.path = CEL_GL_SHARE}, CEL_GL_SHARE, "with cl_khr_gl_event");
    sharing_layer()->foreign_gl = true;
    assert_path((cel_gl_desc){0}, CEL_GL_COPY, "runs this OpenGL context");
    sharing_layer()->no_extension = true;
    assert_path((cel_gl_desc){0}, CEL_GL_COPY, "no OpenCL device has cl_khr_gl_sharing");
    assert_int_equal(sharing_layer()->violations, 0);
}

// Whatever the drivers are.
static void the_path_is_one_that_the_device_has(void **state) {
    (void)state;
    *sharing_layer() = (Sharing){0};
    cel_context *context = NULL;
    assert_ok(
        cel_gl_context_create(&(cel_gl_desc){.loader = sharing_layer_loader}, &context, &error));
    print_message("OpenGL on %s; %s\n", glGetString(GL_RENDERER), cel_gl_context_reason(context));
    if (cel_gl_context_path(context) == CEL_GL_SHARE)
        assert_true(cel_context_device(context)->gl_sharing);
    else
        assert_path((cel_gl_desc){0}, CEL_GL_COPY, cel_gl_context_reason(context));
    cel_context_destroy(&context);
}

static void a_callers_queue_shares_if_it_was_made_to(void **state) {
    Rig *rig = rig_of(state);
    assert_path((cel_gl_desc){.context.queue = cel_context_queue(rig->context)}, CEL_GL_SHARE,
                "EGL");
    cel_context *plain = NULL;
    assert_ok(cel_context_create(NULL, &plain, &error));
    assert_int_equal(cel_gl_context_path(plain), CEL_GL_AUTO);
    assert_path((cel_gl_desc){.context.queue = cel_context_queue(plain)}, CEL_GL_COPY,
                "the queue's");
    cel_context_destroy(&plain);
}

// The layer is a check only if it catches what it claims to.
static void the_layer_catches_broken_rules(void **state) {
    Rig *rig = rig_of(state);
    skip_unless_emulated();
    cl_command_queue queue = cel_context_queue(rig->context);
    Sharing *layer = sharing_layer();
    GLuint texture = texture_create(GL_RGBA8, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    cl_int code;
    cl_mem image = clCreateFromGLTexture(cel_context_cl(rig->context), CL_MEM_READ_WRITE,
                                         GL_TEXTURE_2D, 0, texture, &code);
    assert_true(clEnqueueAcquireGLObjects(queue, 1, &image, 0, NULL, NULL));
    assert_string_equal(layer->broke, "glFinish comes before an acquire");
    assert_true(clEnqueueReleaseGLObjects(queue, 1, &image, 0, NULL, NULL));
    assert_string_equal(layer->broke, "only acquired objects are released");
    glFinish();
    assert_false(clEnqueueAcquireGLObjects(queue, 1, &image, 0, NULL, NULL));
    assert_true(clEnqueueAcquireGLObjects(queue, 1, &image, 0, NULL, NULL));
    assert_string_equal(layer->broke, "an object is acquired once");
    assert_false(clEnqueueReleaseGLObjects(queue, 1, &image, 0, NULL, NULL));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[4]){0});
    assert_string_equal(layer->broke, "GL waits until the release has finished");
    clFinish(queue);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    assert_null(clCreateFromGLTexture(cel_context_cl(rig->context), CL_MEM_READ_WRITE,
                                      GL_TEXTURE_2D, 0, texture, &code));
    assert_string_equal(layer->broke, "a shared texture is complete");
    glDeleteTextures(1, &texture);
    assert_non_null(strstr(layer->broke, "deleted or redefined"));
    clReleaseMemObject(image);
    assert_int_equal(layer->violations, 6);
    layer->violations = 0;
}

// ---- Contexts ----

static const char *hidden_function;
static const char *pretended_version;

static const GLubyte *pretend_version(GLenum name) {
    (void)name;
    return (const GLubyte *)pretended_version;
}

static cel_gl_function odd_loader(const char *name) {
    if (pretended_version && strcmp(name, "glGetString") == 0)
        return (cel_gl_function)pretend_version;
    return hidden_function && strcmp(name, hidden_function) == 0 ? NULL : headless_function(name);
}

static void *create_with_no_gl_context(void *error) {
    cel_context *context = NULL;
    cel_gl_context_create(&(cel_gl_desc){.loader = headless_function}, &context, error);
    return context;
}

static void an_unfit_gl_is_refused(void **state) {
    (void)state;
    cel_context *context = NULL;
    const cel_gl_desc odd = {.loader = odd_loader};
    assert_refused(cel_gl_context_create(NULL, &context, &error), CEL_ERROR_ARGUMENT, "loader");
    assert_refused(
        cel_gl_context_create(&(cel_gl_desc){.loader = odd_loader, .path = 7}, &context, &error),
        CEL_ERROR_ARGUMENT, "cel_gl_path");
    hidden_function = "glMapBufferRange";
    assert_refused(cel_gl_context_create(&odd, &context, &error), CEL_ERROR_GL, hidden_function);
    pretended_version = "2.1 Vendor";
    assert_refused(cel_gl_context_create(&odd, &context, &error), CEL_ERROR_GL, "3.3");
    pretended_version = "OpenGL ES 3.0";
    assert_refused(cel_gl_context_create(&odd, &context, &error), CEL_ERROR_GL, "OpenGL ES 3.1");

    pthread_t thread;
    cel_error refusal = {0};
    assert_false(pthread_create(&thread, NULL, create_with_no_gl_context, &refusal));
    assert_false(pthread_join(thread, NULL));
    assert_non_null(strstr(refusal.message, "no OpenGL context is current"));
}

static void another_gl_context_is_refused_and_unharmed(void **state) {
    Rig *rig = rig_of(state);
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
    EGLContext own = eglGetCurrentContext();
    Headless other = gl_context_create();
    GLuint buffers[64];
    glGenBuffers(COUNT_OF(buffers), buffers);
    for (int i = 0; i < COUNT_OF(buffers); i++)
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
    assert_refused(cel_run(rig->pipeline, &scene.gl, &error), CEL_ERROR_GL, "not current");
    assert_ok(cel_run(rig->pipeline, &scene.host, &error)); // needs no GL
    cel_gl_forget(rig->context);
    for (int i = 0; i < COUNT_OF(buffers); i++)
        assert_true(glIsBuffer(buffers[i]));
    EGLDisplay display = other.display;
    headless_destroy(&other);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, own);
    gladLoadGL(sharing_layer_loader);
    assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
    assert_output_matches(&scene, rig->pipeline);
    scene_free(&scene);
}

// ---- Frames ----

static void assert_texture_refused(const Rig *rig, const Scene *scene, bool as_output,
                                   GLuint texture, const char *words) {
    cel_frame frame = scene->gl;
    *(as_output ? &frame.output : &frame.normal) = cel_gl(texture);
    Snapshot before = snapshot_take();
    assert_refused(cel_run(rig->pipeline, &frame, &error), CEL_ERROR_ARGUMENT, words);
    assert_state_is(&before);
}

static void unfit_textures_are_refused_by_name(void **state) {
    Rig *rig = rig_of(state);
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    GLuint unfit[5] = {
        texture_create(GL_RGBA8, WIDTH, 9, GL_RGBA, GL_FLOAT, NULL),
        texture_create(GL_RGB10_A2UI, WIDTH, HEIGHT, GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL),
        texture_create(GL_DEPTH_COMPONENT24, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, NULL)};
    glGenTextures(2, &unfit[3]);
    glBindTexture(GL_TEXTURE_2D, unfit[3]);
    glBindTexture(GL_TEXTURE_CUBE_MAP, unfit[4]);
    assert_texture_refused(rig, &scene, false, 0, "normal plane: 0 is not a texture");
    assert_texture_refused(rig, &scene, true, 9999, "output plane: 9999 is not a texture");
    assert_texture_refused(rig, &scene, false, unfit[0], "is 67x9, but the frame is 67x45");
    assert_texture_refused(rig, &scene, false, unfit[1], "not supported");
    assert_texture_refused(rig, &scene, true, unfit[2], "give a colour texture");
    assert_texture_refused(rig, &scene, false, unfit[3], "no level 0");
    assert_texture_refused(rig, &scene, false, unfit[4], "neither GL_TEXTURE_2D");

    cel_frame frame = scene.gl;
    frame.depth = cel_gl(unfit[2]);
    frame.camera = (cel_camera){0};
    assert_refused(cel_run(rig->pipeline, &frame, &error), CEL_ERROR_MISSING_CAMERA, "near");

    glEnable(0); // an error of the caller's is not a failure of ours
    assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
    assert_output_matches(&scene, rig->pipeline);
    glDeleteTextures(COUNT_OF(unfit), unfit);
    scene_free(&scene);
}

// ---- A driver that fails once ----

static int calls, fail_at;

static bool fails(void) {
    return ++calls == fail_at;
}

static void failing_BufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    glBufferData(target, fails() ? -1 : size, data, usage);
}

static void failing_GetTexImage(GLenum target, GLint level, GLenum layout, GLenum type, void *to) {
    glGetTexImage(target, fails() ? -1 : level, layout, type, to);
}

static void failing_TexSubImage2D(GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                  GLsizei height, GLenum layout, GLenum type, const void *from) {
    glTexSubImage2D(target, fails() ? -1 : level, x, y, width, height, layout, type, from);
}

static void *failing_MapBufferRange(GLenum target, GLintptr from, GLsizeiptr size,
                                    GLbitfield access) {
    return fails() ? NULL : glMapBufferRange(target, from, size, access);
}

static GLboolean failing_UnmapBuffer(GLenum target) {
    return glUnmapBuffer(target) && !fails();
}

static cel_gl_function failing_loader(const char *name) {
#define REPLACE(function)                                                                          \
    if (strcmp(name, "gl" #function) == 0)                                                         \
    return (cel_gl_function)failing_##function
    REPLACE(BufferData);
    REPLACE(GetTexImage);
    REPLACE(TexSubImage2D);
    REPLACE(MapBufferRange);
    REPLACE(UnmapBuffer);
    return sharing_layer_loader(name);
}

static void each_gl_failure_is_a_status_and_the_next_frame_is_right(void **state) {
    Rig *rig = rig_of(state);
    cel_pipeline_destroy(&rig->pipeline);
    cel_context_destroy(&rig->context);
    const cel_gl_desc desc = {.loader = failing_loader, .path = rig->route.path};
    assert_ok(cel_gl_context_create(&desc, &rig->context, &error));
    assert_ok(cel_pipeline_create(rig->context, &(cel_pipeline_desc){.style = "classic"},
                                  &rig->pipeline, &error));
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    calls = fail_at = 0;
    assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
    int count = calls;
    assert_true(count > 0);
    for (fail_at = 1; fail_at <= count; fail_at++) {
        cel_gl_forget(rig->context);
        scene_load(&scene, "game", WIDTH, HEIGHT);
        Snapshot before = snapshot_take();
        calls = 0;
        assert_refused(cel_run(rig->pipeline, &scene.gl, &error), CEL_ERROR_GL, "OpenGL");
        assert_state_is(&before);
        assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
        assert_output_matches(&scene, rig->pipeline);
    }
    scene_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_comes_with_its_reason),
        cmocka_unit_test(the_path_is_one_that_the_device_has),
        ON_ROUTE(a_callers_queue_shares_if_it_was_made_to, share),
        ON_ROUTE(the_layer_catches_broken_rules, share),
        cmocka_unit_test(an_unfit_gl_is_refused),
        ON_ROUTE(another_gl_context_is_refused_and_unharmed, copy),
        ON_ROUTE(unfit_textures_are_refused_by_name, copy),
        ON_ROUTE(unfit_textures_are_refused_by_name, share),
        ON_ROUTE(unfit_textures_are_refused_by_name, compute),
        ON_ROUTE(each_gl_failure_is_a_status_and_the_next_frame_is_right, copy),
        ON_ROUTE(each_gl_failure_is_a_status_and_the_next_frame_is_right, share),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
