// Prints a style as compute shaders, with all its stages on, for a compiler to check. It needs no
// GL.
//   to_glsl STYLE desktop|es SCHEDULE PLANE...
#include "generate/generate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cel_status enable_all(cel_style *style, cel_error *error) {
    for (int i = 0; i < style->stage_count; i++)
        TRY(cel_style_set(style, style->params[style->stages[i].enabled].key, "true", error));
    return CEL_OK;
}

static cel_status print(cel_style *style, char **words, cel_error *error) {
    static Plan plan = {
        .device = {.type = CEL_DEVICE_GPU, .max_group_size = 128, .local_memory = 16384}};
    plan.language = strcmp(*words++, "es") == 0 ? LANGUAGE_GLSL_ES : LANGUAGE_GLSL;
    Schedule schedule;
    TRY(schedule_parse(*words++, &schedule, error));
    cel_frame frame = {.width = 64,
                       .height = 64,
                       .output = cel_host(NULL, CEL_RGBA8),
                       .camera.fov_y = 60,
                       .transparent = true};
    for (; *words; words++)
        *cel_frame_input(&frame, cel_input_find(*words)) = cel_host(NULL, CEL_RGBA16F);
    Layout layout;
    char *source = NULL;
    TRY(enable_all(style, error));
    TRY(layout_of_frame(&frame, &layout, error));
    layout.resizable = true;
    TRY(graph_build(style, &layout, NULL, &plan.graph, error));
    TRY(plan_make(&plan, &schedule, error));
    TRY(generate_program(&plan, &source, error));
    fputs(source, stdout);
    free(source);
    return CEL_OK;
}

int main(int argc, char **argv) {
    cel_style *style = NULL;
    cel_error error = {.message = "give a style, a flavour of GLSL, a schedule and planes"};
    cel_status status = argc > 4 ? cel_style_load(argv[1], &style, &error) : CEL_ERROR_ARGUMENT;
    if (status == CEL_OK)
        status = print(style, argv + 2, &error);
    cel_style_destroy(&style);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", error.message);
    return status != CEL_OK;
}
