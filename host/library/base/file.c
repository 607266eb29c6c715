#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#define make_folder(path) mkdir(path)
#define replace_file(from, to) MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)
#else
#define O_BINARY 0
#define make_folder(path) mkdir(path, 0777)
#define replace_file(from, to) (rename(from, to) == 0)
#endif
#ifdef __linux__
#include <sys/xattr.h>
#endif

cel_status file_read(const char *path, size_t limit, char **data, size_t *size, cel_error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return FAIL(error, CEL_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    Text text = {0};
    char block[16384];
    for (size_t got;
         text.length <= limit && !text.failed && (got = fread(block, 1, sizeof block, stream)) > 0;)
        text_append(&text, block, got);
    cel_status status = CEL_OK;
    if (ferror(stream))
        status = FAIL(error, CEL_ERROR_FILE, "cannot read %s: %s", path, strerror(errno));
    else if (text.length > limit)
        status = FAIL(error, CEL_ERROR_LIMIT, "%s is over the limit of %zu bytes", path, limit);
    fclose(stream);
    if (size)
        *size = text.length;
    if (status == CEL_OK)
        status = text_finish(&text, data, error);
    text_free(&text);
    return status;
}

#ifdef _WIN32
#define follow_links strdup
#define copy_access(path, old, descriptor) (void)0
#else
// Where a write to `path` would land, whether or not a file is there. The caller frees it.
static char *follow_links(const char *path) {
    enum { MOST_LINKS = 64 };
    char *name = strdup(path), link[4096];
    for (int hop = 0; name && hop < MOST_LINKS; hop++) {
        ssize_t length = readlink(name, link, sizeof link);
        if (length <= 0)
            break;
        const char *slash = *link == '/' ? NULL : strrchr(name, '/');
        Text next = {0};
        text_append(&next, name, slash ? (size_t)(slash + 1 - name) : 0);
        text_append(&next, link, (size_t)length);
        free(name);
        name = NULL;
        text_finish(&next, &name, NULL);
    }
    return name;
}

// Gives the new file the owner, group and permissions of the old, and nobody more than they had.
static void copy_access(const char *path, const struct stat *old, int descriptor) {
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
#ifdef __linux__
    static const char list[] = "system.posix_acl_access";
    char entries[4096];
    ssize_t size = getxattr(path, list, entries, sizeof entries);
    if (size > 0)
        same_group = same_group && fsetxattr(descriptor, list, entries, (size_t)size, 0) == 0;
    else
        fremovexattr(descriptor, list); // one that the folder hands down
#endif
    mode_t mode = old->st_mode & 0777;
    fchmod(descriptor, same_group ? mode : (mode & 0707) | (mode & mode << 3 & 0070));
}
#endif

// Creates a file under the first free temporary name, so that concurrent writers never share one.
static int create_temporary(PendingFile *file, int mode) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        Text name = {0};
        text_printf(&name, "%s.%ld-%d.part", file->path, (long)getpid(), attempt);
        if (name.failed)
            return -1;
        int descriptor = open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, mode);
        if (descriptor >= 0) {
            file->temporary = name.data;
            return descriptor;
        }
        text_free(&name);
        if (errno != EEXIST)
            break;
    }
    return -1;
}

static cel_status fail_writing(PendingFile *file, const char *path, cel_error *error) {
    error_set(error, CEL_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    file_abandon(file);
    return CEL_ERROR_FILE;
}

cel_status file_begin(PendingFile *file, const char *path, cel_error *error) {
    *file = (PendingFile){0};
    struct stat target;
    bool exists = stat(path, &target) == 0;
    if (!exists && errno != ENOENT) // such as a link that the system forbids us to follow
        return fail_writing(file, path, error);
    // Renaming over a device or a pipe would replace it.
    if (exists && !S_ISREG(target.st_mode))
        return FAIL(error, CEL_ERROR_FILE, "cannot write %s: it is not a regular file", path);
    file->path = follow_links(path);
    int descriptor = file->path ? create_temporary(file, exists ? 0600 : 0666) : -1;
    if (descriptor >= 0 && exists)
        copy_access(file->path, &target, descriptor);
    if (descriptor >= 0 && !(file->stream = fdopen(descriptor, "wb")))
        close(descriptor);
    return file->stream ? CEL_OK : fail_writing(file, path, error);
}

cel_status file_commit(PendingFile *file, cel_error *error) {
    bool written = !ferror(file->stream);
    written &= fclose(file->stream) == 0;
    file->stream = NULL;
    if (!written || !replace_file(file->temporary, file->path))
        return fail_writing(file, file->path, error);
    free(file->temporary);
    file->temporary = NULL;
    file_abandon(file);
    return CEL_OK;
}

void file_abandon(PendingFile *file) {
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        remove(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (PendingFile){0};
}

cel_status file_write(const char *path, const void *data, size_t size, cel_error *error) {
    PendingFile file;
    TRY(file_begin(&file, path, error));
    fwrite(data, 1, size, file.stream);
    return file_commit(&file, error);
}

void file_make_parents(const char *path) {
    char *folder = strdup(path);
    if (!folder)
        return;
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(folder);
        *slash = '/';
    }
    free(folder);
}
