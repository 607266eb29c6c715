#include "cli/jobs/worklist.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

cel_status sequence_path(const char *pattern, SequenceFrame frame, char **path, cel_error *error) {
    if (frame.numbered)
        return pattern_locate(pattern, frame.number, path, error);
    return (*path = strdup(pattern)) ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status find_frames(const char *pattern, FrameList *frames, cel_error *error) {
    TRY(frames_find(pattern, frames, error));
    Text gaps = {0};
    int missing = frames_list_gaps(frames, &gaps);
    if (gaps.data) {
        cel_error remark;
        error_set(&remark, CEL_ERROR_FILE, "%s lacks %d frame%s: %s", pattern, missing,
                  missing > 1 ? "s" : "", gaps.data);
        report_warning(&remark);
    }
    text_free(&gaps);
    return CEL_OK;
}

static cel_status choose_frames(const SequenceOptions *options, const SequenceJob *job,
                                Worklist *work, cel_error *error) {
    const char *pattern = NULL;
    bool literal = false; // a file may simply have a '#' in its name
    for (int i = job->input_count - 1; i >= 0; i--)
        if (job->inputs[i] && pattern_has_number(job->inputs[i])) {
            bool exists = access(job->inputs[i], F_OK) == 0;
            pattern = exists ? pattern : job->inputs[i];
            literal |= exists;
        }
    work->numbered = options->frames || pattern;
    if (options->frames && job->read && !pattern && !literal)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "--frames needs a frame number in the input's name, as in 'walk.####.exr'");
    if (options->frames)
        return frames_parse(options->frames, &work->frames, error);
    if (pattern)
        return find_frames(pattern, &work->frames, error);
    if (!literal && pattern_has_number(options->output) &&
        (strstr(options->output, "##") || !strchr(options->output, '#')))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "%s has a place for a frame number, but this is one frame; see --frames",
                    options->output);
    return frames_parse("1", &work->frames, error);
}

static cel_status check_numbering(const char *output, const Worklist *work, cel_error *error) {
    if (output && work->frames.count > 1 && !pattern_has_number(output))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "%d frames would overwrite each other in %s; put #### in its name",
                    work->frames.count, output);
    return CEL_OK;
}

static cel_status choose_output(const SequenceOptions *options, const SequenceJob *job,
                                Worklist *work, cel_error *error) {
    work->piped = strcmp(options->output, "-") == 0;
    if (work->piped && isatty(STDOUT_FILENO))
        return FAIL(error, CEL_ERROR_ARGUMENT, "-o - writes PNG data; pipe it to another program");
    if (work->piped && options->skip_existing)
        return FAIL(error, CEL_ERROR_ARGUMENT, "--skip-existing needs output files, not a pipe");
    if (!work->piped)
        TRY(picture_type(options->output, &work->type, error));
    if (job->layer_count > 1 && work->type != PICTURE_EXR)
        return FAIL(error, CEL_ERROR_ARGUMENT, "several --show planes need an .exr output");
    return CEL_OK;
}

// ---- Outputs against inputs: by identity, so that links and other spellings count ----

typedef struct {
    uint64_t device, inode;
    bool empty;
} FileId;

typedef struct {
    FileId *items;
    size_t count;
} FileIds;

static int compare_ids(const void *a, const void *b) {
    return memcmp(a, b, offsetof(FileId, empty));
}

static bool identify(const char *pattern, SequenceFrame frame, FileId *id) {
    char *path = NULL;
    struct stat status;
    bool exists =
        pattern && sequence_path(pattern, frame, &path, NULL) == CEL_OK && stat(path, &status) == 0;
    free(path);
    if (exists)
        *id = (FileId){status.st_dev, status.st_ino, status.st_size == 0};
    return exists;
}

