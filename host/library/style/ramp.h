// Finds the ramp in an image.
#ifndef CEL_STYLE_RAMP_H
#define CEL_STYLE_RAMP_H

#include "style/style.h"

// Cuts `image` down to one row that runs from no light to full light: its first row, or, if only
// its columns are ramps, one of those from its darker end. `label` names it in messages.
cel_status ramp_from_image(ParamImage *image, const char *label, cel_error *error);

#endif
