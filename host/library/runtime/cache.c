#include "runtime/cache.h"

#include "base/file.h"
#include "base/text.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utime.h>

enum { HEADER_SIZE = sizeof "celfuse 1 0123456789abcdef\n" - 1, MAX_ENTRY_SIZE = 256 << 20 };

static uint64_t full_key(const cel_context *context, uint64_t key) {
    const cel_device_info *info = &context->info;
    return hash_string(hash_string(hash_string(key, info->name), info->platform), info->driver);
}

static cel_status entry_path(const cel_context *context, const char *kind, uint64_t key,
                             char **path, cel_error *error) {
    if (!context->cache_dir)
        return FAIL(error, CEL_ERROR_FILE, "there is no cache folder; set CELFUSE_CACHE");
    Text text = {0};
    text_printf(&text, "%s/%s/%016" PRIx64 ".%s", context->cache_dir, kind, full_key(context, key),
                kind);
    return text_finish(&text, path, error);
}

// The format's version, and a checksum that covers the key too.
static void make_header(char header[HEADER_SIZE + 1], uint64_t key, const void *data, size_t size) {
    snprintf(header, HEADER_SIZE + 1, "celfuse 1 %016" PRIx64 "\n", hash_bytes(key, data, size));
}

char *cache_read(const cel_context *context, const char *kind, uint64_t key, size_t *size) {
    char *path = NULL, *entry = NULL;
    size_t length = 0;
    if (entry_path(context, kind, key, &path, NULL) == CEL_OK)
        file_read(path, MAX_ENTRY_SIZE, &entry, &length, NULL);
    if (entry)
        utime(path, NULL); // so that it is trimmed last
    free(path);
    if (!entry)
        return NULL;
    if (length >= HEADER_SIZE) {
        char header[HEADER_SIZE + 1];
        *size = length - HEADER_SIZE;
        make_header(header, full_key(context, key), entry + HEADER_SIZE, *size);
        if (memcmp(entry, header, HEADER_SIZE) == 0)
            return memmove(entry, entry + HEADER_SIZE, *size + 1);
    }
    context_log(context, "ignoring a damaged cache entry");
    free(entry);
    return NULL;
}

typedef struct {
    char name[64];
    time_t used;
    uint64_t size;
} Stored;

static int newest_first(const void *a, const void *b) {
    time_t first = ((const Stored *)a)->used, second = ((const Stored *)b)->used;
    return (first < second) - (first > second);
}

// Entries, and what a killed writer left of one. The folder may hold the user's files too.
static bool is_ours(const char *name, const char *kind) {
    size_t digits = strspn(name, "0123456789abcdef");
    return digits == 16 && name[digits] == '.' &&
           strncmp(name + digits + 1, kind, strlen(kind)) == 0 &&
           strlen(name) < sizeof(Stored){0}.name;
}

// NULL if memory runs out. An empty `name` gives the folder.
static const char *path_in(Text *path, const char *folder, const char *kind, const char *name) {
    path->length = 0;
    text_printf(path, "%s/%s/%s", folder, kind, name);
    return path->failed ? NULL : path->data;
}

// Removes the entries that have gone unused longest, until the rest fit.
static void trim(const char *folder, const char *kind) {
    Text path = {0}, list = {0};
    DIR *entries = path_in(&path, folder, kind, "") ? opendir(path.data) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        struct stat status;
        if (!is_ours(entry->d_name, kind) || !path_in(&path, folder, kind, entry->d_name) ||
            stat(path.data, &status) != 0)
            continue;
        Stored stored = {.used = status.st_mtime, .size = (uint64_t)status.st_size};
        memcpy(stored.name, entry->d_name, strlen(entry->d_name));
        text_append(&list, (const char *)&stored, sizeof stored);
    }
    if (entries)
        closedir(entries);
    Stored *all = (void *)list.data;
    size_t count = list.length / sizeof *all;
    if (count > 0)
        qsort(all, count, sizeof *all, newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        if ((total += all[i].size) > CACHE_LIMIT && path_in(&path, folder, kind, all[i].name))
            remove(path.data);
    text_free(&list);
    text_free(&path);
}

cel_status cache_write(const cel_context *context, const char *kind, uint64_t key, const void *data,
                       size_t size, cel_error *error) {
    char *path = NULL;
    TRY(entry_path(context, kind, key, &path, error));
    file_make_parents(path);
    PendingFile file;
    cel_status status = file_begin(&file, path, error);
    free(path);
    TRY(status);
    char header[HEADER_SIZE + 1];
    make_header(header, full_key(context, key), data, size);
    fwrite(header, 1, HEADER_SIZE, file.stream);
    fwrite(data, 1, size, file.stream);
    TRY(file_commit(&file, error));
    // Tuning results are tiny, and take minutes to make again.
    if (strcmp(kind, "tuning") != 0)
        trim(context->cache_dir, kind);
    return CEL_OK;
}
