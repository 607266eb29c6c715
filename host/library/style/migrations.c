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
    {2, "toon/catcher", "lines/line", "toon/band"},
    {2, "layers/shadow-matte", "toon/band", NULL},
    {2, "layers/shadow-matte", "classic/ink", "classic/band"},
    {2, "relight/shadow-matte", "relight/compose", NULL},
    {2, "toon/rim-light", "glow", "toon/shade"},
    {2, "strokes/subject", "lines/crowd", NULL},
    {2, "strokes/by-distance", "strokes/subject", NULL},
    {2, "strokes/by-light", "strokes/by-distance", NULL},
    {2, "strokes/balance", "strokes/by-light", NULL},
    {2, "strokes/tapering", "strokes/balance", NULL},
    {2, "strokes/wobbling", "strokes/tapering", NULL},
    {2, "strokes/siding", "strokes/wobbling", NULL},
    {2, "strokes/diluting", "strokes/siding", NULL},
    {2, "layers/sorting", "strokes/diluting", NULL},
    {2, "strokes/trimming", "lines/line", "strokes/siding"},
    {2, "layers/fill-layer", "lines/ink", NULL},
    {2, "layers/fill-layer", "classic/ink", NULL},
    {2, "classic/ink-layer", "classic/ink", NULL},
    {2, "strokes/veil", "layers/fill-layer", "strokes/diluting"},
    {2, "strokes/veil-line", "strokes/veil", NULL},
    {2, "layers/ink-layer", "cover", "lines/ink"},
    {2, "layers/outline-matte", "layers/ink-layer", "layers/sorting"},
    {2, "layers/id-edge-matte", "layers/outline-matte", NULL},
    {2, "layers/material-edge-matte", "layers/id-edge-matte", NULL},
    {2, "layers/crease-matte", "layers/material-edge-matte", NULL},
    {2, "layers/color-edge-matte", "layers/crease-matte", NULL},
    {0},
};
