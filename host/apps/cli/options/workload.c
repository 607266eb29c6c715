#include "cli/options/workload.h"

#include "bench/workloads/frames.h"
#include "cli/options/gbuffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *parse_chain(const char *text, void *target) {
    float numbers[3];
    bool valid = read_floats(text, numbers, 3) && numbers[0] >= 1 && numbers[0] <= MAX_CHAIN_DEPTH;
    for (int i = 0; i < 3 && valid; i++)
        valid = numbers[i] >= 0 && numbers[i] < 1e6F && numbers[i] == (float)(int)numbers[i];
    _Static_assert(MAX_CHAIN_DEPTH == 32, "the message states the limit");
    if (!valid)
        return "a depth of 1 to 32, a radius and an amount of work, such as 4,1,16";
    *(Chain *)target = (Chain){(int)numbers[0], (int)numbers[1], (int)numbers[2]};
    return NULL;
}

static const char *parse_scene(const char *text, void *target) {
    *(const char **)target = scene_name(read_choice(text, SCENE_NAMES));
    return *(const char **)target ? NULL : SCENE_NAMES;
}

static const char *parse_planes(const char *text, void *target) {
    do {
        char name[32];
        int length = (int)strcspn(text, ",");
        snprintf(name, sizeof name, "%.*s", length, text);
        int input = cel_input_find(name);
        if (input < 0)
            return "names of input planes, such as color,depth";
        *(uint32_t *)target |= 1U << input;
        text += length;
    } while (*text++);
    return NULL;
}

void options_add_workload(CommandLine *line, WorkloadOptions *options, unsigned engine_options) {
    options_add_engine(line, &options->engine, engine_options | OPTION_DEVICE);
    const Option table[] = {
        {"scene", "NAME", parse_scene, &options->scene, "a built-in frame: " SCENE_NAMES},
        {"size", "WxH", parse_size, &options->size, "default: 1920x1080, or that of --input"},
        {"input", "FILE", parse_string, &options->source.file,
         "a G-buffer or a photograph, packed like the scenes"},
        {"keep-planes", NULL, parse_flag, &options->keep_planes,
         "use the file's planes as they are"},
        {"planes", "LIST", parse_planes, &options->planes,
         "only these of the frame's planes; cel_gl_apply has color,depth"},
        {"chain", "D,R,W", parse_chain, options->chains,
         "a synthetic style: D stencils of radius R, each with W multiply-adds"},
    };
    options_add(line, "Workload", table, COUNT_OF(table));
    options_add_planes(line, &options->source);
    options_add_conventions(line, &options->source.conventions);
}

int workload_check(const WorkloadOptions *options) {
    if (options->scene && gbuffer_first_file(&options->source))
        return report_usage("give --scene or --input, not both");
    if (options->keep_planes && (!gbuffer_first_file(&options->source) || options->size.width))
        return report_usage("--keep-planes needs --input, and cannot go with --size");
    if (options->chains->depth && (options->engine.style || options->engine.styles.count))
        return report_usage("give --chain or --style, not both");
    return EXIT_SUCCESS;
}
