#include "cli/options/engine.h"

#include <string.h>

static const char *parse_setting(const char *text, void *target) {
    return strchr(text, '=') ? parse_strings(text, target) : "stage.key=value";
}

// Takes "line,depth" as well as a repeated option. The words stay in argv, which may be written to.
static const char *parse_shows(const char *text, void *target) {
    StringList *shows = target;
    char *rest = NULL;
    if (!text[strspn(text, ", ")])
        return "the name of a plane";
    for (char *word = strtok_r((char *)text, ", ", &rest); word;
         word = strtok_r(NULL, ", ", &rest)) {
        bool repeated = false;
        for (int i = 0; i < shows->count; i++)
            repeated |= strcmp(shows->items[i], word) == 0;
        if (!repeated && shows->count == PICTURE_MAX_LAYERS)
            return "at most 32 planes";
        if (!repeated)
            parse_strings(word, shows);
    }
    return NULL;
}

static const char *parse_verbose(const char *text, void *target) {
    driver_filter_stop();
    return parse_flag(text, target);
}

void options_add_engine(CommandLine *line, EngineOptions *options, unsigned offered) {
    const struct {
        unsigned group;
        Option option;
    } all[] = {
        {OPTION_STYLE,
         {"style|s", "NAME|FILE", parse_string, &options->style,
          "one that 'celfuse styles' lists, or an INI file (toon)"}},
        {OPTION_STYLES,
         {"style|s", "NAME|FILE", parse_strings, &options->styles,
          "one that 'celfuse styles' lists, or an INI file; may be repeated"}},
        {OPTION_STYLE | OPTION_STYLES,
         {"set", "KEY=VALUE", parse_setting, &options->settings,
          "one parameter, as in outline.width=2px; may be repeated"}},
        {OPTION_SHOW,
         {"show", "PLANE,...", parse_shows, &options->shows,
          "a plane in place of the picture; several make a layered EXR"}},
        {OPTION_SCHEDULE,
         {"schedule", "S", parse_string, &options->schedule,
          "auto, fused, per-pass or a schedule's text (auto)"}},
        {OPTION_SCHEDULE,
         {"strict", NULL, parse_flag, &options->strict, "make all schedules agree bit for bit"}},
        {OPTION_DEVICE,
         {"device", "D", parse_string, &options->device,
          "an index, cpu, gpu, part of a name, or gl for compute shaders (the best)"}},
        {OPTION_DEVICE,
         {"verbose|v", NULL, parse_verbose, &options->verbose, "print the engine's remarks"}},
    };
    options_add(line, offered & (OPTION_STYLE | OPTION_STYLES) ? "Style and engine" : "Engine",
                NULL, 0);
    for (int i = 0; i < COUNT_OF(all); i++)
        if (offered & all[i].group)
            options_add(line, NULL, &all[i].option, 1);
}
