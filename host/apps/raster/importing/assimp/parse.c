// assimp reads only what we hand it, and reads it first in a process that may die.
#include "raster/importing/assimp/reader.h"
#include "raster/importing/assimp/screening.h"
#include "raster/importing/assimp/trial.h"
#include "raster/importing/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ---- Files in memory ----

typedef struct {
    struct aiFile calls;
    char *owned;
    const char *bytes;
    size_t size, at;
} OpenFile;

static size_t read_file(struct aiFile *calls, char *to, size_t size, size_t count) {
    OpenFile *file = (OpenFile *)calls;
    size_t left = size ? (file->size - file->at) / size : 0;
    count = count < left ? count : left;
    memcpy(to, file->bytes + file->at, count * size);
    file->at += count * size;
    return count;
}

static size_t tell_file(struct aiFile *calls) {
    return ((OpenFile *)calls)->at;
}

static size_t measure_file(struct aiFile *calls) {
    return ((OpenFile *)calls)->size;
}

static enum aiReturn seek_file(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    OpenFile *file = (OpenFile *)calls;
    size_t at = offset + (origin == aiOrigin_SET   ? 0
                          : origin == aiOrigin_CUR ? file->at
                                                   : file->size);
    if (at > file->size)
        return aiReturn_FAILURE;
    file->at = at;
    return aiReturn_SUCCESS;
}

// ---- The model and the files that it names ----

typedef struct {
    struct aiFileIO calls;
    Import *import;
    const Text *model;
    const char *name; // the model's, without its folder
    char missing[200];
} Folder;

static bool open_linked(Folder *folder, const char *link, OpenFile *file) {
    bool found = path_read_linked(folder->import->scene, link, &file->owned, &file->size);
    file->bytes = file->owned;
    if (!path_has_extension(link, "mtl"))
        return found;
    if (found)
        screen_mtl(file->owned);
    // In place of a missing MTL, assimp tries the one that is named like the model.
    if (found && strncmp(path_name(link), folder->name, strlen(folder->name) - strlen("obj")) == 0)
        folder->missing[0] = '\0';
    else if (!found && !folder->missing[0])
        snprintf(folder->missing, sizeof folder->missing, "%s", path_name(link));
    return found;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *path, const char *mode) {
    Folder *folder = (Folder *)calls;
    OpenFile *file = mode[0] == 'r' ? malloc(sizeof *file) : NULL;
    if (!file)
        return NULL;
    *file = (OpenFile){.calls = {.ReadProc = read_file,
                                 .TellProc = tell_file,
                                 .FileSizeProc = measure_file,
                                 .SeekProc = seek_file},
                       .bytes = folder->model->data,
                       .size = folder->model->length};
    if (strcmp(path, folder->name) == 0 || open_linked(folder, path, file))
        return &file->calls;
    free(file);
    return NULL;
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls;
    free(((OpenFile *)file)->owned);
    free(file);
}

// ---- Parsing ----

static cel_status parse(void *user, cel_error *error) {
    Folder *folder = user;
    const unsigned steps =
        aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_ValidateDataStructure;
    const struct aiScene *from = aiImportFileEx(folder->name, steps, &folder->calls);
    if (from && from->mRootNode) {
        folder->import->from = from;
        return CEL_OK;
    }
    aiReleaseImport(from);
    return FAIL(error, CEL_ERROR_FILE, "not a whole glTF, VRM, OBJ, FBX, PLY or STL model (%.300s)",
                aiGetErrorString());
}

cel_status import_parse(Import *import, const Text *file, cel_error *error) {
    Folder folder = {.calls = {.OpenProc = open_file, .CloseProc = close_file},
                     .import = import,
                     .model = file,
                     .name = path_name(import->scene->model)};
    TRY(trial_run(parse, &folder, file->length, error));
    TRY(parse(&folder, error));
    if (folder.missing[0])
        scene_warn(import->scene,
                   "drawn without the materials of '%s': there is no such file; put it beside the "
                   "model",
                   folder.missing);
    return CEL_OK;
}
