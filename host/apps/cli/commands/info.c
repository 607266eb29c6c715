#include "cli/commands/commands.h"
#include "cli/options/engine.h"
#include "cli/options/gbuffer.h"
#include "files/gbuffers/name_list.h"
#include "raster/scenes/builtin.h"
#include "raster/staging/studio.h"

#include <stdio.h>
#include <stdlib.h>

static cel_status describe_gbuffer(GBufferSource *source, const EngineOptions *engine, Text *text,
                                   cel_error *error) {
    GBuffer gbuffer = {0};
    cel_style *style = NULL;
    TRY(engine_load_style(engine, &style, error));
    cel_status status = gbuffer_ask_for_named(source, style, error);
    if (status == CEL_OK)
        status = gbuffer_ask_for_names(source, error);
    if (status == CEL_OK)
        status = gbuffer_load(&gbuffer, source, error);
    if (status == CEL_OK)
        gbuffer_describe(&gbuffer, text);
    cel_style_destroy(&style);
    gbuffer_free(&gbuffer);
    return status;
}

// An object's own name comes before those of what holds it.
static void describe_objects(cel_names names, Text *text) {
    for (int i = 0; i < names.count; i++) {
        bool holds = i > 0 && names.items[i].id == names.items[i - 1].id;
        if (holds)
            text->length -= !text->failed; // to go on in the same line
        names_print((cel_names){&names.items[i], 1}, holds ? ", in " : "  ", !holds, text);
    }
}

static cel_status describe_scene(const SceneChoice *choice, Text *text, cel_error *error) {
    Scene scene = {0};
    cel_status status = studio_open(&scene, choice, error);
    text_printf(text, "object names:\n");
    describe_objects(scene.object_names, text);
    text_printf(text, "material names:\n");
    names_print(scene.material_names, "  ", true, text);
    scene_free(&scene);
    return status;
}

// Names from the file must not reach the terminal as escapes, those from U+0080 to U+009F included.
static void print_plainly(const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool high = *c == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        putchar(high || *c == 0x7f || (*c < ' ' && *c != '\n' && *c != '\t') ? '?' : *c);
        c += high;
    }
}

int command_info(int argc, char **argv) {
    GBufferSource source = {.for_exr = true}; // to show the overscan
    EngineOptions engine = {0};
    SceneChoice scene = {0};
    CommandLine line = {
        .usage = "[FILE | MODEL | --scene NAME] [OPTION...]",
        .about = "Shows the planes that stylize would take from a G-buffer, and what it would\n"
                 "assume. Lists the names of objects and materials, of a model too.",
        .max_operands = 1};
    options_add(&line, "Scene",
                &(Option){"scene", "NAME", parse_string, &scene.builtin,
                          "a built-in scene: " BUILTIN_SCENES},
                1);
    options_add_engine(&line, &engine, OPTION_STYLE);
    options_add_planes(&line, &source);
    options_add_conventions(&line, &source.conventions);
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    if (scene.builtin && line.operand_count > 0)
        return report_usage("give a file or --scene, not both");
    if (!scene.builtin && !gbuffer_from_operands(&line, &source))
        return line.exit_status;
    if (source.file && is_model_name(source.file))
        scene.model = source.file;
    Text text = {0};
    char *description = NULL;
    cel_error error;
    cel_status status = scene.model || scene.builtin
                            ? describe_scene(&scene, &text, &error)
                            : describe_gbuffer(&source, &engine, &text, &error);
    if (status == CEL_OK)
        status = text_finish(&text, &description, &error);
    if (status == CEL_OK)
        print_plainly(description);
    text_free(&text);
    free(description);
    return status == CEL_OK ? EXIT_SUCCESS : report_failure(&error);
}
