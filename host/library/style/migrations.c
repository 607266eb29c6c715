// The tables that take a stored style to the present format.
#include "style/migrate.h"

// 2 added `format`, groups and the removal of overrides.
const int present_format = 2;

// To rename something, raise the format and add a row; never use the old name again.
//   {3, "lines/pen", "lines/nib"}      a stage, with its name and its keys
//   {3, "band.shadow", "band.shade"}   one key
const Migration migrations[] = {
    {2, "toon/metal", "toon/remainder"},
    {0},
};

const Addition additions[] = {
    {2, "lines/hairline", "lines/edge", NULL},
    {2, "lines/stray", "lines/hairline", NULL},
    {2, "lines/tally", "lines/stray", NULL},
    {2, "lines/sift", "lines/tally", NULL},
    {2, "lines/range", "lines/pen", NULL},
    {2, "lines/haze", "lines/range", NULL},
    {2, "lines/crowd", "lines/seed", "lines/pen"},
    {2, "lines/lean", "lines/line", "mtoon"},
    {2, "lines/soften", "lines/lean", NULL},
    {2, "lines/soften-alpha", "lines/soften", NULL},
    {2, "toon/roundness", "lines/row-word", "toon/remainder"},
    {2, "toon/gloom", "toon/key", NULL},
    {2, "lines/facing", "toon/gloom", NULL},
    {2, "lines/facing", "lines/row-word", "relight/base"},
    {2, "toon/catcher", "toon/band", NULL},
    {0},
};
