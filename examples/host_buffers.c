// Stylizes a G-buffer that lies in ordinary memory, with no OpenGL.
//   host_buffers > ball.ppm
#include <celfuse/celfuse.h>

#include <math.h>
#include <stdio.h>

enum { SIZE = 256 };

static float albedo[SIZE][SIZE][3], normal[SIZE][SIZE][3], depth[SIZE][SIZE];
static unsigned char picture[SIZE][SIZE][3];

// An orange ball before a blue wall, in view space: x right, y up, z towards the eye.
static void draw_scene(void) {
    const float orange[3] = {0.9F, 0.3F, 0.05F}, blue[3] = {0.3F, 0.5F, 0.8F};
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++) {
            float x = 3.0F * (float)column / SIZE - 1.5F, y = 1.5F - 3.0F * (float)row / SIZE;
            bool ball = x * x + y * y < 1;
            const float on_ball[3] = {x, y, sqrtf(fabsf(1 - x * x - y * y))}, wall[3] = {0, 0, 1};
            depth[row][column] = ball ? 5 - on_ball[2] : 8;
            for (int c = 0; c < 3; c++) {
                albedo[row][column][c] = ball ? orange[c] : blue[c];
                normal[row][column][c] = ball ? on_ball[c] : wall[c];
            }
        }
}

int main(void) {
    draw_scene();
    const cel_frame frame = {
        .width = SIZE,
        .height = SIZE,
        .albedo = cel_host(albedo, CEL_RGB32F),
        .normal = cel_host(normal, CEL_RGB32F),
        .depth = cel_host(depth, CEL_R32F),
        .camera = {.ortho_width = 3},
        .output = cel_host(picture, CEL_FORMAT(CEL_SRGB8, 3)),
    };

    cel_error error;
    cel_context *context = NULL;
    cel_pipeline *toon = NULL;
    bool failed =
        cel_context_create(NULL, &context, &error) ||
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "toon"}, &toon, &error) ||
        cel_style_set(cel_pipeline_style(toon), "outline.width", "3px", &error) ||
        cel_run(toon, &frame, &error);
    cel_pipeline_destroy(&toon);
    cel_context_destroy(&context);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("P6\n%d %d\n255\n", SIZE, SIZE);
    return fwrite(picture, sizeof picture, 1, stdout) != 1;
}
