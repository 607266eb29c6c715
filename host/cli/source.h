// The options that say where a G-buffer's planes are, and what camera took them.
#ifndef CEL_CLI_SOURCE_H
#define CEL_CLI_SOURCE_H

#include "cli/options.h"
#include "files/gbuffer.h"

// --layer, and one option a plane.
void options_add_planes(CommandLine *line, GBufferSource *source);
// --depth-encoding, --near, --far, --fov, --ortho, --view-matrix, --look, --up, --normal-space and
// --normal-encoding.
void options_add_conventions(CommandLine *line, Conventions *conventions);

#endif
