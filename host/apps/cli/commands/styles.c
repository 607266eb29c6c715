#include "cli/commands/commands.h"
#include "cli/jobs/worklist.h"
#include "cli/options/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static cel_status list_styles(cel_error *error) {
    const char *name = NULL;
    for (int i = 0; (name = cel_builtin_style(i)); i++) {
        cel_style *style = NULL;
        TRY(cel_style_load(name, &style, error));
        printf("%-9s %s\n", name, cel_style_description(style));
        cel_style_destroy(&style);
    }
    return CEL_OK;
}

static void print_parameters(const cel_style *style) {
    printf("%s: %s\n\n", cel_style_name(style), cel_style_description(style));
    cel_param_info param;
    for (int i = 0; cel_style_param(style, i, &param); i++) {
        printf("%s = %s\n    %s", param.key, param.text, param.help);
        if (param.choices)
            printf(" [%s]", param.choices);
        else if ((param.type == CEL_PARAM_FLOAT || param.type == CEL_PARAM_INT) &&
                 param.min > -1e30F && param.max < 1e30F)
            printf(" [%g..%g]", param.min, param.max);
        printf("\n");
    }
}

static cel_status print_reference(const cel_style *style, cel_error *error) {
    char *text = NULL;
    TRY(cel_style_reference(style, &text, error));
    fputs(text, stdout);
    cel_free(text);
    return CEL_OK;
}

static cel_status save_style(const cel_style *style, const char *path, bool force,
                             cel_error *error) {
    TRY(check_spares_style(path, style, error));
    struct stat present;
    if (!force && stat(path, &present) == 0 && S_ISREG(present.st_mode) && present.st_size > 0)
        return FAIL(error, CEL_ERROR_FILE, "%s exists; choose another name, or add --force", path);
    return cel_style_save(style, path, error);
}

static cel_status show_style(const EngineOptions *options, bool reference, const char *save,
                             bool force, cel_error *error) {
    cel_style *style = NULL;
    TRY(engine_load_style(options, &style, error));
    cel_status status = CEL_OK;
    if (save)
        status = save_style(style, save, force, error);
    else if (reference)
        status = print_reference(style, error);
    else
        print_parameters(style);
    cel_style_destroy(&style);
    return status;
}

int command_styles(int argc, char **argv) {
    EngineOptions engine = {0};
    bool reference = false, force = false;
    const char *save = NULL;
    const Option options[] = {
        {"reference", NULL, parse_flag, &reference,
         "its stages, planes and parameters as Markdown"},
        {"save", "FILE.ini", parse_string, &save, "write it, with each --set, as a file to edit"},
        {"force", NULL, parse_flag, &force, "let --save replace a file"},
    };
    CommandLine line = {.usage = "[NAME | FILE.ini] [OPTION...]",
                        .about = "Lists the built-in styles, or the parameters of one style.",
                        .max_operands = 1};
    options_add(&line, "Options", options, COUNT_OF(options));
    options_add_engine(&line, &engine, OPTION_STYLE);
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    if (line.operand_count > 0)
        engine.style = line.operands[0];
    bool one = engine.style || engine.settings.count > 0 || reference || save;
    cel_error error;
    cel_status status =
        one ? show_style(&engine, reference, save, force, &error) : list_styles(&error);
    return status == CEL_OK ? EXIT_SUCCESS : report_failure(&error);
}
