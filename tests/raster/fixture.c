#include "fixture.h"

#include "base/file.h"
#include "files/images/pixels.h"
#include "raster/drawing/targets.h"

Scene scene;
Rendering drawn;

static Headless gl;
static Renderer *renderer;
static void *pixels;

int fixture_start(void **state) {
    (void)state;
    const HeadlessDesc desc = {.major = RENDERER_GL_MAJOR, .minor = RENDERER_GL_MINOR};
    assert_ok(headless_create(&gl, &desc, &error));
    return 0;
}

int fixture_stop(void **state) {
    (void)state;
    renderer_destroy(&renderer);
    scene_free(&scene);
    free(pixels);
    headless_destroy(&gl);
    return 0;
}

int fixture_close(void **state) {
    (void)state;
    scene_free(&scene);
    return 0;
}

cel_status try_open(SceneChoice choice, cel_error *error) {
    renderer_destroy(&renderer);
    scene_free(&scene);
    return studio_open(&scene, &choice, error);
}

void open_scene(SceneChoice choice) {
    assert_ok(try_open(choice, &error));
}

void write_text(const char *path, const char *text) {
    assert_ok(file_write(path, text, strlen(text), &error));
}

Shot compose(ShotChoice choice, int width, int height) {
    Shot shot;
    assert_ok(shot_compose(&scene, &choice, (float)width / (float)height, &shot, &error));
    return shot;
}

ShotChoice head_on(void) {
    ShotChoice choice = shot_no_choice();
    choice.bearing = choice.sun = (Bearing){0, 0};
    choice.orthographic = choice.no_ground = true;
    return choice;
}

void draw(Shot shot, int width, int height) {
    if (!renderer)
        assert_ok(renderer_create(&scene, &renderer, &error));
    assert_ok(
        renderer_draw(renderer, &shot, width, height, (1U << CEL_INPUT_COUNT) - 1, &drawn, &error));
    free(pixels);
    assert_ok(targets_download(&drawn.frame, &pixels, &error));
}

static float channel_at(int plane, int x, int y, int channel) {
    cel_frame *frame = &drawn.frame;
    return pixel_value(frame_plane(frame, plane), frame->width, frame->height, x, y, channel);
}

float value_at(int plane, int x, int y) {
    return channel_at(plane, x, y, 0);
}

vec3s vector_at(int plane, int x, int y) {
    return (vec3s){
        {channel_at(plane, x, y, 0), channel_at(plane, x, y, 1), channel_at(plane, x, y, 2)}};
}

int count_pixels(int plane, bool (*counts)(vec3s value)) {
    int count = 0;
    EACH_PIXEL(x, y)
    count += counts(vector_at(plane, x, y));
    return count;
}
