#include "cli/commands/commands.h"
#include "cli/options/engine.h"
#include "cli/options/gbuffer.h"

#include <stdio.h>
#include <stdlib.h>

static cel_status print_info(GBuffer *gbuffer, GBufferSource *source, const cel_style *style,
                             cel_error *error) {
    TRY(gbuffer_ask_for_named(source, style, error));
    TRY(gbuffer_load(gbuffer, source, error));
    Text text = {0};
    char *description = NULL;
    gbuffer_describe(gbuffer, &text);
    TRY(text_finish(&text, &description, error));
    // Names from the file must not reach the terminal as escapes.
    for (const char *c = description; *c; c++)
        putchar((unsigned char)*c < ' ' && *c != '\n' ? '?' : *c);
    free(description);
    return CEL_OK;
}

int command_info(int argc, char **argv) {
    GBufferSource source = {.for_exr = true}; // to show the overscan
    EngineOptions engine = {0};
    CommandLine line = {.usage = "[FILE] [OPTION...]",
                        .about = "Shows the planes that stylize would take from a G-buffer, and "
                                 "what it would assume.",
                        .max_operands = 1};
    options_add_engine(&line, &engine, OPTION_STYLE);
    options_add_planes(&line, &source);
    options_add_conventions(&line, &source.conventions);
    if (!options_parse(&line, argc, argv) || !gbuffer_from_operands(&line, &source))
        return line.exit_status;
    GBuffer gbuffer = {0};
    cel_error error;
    cel_style *style = NULL;
    cel_status status = engine_load_style(&engine, &style, &error);
    if (status == CEL_OK)
        status = print_info(&gbuffer, &source, style, &error);
    cel_style_destroy(&style);
    gbuffer_free(&gbuffer);
    return status == CEL_OK ? EXIT_SUCCESS : report_failure(&error);
}
