// The options that choose a look and a device.
#ifndef CEL_CLI_OPTIONS_ENGINE_H
#define CEL_CLI_OPTIONS_ENGINE_H

#include "cli/options/command_line.h"
#include "setup/engine.h"

// Which options a command offers.
enum {
    OPTION_STYLE = 1,    // --style, --set
    OPTION_SHOW = 2,     // --show
    OPTION_SCHEDULE = 4, // --schedule, --strict
    OPTION_DEVICE = 8,   // --device, --verbose
    OPTION_ALL = 15,
    OPTION_STYLES = 16, // --style that may be repeated, and --set, in place of OPTION_STYLE
};
void options_add_engine(CommandLine *line, EngineOptions *options, unsigned offered);

#endif
