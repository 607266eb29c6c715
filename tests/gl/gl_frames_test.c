// Whole frames through the bridge.
#include "rig.h"
#include "snapshot.h"

#include "tests/engine/portrait.h"
#include "tests/layers/faults.h"

#include <malloc.h>

enum { WIDTH = 67, HEIGHT = 45 };

static void run_and_check(const Rig *rig, Scene *scene) {
    assert_ok(cel_run(rig->pipeline, &scene->gl, &error));
    assert_output_matches(scene, rig->pipeline);
}

static void finish_with(const Rig *rig, Scene *scene) {
    cel_gl_forget(rig->context);
    scene_free(scene);
}

static void textures_give_the_picture_of_host_planes(void **state) {
    Rig *rig = rig_of(state);
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    run_and_check(rig, &scene);
    // The scene is not its own mirror image, so this also shows which way is up.
    size_t row = (size_t)WIDTH * 4;
    assert_memory_not_equal(scene.expected, scene.expected + (HEIGHT - 1) * row, row);
    if (rig->route.path == CEL_GL_SHARE && sharing_is_emulated())
        assert_int_equal(sharing_layer()->buffers_made, 1); // only the RGB10_A2 normals
    finish_with(rig, &scene);
}

// With the test above, and the file tests that compare a PFM and an EXR with host planes, this
// shows that the default look is the same way up from every source.
static void the_default_style_is_the_same_way_up(void **state) {
    Rig *rig = rig_of(state);
    cel_pipeline_destroy(&rig->pipeline);
    assert_ok(cel_pipeline_create(rig->context, &(cel_pipeline_desc){0}, &rig->pipeline, &error));
    textures_give_the_picture_of_host_planes(state);
}

static void textures_mix_with_host_planes(void **state) {
    Rig *rig = rig_of(state);
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    cel_frame frame = scene.host;
    frame.output = scene.gl.output;
    assert_ok(cel_run(rig->pipeline, &frame, &error));
    assert_output_matches(&scene, rig->pipeline);

    static uint8_t picture[WIDTH * HEIGHT * 4];
    memset(picture, 0, sizeof picture);
    frame = scene.gl;
    frame.output = cel_host(picture, CEL_RGBA8);
    assert_ok(cel_run(rig->pipeline, &frame, &error));
    assert_same_picture(&scene, picture);
    finish_with(rig, &scene);
}

static void textures_may_be_resized_and_made_anew(void **state) {
    Rig *rig = rig_of(state);
    static const struct {
        const char *scene;
        int width, height;
        bool new_names;
    } steps[] = {
        {"game", WIDTH, HEIGHT, false}, {"dense", WIDTH, HEIGHT, false},
        {"game", HEIGHT, WIDTH, false}, {"game", 1, 1, true},
        {"sparse", 130, 3, true},       {"dense", 130, 3, true},
    };
    Scene scene = {0};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (rig->route.keep_shared)
            cel_gl_forget(rig->context);
        if (steps[i].new_names)
            scene_free(&scene);
        scene_load(&scene, steps[i].scene, steps[i].width, steps[i].height);
        run_and_check(rig, &scene);
    }
    finish_with(rig, &scene);
}

static void kept_textures_are_shared_once(void **state) {
    Rig *rig = rig_of(state);
    skip_unless_emulated();
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    run_and_check(rig, &scene);
    Sharing after_one = *sharing_layer();
    run_and_check(rig, &scene);
    assert_int_equal(sharing_layer()->images_made, after_one.images_made);
    assert_int_equal(sharing_layer()->buffers_made, after_one.buffers_made);
    finish_with(rig, &scene);
}

static void a_whole_life_leaves_the_state_alone(void **state) {
    Rig *rig = rig_of(state);
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    UnusualState unusual = unusual_state_set();
    Snapshot before = snapshot_take();
    assert_ok(cel_run(rig->pipeline, &scene.gl, &error));
    assert_state_is(&before);
    assert_ok(cel_run(rig->pipeline, &scene.host, &error));
    cel_pipeline_destroy(&rig->pipeline);
    cel_context_destroy(&rig->context);
    assert_state_is(&before);
    unusual_state_clear(&unusual);
    uint8_t *picture = scene_read_output(&scene);
    assert_same_picture(&scene, picture);
    free(picture);
    scene_free(&scene);
}

// ---- Named inputs and several outputs ----

