// Runs a job over its frames, or over one still: the next frame is read and the last one written
// while this one is drawn. A frame that fails is reported, and the others go on.
#ifndef CEL_CLI_JOBS_SEQUENCE_H
#define CEL_CLI_JOBS_SEQUENCE_H

#include "cli/options/command_line.h"
#include "files/images/picture.h"

typedef struct {
    const char *output; // a file, a frame pattern, or "-" for PNGs on standard output
    const char *frames;
    bool skip_existing;
    bool quiet;
} SequenceOptions;

// -o, --frames, --skip-existing and --quiet.
void options_add_sequence(CommandLine *line, SequenceOptions *options);

// Frames take turns in two slots, or in this many if a GPU holds three while one is being read.
enum { SEQUENCE_SLOTS = 4 };

typedef struct {
    int number;           // 1 for a still
    int slot;             // its data stays the frame's own from `read` until its picture is done
    bool numbered;        // false for a still, whose paths are not patterns
    cel_context *pin_for; // what `read` pins its planes for; may be NULL
} SequenceFrame;

typedef struct {
    // Files or patterns that the job reads, which no output may replace. NULL entries are ignored.
    // Without --frames, the files that match the first pattern give the frames.
    const char *const *inputs;
    int input_count;
    const char *also_writes; // another file or pattern, written by `draw`; may be NULL
    const cel_style *style;  // its files are inputs too; may be NULL
    int layer_count;         // over 1, the output must be an EXR
    void *user;

    // Optional. Called once on the calling thread, while the first frame is being read, and not at
    // all if there is nothing to do. A failure ends the job.
    cel_status (*start)(void *user, cel_error *error);
    // Optional. Called next, with the first frame's picture, to do early what `draw` would wait
    // for.
    void (*warm_up)(void *user, Picture *picture);
    // Optional. Called on another thread.
    cel_status (*read)(void *user, SequenceFrame frame, cel_error *error);
    // Called on the calling thread, in order. `picture` has its type; see picture_allocate.
    // It may leave a fence in it.
    cel_status (*draw)(void *user, SequenceFrame frame, Picture *picture, cel_error *error);
    // Optional. Called if the first `draw` succeeds, for the context that it draws with and the
    // bytes that `read` took. If it pays, later frames are pinned for that context, and get more
    // slots.
    cel_context *(*traffic)(void *user, SequenceFrame frame, size_t *bytes);
} SequenceJob;

// Prints its own complaints, and returns the exit status.
int sequence_run(const SequenceOptions *options, const SequenceJob *job);

// The path that `pattern` stands for in this frame. The caller frees it.
cel_status sequence_path(const char *pattern, SequenceFrame frame, char **path, cel_error *error);

#endif
