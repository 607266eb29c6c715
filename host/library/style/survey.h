// A dry run of a stage's code. It follows calls and loops as far as their numbers are constants, to
// count operations and reads, and to find a read beyond the declared radius.
#ifndef CEL_STYLE_SURVEY_H
#define CEL_STYLE_SURVEY_H

#include "style/style.h"

typedef struct {
    int reach, step, taps_x, taps_y; // given: REACH, STEP, TAPS_X and TAPS_Y
    struct {
        int radius_x, radius_y; // given
        double reads;           // for one pixel
    } inputs[MAX_STAGE_INPUTS];
    double operations;
    bool skips; // it asks whether any lane needs some of its work
} Survey;

cel_status survey_stage(const cel_style *style, const Stage *stage, Survey *survey,
                        cel_error *error);

#endif
