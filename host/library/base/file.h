// Whole files in, and files out that appear under their name complete or not at all.
#ifndef CEL_BASE_FILE_H
#define CEL_BASE_FILE_H

#include "base/error.h"

#include <stdio.h>

// Reads at most `limit` bytes and adds a terminator. The caller frees `*data`. `size` may be NULL.
cel_status file_read(const char *path, size_t limit, char **data, size_t *size, cel_error *error);

// A file being written beside its target, whose permissions it takes. Symbolic links are followed.
typedef struct {
    FILE *stream;
    char *path, *temporary;
} PendingFile;

cel_status file_begin(PendingFile *file, const char *path, cel_error *error);
// Renames the file over its target if every write succeeded, and removes it otherwise.
cel_status file_commit(PendingFile *file, cel_error *error);
// Does nothing after file_commit, or on a zeroed PendingFile.
void file_abandon(PendingFile *file);

cel_status file_write(const char *path, const void *data, size_t size, cel_error *error);

// Creates the folders that lead to `path`. A failure shows when the file is opened.
void file_make_parents(const char *path);

#endif
