// Settings that are each valid, but cannot take effect together or on a frame.
#ifndef CEL_STYLE_CHECK_H
#define CEL_STYLE_CHECK_H

#include "style/style.h"

// A style that fails these still runs: values are set one at a time, and it may serve many shots.

// Names each `rising` list that falls, and each `per=` list of the wrong length.
cel_status style_check_lists(const cel_style *style, cel_error *error);
// Names an override for each of the id and material planes that the frame lacks, and each
// value of a stage that is asleep.
cel_status style_check_overrides(const cel_style *style, const cel_frame *frame, cel_error *error);

// This one stops a frame: each name must match one of the frame's, whose plane is there.
cel_status style_check_names(const cel_style *style, const cel_frame *frame, cel_error *error);

#endif
