// A loaded style, as the planner and the generator read it. docs/stages.md gives the syntax.
#ifndef CEL_STYLE_STYLE_H
#define CEL_STYLE_STYLE_H

#include "base/error.h"

enum {
    NAME_SIZE = 40, // names are a lower-case letter, then lower-case letters, digits and hyphens
    KEY_SIZE = 2 * NAME_SIZE,
    PATTERN_SIZE = 160,
    MAX_STAGES = 96,
    MAX_STAGE_INPUTS = 16,
    MAX_STAGE_PARAMS = 32,
    MAX_STAGE_FUNCTIONS = 64,
    MAX_LIST_LENGTH = 32,
    MAX_RADIUS = 64,
    MAX_LINE_WIDTH = 64, // pixels
    NO_PARAM = -1,
    UNDECLARED = -1,
    MAX_MAGNITUDE = 1000000, // of a parameter that declares no range
};

// Linear RGB triples, top row first. A LUT has one row.
typedef struct {
    int width, height;
    float *texels; // NULL for "none"
} ParamImage;

typedef struct {
    char *text; // as cel_style_set reads it; for an image, a built-in name or an absolute path
    float values[3 * MAX_LIST_LENGTH];
    int count; // of values
    ParamImage image;
} ParamValue;

// The later kind wins.
typedef enum {
    BY_MATERIAL_NAME,
    BY_MATERIAL,
    BY_OBJECT_NAME,
    BY_ID,
    BY_PLANE,
    OVERRIDE_KINDS
} OverrideKind;

typedef struct {
    OverrideKind kind;
    int first, last;         // numbers
    char name[PATTERN_SIZE]; // or else a pattern, or a plane
} Selector;

typedef struct {
    Selector selector;
    ParamValue value; // with the count of the parameter's own value
} Override;

typedef struct {
    char key[KEY_SIZE]; // "stage.name"
    cel_param_type type;
    float min, max;
    bool rising; // a list that must not fall
    bool wakes;  // a dormant stage runs once it is set
    int per;     // a list that has an item for each of this other one's; or NO_PARAM
    char *help, *default_text, *choices;
    ParamValue value;
    Override *overrides; // in the order of selector_compare
    int override_count, override_capacity;
} Param;

typedef enum {
    RADIUS_FIXED,
    RADIUS_PARAM, // an int parameter
    RADIUS_REACH, // half the widest of the stage's width parameters, in whole pixels
    RADIUS_STEP,  // the step of this round of a flood
} RadiusKind;

typedef struct {
    RadiusKind kind;
    int value; // pixels, or an index into the style's parameters
} Radius;

typedef enum {
    WITHOUT_FAIL,    // the frame is refused
    WITHOUT_DEFAULT, // `optional`: has(plane) is false
    WITHOUT_SKIP,    // `or-skip`: the stage is left out
} Without;

typedef struct {
    char plane[NAME_SIZE];
    Radius radius_x, radius_y;
    Without without;
    bool or_zero;           // where the plane is zero all over the radius, the stage gives zero
    char unless[NAME_SIZE]; // not read where this plane exists; "" for always
    char before[NAME_SIZE]; // read as this earlier stage read it; "" for as it is now
    int when;               // read only while this int, bool or choice is not 0; or NO_PARAM
    int channels;           // of the plane, from the frame's planes or an earlier stage; else 1
    bool whole;             // the stage sees whole numbers
} StageInput;

typedef struct {
    char name[KEY_SIZE]; // as the stage's code spells it: "shadow", or "light.direction"
    int param;           // an index into the style's parameters
    bool wakes;          // the stage, which is dormant, runs once it is set
} StageParam;

typedef enum { STAGE_PIXEL, STAGE_FLOOD, STAGE_MEAN } StageKind;

typedef struct {
    char name[NAME_SIZE]; // unique in the style
    char *path;           // "kernels/stages/..." for a built-in stage, else an absolute path
    char *source;         // the whole file, without a BOM
    char *description;
    StageKind kind;
    bool needs_view; // it uses the view vector or view space
    bool dormant;    // left out until a parameter or a live stage wakes it
    int wakes;       // the index of a stage that must run for this one, or UNDECLARED
    bool sidelong;   // it works to one side of an edge, and so reaches further
    int enabled;     // the index of its parameter "<name>.enabled"
    int cost;        // operations a pixel, or UNDECLARED
    int cost_param;  // an int parameter that multiplies the cost, or NO_PARAM

    StageInput inputs[MAX_STAGE_INPUTS];
    int input_count;

    char output[NAME_SIZE];
    cel_format output_format; // between kernels: CEL_UNORM8, CEL_HALF, CEL_FLOAT or CEL_UINT32
    bool is_rgba;             // it is a colour, multiplied by its alpha

    StageParam params[MAX_STAGE_PARAMS]; // declared here or used from another stage
    int param_count;

    char functions[MAX_STAGE_FUNCTIONS][NAME_SIZE]; // and the file's constants and types
    int function_count;
} Stage;

// As a stage's code calls it: "lane" to "vec4", or "ilane" to "ivec4".
const char *value_type(int channels, bool whole);
const char *output_type(const Stage *stage);
bool has_width(const cel_style *style, const Stage *stage);
// The last stage that writes a plane; NULL if there is none, or `plane` is NULL.
const Stage *last_writer(const cel_style *style, const char *plane);

// Visits a parameter's overrides of one kind.
#define FOR_OVERRIDES(own, param, of_kind)                                                         \
    for (const Override *(own) = (param)->overrides;                                               \
         (own) && (own) < (param)->overrides + (param)->override_count; (own)++)                   \
        if ((own)->selector.kind == (of_kind))

struct cel_style {
    char *name, *description;
    Stage *stages;
    int stage_count;
    Param *params;
    int param_count;
    char **files; // absolute paths of the style and stage files that it was made from
    int file_count;
    // What a saved copy can extend; either may be NULL.
    char *base_file;     // the absolute path of the file that its own text extends
    const char *builtin; // the built-in style that it is, or that it comes down from

    // Raised by a change that may alter the generated source: a compiled-in value, a list's length,
    // any width, an image's presence, whether a stage is awake, or which parameters have which
    // kinds of override and follow which planes.
    unsigned structure_revision;
    // Raised by a change to an image or an override, or to a value that has overrides.
    unsigned table_revision;
};

#endif