static const char *name_in_folder(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool identify_folder(const char *path, FileId *id) {
    Text folder = {0};
    text_printf(&folder, "%.*s.", (int)(name_in_folder(path) - path), path);
    bool exists = identify(folder.data, (SequenceFrame){0}, id);
    text_free(&folder);
    return exists;
}

bool is_same_file(const char *a, const char *b) {
    FileId ids[2];
    if (!a || !b)
        return false;
    bool exist =
        identify(a, (SequenceFrame){0}, &ids[0]) && identify(b, (SequenceFrame){0}, &ids[1]);
    bool comparable = exist || (strcmp(name_in_folder(a), name_in_folder(b)) == 0 &&
                                identify_folder(a, &ids[0]) && identify_folder(b, &ids[1]));
    return comparable && compare_ids(&ids[0], &ids[1]) == 0;
}

// Until its folders exist, a path such as new/../a.exr does not show which file it is.
static cel_status make_room(const char *const outputs[2], SequenceFrame frame, cel_error *error) {
    char *paths[2] = {NULL, NULL};
    cel_status status = CEL_OK;
    for (int i = 0; i < 2 && status == CEL_OK; i++)
        if (outputs[i] && (status = sequence_path(outputs[i], frame, &paths[i], error)) == CEL_OK)
            file_make_parents(paths[i]);
    if (is_same_file(paths[0], paths[1]))
        status = FAIL(error, CEL_ERROR_ARGUMENT, "two outputs are both %s", outputs[0]);
    free(paths[0]);
    free(paths[1]);
    return status;
}

static cel_status identify_inputs(const SequenceJob *job, const Worklist *work, FileIds *ids,
                                  cel_error *error) {
    int style_files = 0;
    while (job->style && cel_style_file(job->style, style_files))
        style_files++;
    size_t most = (size_t)job->input_count * (size_t)work->frames.count + (size_t)style_files;
    if (!(ids->items = malloc((most + 1) * sizeof *ids->items)))
        return FAIL_MEMORY(error);
    for (int i = 0; i < style_files; i++)
        ids->count +=
            identify(cel_style_file(job->style, i), (SequenceFrame){0}, &ids->items[ids->count]);
    for (int frame = 0; frame < work->frames.count; frame++)
        for (int i = 0; i < job->input_count; i++)
            ids->count +=
                identify(job->inputs[i], worklist_frame(work, frame), &ids->items[ids->count]);
    qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
    return CEL_OK;
}

static cel_status check_outputs(const char *const outputs[2], const FileIds *inputs,
                                bool skip_existing, Worklist *work, cel_error *error) {
    int kept = 0;
    for (int frame = 0; frame < work->frames.count; frame++) {
        bool done = skip_existing;
        for (int i = 0; i < 2; i++) {
            FileId id;
            bool exists = identify(outputs[i], worklist_frame(work, frame), &id);
            if (exists && bsearch(&id, inputs->items, inputs->count, sizeof id, compare_ids))
                return FAIL(error, CEL_ERROR_FILE,
                            "the output %s would replace an input; choose another name",
                            outputs[i]);
            // An empty file is a farm's placeholder, or what another program's crash left.
            done &= (exists && !id.empty) || !outputs[i];
        }
        if (!done)
            work->frames.numbers[kept++] = work->frames.numbers[frame];
    }
    work->frames.count = kept;
    return CEL_OK;
}

static cel_status spare_inputs(const SequenceJob *job, const char *const outputs[2],
                               bool skip_existing, Worklist *work, cel_error *error) {
    FileIds inputs = {0};
    TRY(identify_inputs(job, work, &inputs, error));
    cel_status status = check_outputs(outputs, &inputs, skip_existing, work, error);
    free(inputs.items);
    return status;
}

cel_status check_spares_style(const char *output, const cel_style *style, cel_error *error) {
    Worklist still = {.frames = {(int[]){1}, 1}};
    return spare_inputs(&(SequenceJob){.style = style}, (const char *[2]){output}, false, &still,
                        error);
}

cel_status worklist_make(const SequenceOptions *options, const SequenceJob *job, Worklist *work,
                         cel_error *error) {
    *work = (Worklist){.type = PICTURE_PNG};
    if (!options->output)
        return FAIL(error, CEL_ERROR_ARGUMENT, "no output is given; add -o FILE.png");
    TRY(choose_output(options, job, work, error));
    TRY(choose_frames(options, job, work, error));
    const char *const outputs[2] = {work->piped ? NULL : options->output, job->also_writes};
    TRY(check_numbering(outputs[0], work, error));
    TRY(check_numbering(outputs[1], work, error));
    TRY(make_room(outputs, worklist_frame(work, work->frames.count - 1), error));
    return spare_inputs(job, outputs, options->skip_existing, work, error);
}