// A texture whose filter asks for mipmaps is incomplete, and so cannot be shared as an image.
static void run_portrait(const Rig *rig, cel_pipeline *pipeline, GLint filter, bool with_output) {
    static Portrait portrait;
    portrait_fill(&portrait, 5, CEL_ORIGIN_BOTTOM);
    if (!with_output)
        portrait.frame.output = (cel_plane){0};
    cel_frame frame = portrait.frame;
    frame.width = frame.height = 0;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        cel_plane *plane = frame_plane(&frame, slot);
        bool whole = plane->format == CEL_R32UI;
        if (!plane->memory)
            continue;
        *plane = cel_gl(texture_create(whole ? GL_R32UI : GL_R32F, PORTRAIT_WIDTH, PORTRAIT_HEIGHT,
                                       whole ? GL_RED_INTEGER : GL_RED,
                                       whole ? GL_UNSIGNED_INT : GL_FLOAT, plane->data));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    }
    assert_ok(cel_run(pipeline, &frame, &error));

    cel_frame wrong = frame;
    wrong.shown[0].plane = *frame_plane(&frame, TAG_SLOT);
    assert_refused(cel_run(pipeline, &wrong, &error), CEL_ERROR_ARGUMENT, "and the tag plane");
    wrong.shown[0] = (cel_named_plane){NULL, frame.shown[0].plane};
    assert_refused(cel_run(pipeline, &wrong, &error), CEL_ERROR_ARGUMENT, "needs a name");

    cel_gl_forget(rig->context);
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const cel_plane *host = frame_plane(&portrait.frame, slot);
        bool whole = host->format == CEL_R32UI;
        if (!host->memory)
            continue;
        glBindTexture(GL_TEXTURE_2D, frame_plane(&frame, slot)->texture);
        glGetTexImage(GL_TEXTURE_2D, 0, whole ? GL_RED_INTEGER : GL_RED,
                      whole ? GL_UNSIGNED_INT : GL_FLOAT, host->data);
        glDeleteTextures(1, &frame_plane(&frame, slot)->texture);
    }
    assert_portrait(&portrait);
}

static void named_and_shown_planes_may_be_textures(void **state) {
    Rig *rig = rig_of(state);
    bool counted = rig->route.path == CEL_GL_SHARE && sharing_is_emulated();
    cel_pipeline *pipeline = portrait_pipeline(rig->context, "fused");
    run_portrait(rig, pipeline, GL_NEAREST, true);
    run_portrait(rig, pipeline, GL_NEAREST, false);
    if (counted)
        assert_int_equal(sharing_layer()->buffers_made, 0);
    run_portrait(rig, pipeline, GL_NEAREST_MIPMAP_NEAREST, true);
    if (counted)
        assert_int_equal(sharing_layer()->buffers_made, PORTRAIT_PLANES);
    cel_pipeline_destroy(&pipeline);
}

// ---- Leaks ----

// Drivers count names up from 1, so every object has a name below that of a new one, or near it.
static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 20000; name++)
        count += glIsTexture(name) + glIsBuffer(name) + glIsFramebuffer(name) + glIsProgram(name) +
                 glIsShader(name) + glIsVertexArray(name) + glIsSampler(name);
    return count;
}

static void run_frames(const Rig *rig, Scene *scene, int count) {
    for (int frame = 0; frame < count; frame++) {
        if (frame % 10 == 0) {
            if (rig->route.keep_shared)
                cel_gl_forget(rig->context);
            if (frame % 20 == 0)
                scene_free(scene);
            scene_load(scene, "noise", 20 + frame % 50, 30 - frame % 50 / 2);
        }
        assert_ok(cel_run(rig->pipeline, &scene->gl, &error));
    }
}

static size_t heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static void a_thousand_frames_with_resizes_leak_nothing(void **state) {
    Rig *rig = rig_of(state);
    int objects_at_first = count_gl_objects();
    Scene scene = {0};
    run_frames(rig, &scene, 100);
    int objects = count_gl_objects(), references = faults_layer()->references;
    if (faults_layer()->calls == 0)
        print_message("OpenCL's objects are not counted: the faults layer is not on\n");
    // Drivers' pools grow now and then, but a leak grows in every stretch, by 32 bytes a frame or
    // more. The sanitizer build finds rarer ones.
    int steady_stretches = 0;
    for (int stretch = 0; stretch < 5; stretch++) {
        size_t heap = heap_in_use();
        run_frames(rig, &scene, 200);
        steady_stretches += heap_in_use() < heap + 200 * (size_t)16;
    }
    assert_true(steady_stretches > 0);
    assert_int_equal(count_gl_objects(), objects);
    assert_int_equal(faults_layer()->references, references);
    assert_int_equal(faults_layer()->mappings, 0);
    assert_output_matches(&scene, rig->pipeline);
    cel_pipeline_destroy(&rig->pipeline);
    cel_context_destroy(&rig->context);
    scene_free(&scene);
    assert_int_equal(count_gl_objects(), objects_at_first);
    assert_int_equal(faults_layer()->references, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_PATH(textures_give_the_picture_of_host_planes),
        ON_ROUTE(the_default_style_is_the_same_way_up, copy),
        ON_ROUTE(textures_mix_with_host_planes, copy),
        ON_ROUTE(textures_mix_with_host_planes, share),
        ON_ROUTE(textures_mix_with_host_planes, compute),
        ON_EVERY_PATH(textures_may_be_resized_and_made_anew),
        ON_ROUTE(kept_textures_are_shared_once, share_kept),
        ON_EVERY_PATH(a_whole_life_leaves_the_state_alone),
        ON_EVERY_PATH(named_and_shown_planes_may_be_textures),
        ON_EVERY_PATH(a_thousand_frames_with_resizes_leak_nothing),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
