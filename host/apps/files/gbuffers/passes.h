// Finds planes among an EXR's channels, which are named [view layer.]pass.component.
#ifndef CEL_FILES_GBUFFERS_PASSES_H
#define CEL_FILES_GBUFFERS_PASSES_H

#include "files/gbuffers/views.h"
#include "style/inputs.h"

// What a pass's name says about its values.
enum {
    PASS_WORLD = 1,        // normals in world space
    PASS_RADIAL = 2,       // distance from the eye
    PASS_RAY_RELATIVE = 4, // normals along right, down and forward of each pixel's own ray
    PASS_Z_UP = 8,         // of a world whose up is +z, and whose front faces -y
    PASS_UNREAL = 16,      // depth whose sky lies at 1e8
    PASS_CRYPTOMATTE = 32, // hashes of names
};

enum { MAX_CHANNELS = 4096 };
enum { PASS_NAME_SIZE = 520 }; // a part's name, a dot and a channel's name

typedef struct {
    int channels[4];
    int count; // 0 if nothing was found
    unsigned traits;
    char name[PASS_NAME_SIZE];
} Pass;

// All empty for a channel of another view.
typedef struct {
    char channel[EXR_NAME_SIZE]; // without its view
    char layer[PASS_NAME_SIZE], pass[PASS_NAME_SIZE], component[PASS_NAME_SIZE];
    char whole[PASS_NAME_SIZE]; // layer.pass
    bool used, copied;
} ChannelName;

typedef struct {
    const ExrFile *file;
    const ExrHeader *header;
    ChannelName *names;
    const char *layer, *view; // the chosen ones; `view` may be NULL
    bool lit_diffuse;         // the pass "diffuse" is Arnold's, and not V-Ray's albedo
} Passes;

// `view` may be NULL, and `layer` too unless the file has several. Free `passes` after a failure
// too.
cel_status passes_open(Passes *passes, const ExrFile *file, const char *layer, const char *view,
                       cel_error *error);
void passes_free(Passes *passes);

// By the table of names, or for a named input by its own. Finding none is no failure.
cel_status passes_recognize(const Passes *passes, const InputKind *kind, Pass *pass,
                            cel_error *error);
// Indirect light that belongs with a recognized pass of direct light.
Pass passes_indirect_light(const Passes *passes);
// By a name from the user: a pass, a channel, or channels with commas between.
Pass passes_lookup(const Passes *passes, const InputKind *kind, const char *name);
// Gives `pass`, which has its name, the components with these letters. False if one is missing.
bool passes_take(const Passes *passes, Pass *pass, const char *letters, size_t count);
// The file's plain channels or its only pass, whatever they are called.
Pass passes_plain(const Passes *passes, const InputKind *kind);

// Appends the names of all passes, with commas between.
void passes_list(const Passes *passes, Text *text);
// The same for those that have no channel in `used`.
void passes_list_unused(Passes *passes, const Pass *used, int count, Text *text);

#endif
