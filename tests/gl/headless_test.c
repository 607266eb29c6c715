// Which EGL device a headless context gets, on made-up machines.
#include "mock_egl.h"
#include "pretend.h"

#include "glkit/glkit.h"

static const Impostor opencl_devices[] = {
    {"small", CL_DEVICE_TYPE_GPU, 10, "OpenCL C 1.2", .uuid = 1},
    {"large", CL_DEVICE_TYPE_GPU, 99, "OpenCL C 1.2", .uuid = 2},
    {"nameless", CL_DEVICE_TYPE_GPU, 5, "OpenCL C 1.2", .uuid = 0},
    {"processor", CL_DEVICE_TYPE_CPU, 2, "OpenCL C 1.2", .uuid = 3},
};

static MockDevice *machine;
static int machine_size;

static void build_machine(MockDevice *devices, int count) {
    pretend_devices(opencl_devices, COUNT_OF(opencl_devices));
    mock_egl_set(machine = devices, machine_size = count);
}

static int live_contexts(void) {
    int count = 0;
    for (int i = 0; i < machine_size; i++)
        count += machine[i].contexts;
    return count;
}

static HeadlessDesc beside(const char *device) {
    return (HeadlessDesc){.major = 4, .minor = 3, .opencl.device = device};
}

static HeadlessDesc like(const char *device) {
    HeadlessDesc desc = beside(device);
    desc.like_opencl = true;
    return desc;
}

static void assert_opens(HeadlessDesc desc, const char *renderer) {
    Headless gl;
    assert_ok(headless_create(&gl, &desc, &error));
    assert_string_equal((const char *)glGetString(GL_RENDERER), renderer);
    assert_int_equal(live_contexts(), 1);
    assert_int_equal(GLAD_GL_EXT_memory_object, ((MockDevice *)gl.context)->gl_uuid != 0);
    headless_destroy(&gl);
    assert_int_equal(live_contexts(), 0);
}

static void assert_fails(HeadlessDesc desc, cel_status status, const char *words) {
    Headless gl;
    assert_refused(headless_create(&gl, &desc, &error), status, words);
    assert_null(gl.context);
    assert_int_equal(live_contexts(), 0);
}

static void one_card_with_no_enumeration_extension_opens(void **state) {
    (void)state;
    MockDevice devices[] = {{"card", .version = 46}};
    build_machine(devices, COUNT_OF(devices));
    assert_opens(beside(NULL), "card");
    assert_opens(beside("cpu"), "card");
}

static void hardware_comes_before_software(void **state) {
    (void)state;
    MockDevice devices[] = {{"llvmpipe (LLVM 15)", 45, .gl_uuid = 3},
                            {"forbidden", 0, .egl_uuid = 2},
                            {"old", .version = 33},
                            {"card", 46, .gl_uuid = 9},
                            {"second card", .version = 46}};
    build_machine(devices, COUNT_OF(devices));
    assert_opens(beside("cpu"), "card");
    assert_opens(beside("nameless"), "card");
    assert_false(devices[4].initialized);
    assert_opens(beside("large"), "card");
    build_machine(devices, 3);
    assert_opens(beside(NULL), "llvmpipe (LLVM 15)");
}

static void egl_names_the_card_and_no_other_is_opened(void **state) {
    (void)state;
    MockDevice devices[] = {
        {"other", 46, .egl_uuid = 7}, {"small", 46, .egl_uuid = 1}, {"large", 46, .egl_uuid = 2}};
    build_machine(devices, COUNT_OF(devices));
    assert_opens(beside(NULL), "large");
    assert_false(devices[1].initialized);
    assert_opens(beside("0"), "small");
    assert_false(devices[0].initialized);
}

static void gl_names_the_card_where_egl_does_not(void **state) {
    (void)state;
    MockDevice devices[] = {
        {"other", .version = 46}, {"small", 46, .gl_uuid = 1}, {"large", 46, .gl_uuid = 2}};
    build_machine(devices, COUNT_OF(devices));
    assert_opens(beside(NULL), "large");
    assert_opens(beside("small"), "small");
}

static void a_race_gets_the_same_kind_of_processor_or_none(void **state) {
    (void)state;
    MockDevice devices[] = {{"card", .version = 46}, {"llvmpipe", .version = 45}};
    build_machine(devices, 2);
    assert_opens(like("cpu"), "llvmpipe");
    assert_opens(like("gpu"), "card");
    build_machine(devices, 1);
    assert_fails(like("cpu"), CEL_ERROR_GL, "OpenGL runs on card, but OpenCL on processor");
    build_machine(devices + 1, 1);
    assert_fails(like("gpu"), CEL_ERROR_GL, "OpenGL runs on llvmpipe, but OpenCL on large");
}

static void gl_by_name_and_with_no_opencl_takes_the_first_card(void **state) {
    (void)state;
    MockDevice devices[] = {
        {"llvmpipe", .version = 45}, {"small", 46, .egl_uuid = 1}, {"large", 46, .egl_uuid = 2}};
    build_machine(devices, COUNT_OF(devices));
    assert_opens(beside(GL_DEVICE), "small");
    pretend_devices(&(Impostor){"old", CL_DEVICE_TYPE_GPU, 9, "OpenCL C 1.1", .uuid = 2}, 1);
    assert_opens(beside(NULL), "small");
    assert_fails(beside("gpu"), CEL_ERROR_NO_DEVICE, "OpenCL C 1.1");
}

static void what_is_missing_is_named(void **state) {
    (void)state;
    MockDevice devices[] = {{"old", .version = 33}};
    build_machine(devices, 1);
    assert_fails(beside(NULL), CEL_ERROR_GL, "no EGL device offers OpenGL 4.3");
    assert_fails(beside("absent"), CEL_ERROR_NO_DEVICE, "no OpenCL device matches");
    build_machine(devices, 0);
    assert_fails(beside(NULL), CEL_ERROR_GL, "no EGL device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_card_with_no_enumeration_extension_opens),
        cmocka_unit_test(hardware_comes_before_software),
        cmocka_unit_test(egl_names_the_card_and_no_other_is_opened),
        cmocka_unit_test(gl_names_the_card_where_egl_does_not),
        cmocka_unit_test(a_race_gets_the_same_kind_of_processor_or_none),
        cmocka_unit_test(gl_by_name_and_with_no_opencl_takes_the_first_card),
        cmocka_unit_test(what_is_missing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
