// G-buffers on disk: one multilayer EXR, one file a plane, or a mixture.
#ifndef CEL_FILES_GBUFFERS_GBUFFER_H
#define CEL_FILES_GBUFFERS_GBUFFER_H

#include "base/text.h"
#include "files/images/shot_facts.h"
#include "style/inputs.h"
#include "style/style.h"

#define ALL_INPUTS ((1U << CEL_INPUT_COUNT) - 1U)

enum { MAX_COPIES = 32 };

// What the user says about the files. It wins over what they say themselves; zero says nothing.
typedef struct {
    cel_camera camera;
    bool has_depth_encoding, has_space, has_shift;
    bool disparity; // depth is stored as near / distance, and becomes linear on loading
    float shift[2]; // as in ShotFacts
    cel_normal_encoding normal_encoding;
    unsigned flipped; // bit i: negate component i of the normals
    ColorSpace color;
} Conventions;

// An input that cel_frame has no member for.
typedef struct {
    char name[NAME_SIZE]; // "" past the last
    int channels;         // 0: as many as the file has
    Meaning meaning;
} NamedInput;

typedef struct GBuffer GBuffer;

typedef struct {
    const char *file;  // a multilayer EXR, another picture as the colour, or NULL
    const char *layer; // its view layer; NULL if it has only one
    const char *view;  // of a stereo pair; NULL for the default
    // By slot: a file, a pass or channels of `file`, or "none". NULL: recognized by name.
    const char *planes[OUTPUT_SLOT];
    NamedInput named[CEL_MAX_NAMED];
    uint32_t unwanted;   // bit i: leave input i out, as in ~cel_style_inputs()
    unsigned selections; // bit k: the style has overrides of OverrideKind k
    Conventions conventions;
    const char *copies[MAX_COPIES]; // patterns of passes for the shot to carry; they need `for_exr`
    bool names_only;                // reads no pixels, and gives nothing but Cryptomatte's names
    bool for_exr;         // keeps the overscan and the attributes, which only an EXR can take on
    cel_context *pin_for; // the planes go to pinned memory of this context; may be NULL
    // Optional. Is told when the G-buffer is final but for the pixels of its colours.
    void (*on_layout)(void *user, const GBuffer *gbuffer);
    void *user;
} GBufferSource;

// The slot of an input, which is added to the named ones if it is new; -1 if they are too many.
int gbuffer_find_slot(GBufferSource *source, const char *name);
// Adds the named inputs of the style, and the names that it selects by. Like the other inputs, they
// are absent if the files lack them.
cel_status gbuffer_ask_for_named(GBufferSource *source, const cel_style *style, cel_error *error);
// For gbuffer_describe: asks for all names, whatever the style.
cel_status gbuffer_ask_for_names(GBufferSource *source, cel_error *error);
// The multilayer file, else what is given for the first plane; NULL if nothing is.
const char *gbuffer_first_file(const GBufferSource *source);

typedef struct GBufferFiles GBufferFiles;

// Starts zeroed. Loading another frame in the same GBuffer reuses its memory.
struct GBuffer {
    cel_frame frame; // host planes, often with channels apart; `output` is left to the caller
    ShotFacts shot;  // the frame is its data window
    cel_error doubt; // unless its status is CEL_OK, a warning that the files may be misread
    char *hints;     // as given to gbuffer_save, or NULL
    GBufferFiles *files;
};

cel_status gbuffer_load(GBuffer *gbuffer, const GBufferSource *source, cel_error *error);
// Also needed after a failure.
void gbuffer_free(GBuffer *gbuffer);
// Adds the name of an object or material that is not in this frame.
cel_status gbuffer_add_absent(GBuffer *gbuffer, OverrideKind kind, const char *name,
                              cel_error *error);
// The memory that its planes take.
size_t gbuffer_bytes(const GBuffer *gbuffer);

// Appends lines that say what was recognized in the files and what is assumed.
void gbuffer_describe(const GBuffer *gbuffer, Text *text);
// Adds to an engine's complaint about a missing plane or camera what the files hold, and the cure.
void gbuffer_advise(const GBuffer *gbuffer, cel_error *error);

// Writes the input planes, which are in host memory in any format, with the names, the camera and
// conventions, as an EXR that loads to the same picture. `hints`, which may be NULL, is text that
// travels with them: what the scene asks of a style.
cel_status gbuffer_save(const cel_frame *frame, const char *hints, const char *path,
                        cel_error *error);

#endif
