#include "files/gbuffers/manifest.h"

#include "base/file.h"

#include <jansson.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_UNLISTED = 1 << 23, MOST_NAMES = FIRST_UNLISTED - 1, MOST_BYTES = 256 << 20 };

// ---- Reading ----

// A render from elsewhere must not make us read, or copy into a picture, any file that it likes.
static cel_status read_sidecar(const char *exr, const char *link, char **json, cel_error *error) {
    char copy[PATH_MAX], folder[PATH_MAX], joined[2 * PATH_MAX], path[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", exr);
    if (!realpath(dirname(copy), folder))
        return FAIL(error, CEL_ERROR_FILE, "its folder is gone");
    int start = snprintf(joined, sizeof joined, "%s/", *link == '/' ? "" : folder);
    snprintf(joined + start, sizeof joined - (size_t)start, "%s", link);
    for (char *slash = joined + start; (slash = strchr(slash, '\\'));)
        *slash = '/';
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    struct stat status;
    if (!realpath(joined, path) || strncmp(path, folder, length) != 0 || path[length] != '/' ||
        stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return FAIL(error, CEL_ERROR_FILE, "its manifest '%.200s' is not in or below its folder",
                    link);
    return file_read(path, MOST_BYTES, json, NULL, error);
}

cel_status manifest_read(const Passes *passes, int channel, char **json, cel_error *error) {
    CryptomatteKey key = cryptomatte_key(passes, channel);
    const char *text = cryptomatte_attribute(passes, &key, "manifest");
    const char *link = cryptomatte_attribute(passes, &key, "manif_file");
    if (text && *text)
        return (*json = strdup(text)) ? CEL_OK : FAIL_MEMORY(error);
    if (!link || !*link)
        return FAIL(error, CEL_ERROR_FILE, "it has no manifest; was it saved without metadata?");
    TRY(read_sidecar(passes->header->path, link, json, error));
    if (strncmp(*json, "\xef\xbb\xbf", 3) == 0) // a byte order mark
        memmove(*json, *json + 3, strlen(*json + 3) + 1);
    return CEL_OK;
}

// Pixels keep clear of the exponents of denormals and NaNs, though a manifest may not.
static uint32_t as_in_pixels(uint32_t hash) {
    uint32_t exponent = hash >> 23 & 255;
    return exponent == 0 || exponent == 255 ? hash ^ 1U << 23 : hash;
}

// Each name has its hash for a number.
static cel_status list_hashes(json_t *manifest, NameList *names, cel_error *error) {
    if (json_object_size(manifest) > MOST_NAMES)
        return FAIL(error, CEL_ERROR_LIMIT, "its manifest has over %d names", MOST_NAMES);
    const char *name;
    const json_t *value;
    json_object_foreach(manifest, name, value) {
        const char *hex = json_is_string(value) ? json_string_value(value) : "";
        if (!*hex || strlen(hex) > 8 || hex[strspn(hex, "0123456789abcdefABCDEF")])
            return FAIL(error, CEL_ERROR_FILE, "its manifest has no hash for '%.200s'", name);
        TRY(name_list_add(names, name, strlen(name), as_in_pixels((uint32_t)strtoul(hex, NULL, 16)),
                          error));
    }
    return CEL_OK;
}

static cel_status parse(const char *json, NameList *names, cel_error *error) {
    json_error_t fault;
    json_t *manifest = json_loads(json, 0, &fault);
    cel_status status = json_is_object(manifest)
                            ? list_hashes(manifest, names, error)
                            : FAIL(error, CEL_ERROR_FILE, "its manifest is damaged: %s",
                                   manifest ? "it is a list" : fault.text);
    json_decref(manifest);
    return status;
}

// ---- Numbering ----

// The hash's entry, or the empty one that it would take.
static HashEntry *find(const HashNumbers *numbers, uint32_t hash) {
    uint32_t at = (uint32_t)(hash * UINT64_C(0x9e3779b97f4a7c15) >> 32) & numbers->mask;
    while (numbers->entries[at].number && numbers->entries[at].hash != hash)
        at = (at + 1) & numbers->mask;
    return &numbers->entries[at];
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const cel_name *)a)->name, ((const cel_name *)b)->name);
}

static cel_status number_names(NameList *names, HashNumbers *numbers, cel_error *error) {
    if (names->count == 0)
        return CEL_OK;
    qsort(names->items, (size_t)names->count, sizeof *names->items, by_name);
    while (numbers->mask < 2 * (uint32_t)names->count)
        numbers->mask = 2 * numbers->mask + 1;
    if (!(numbers->entries = calloc((size_t)numbers->mask + 1, sizeof *numbers->entries)))
        return FAIL_MEMORY(error);
    uint32_t last = 0;
    for (cel_name *name = names->items; name < names->items + names->count; name++) {
        HashEntry *entry = find(numbers, name->id);
        if (!entry->number)
            *entry = (HashEntry){name->id, ++last};
        name->id = entry->number;
    }
    return CEL_OK;
}

cel_status manifest_number(const Passes *passes, int channel, NameList *names, HashNumbers *numbers,
                           cel_error *error) {
    char *json = NULL;
    TRY(manifest_read(passes, channel, &json, error));
    cel_status status = parse(json, names, error);
    free(json);
    if (status == CEL_OK)
        status = number_names(names, numbers, error);
    if (status != CEL_OK)
        name_list_free(names);
    return status;
}

static uint32_t number_of(const HashNumbers *numbers, uint32_t hash) {
    uint32_t listed = numbers->entries ? find(numbers, hash)->number : 0;
    return listed || !hash ? listed : FIRST_UNLISTED + (hash ^ hash >> 23) % FIRST_UNLISTED;
}

void hashes_to_numbers(const HashNumbers *numbers, uint32_t *pixels, size_t count) {
    HashEntry last = {0};
    for (size_t i = 0; i < count; i++) {
        if (pixels[i] != last.hash)
            last = (HashEntry){pixels[i], number_of(numbers, pixels[i])};
        pixels[i] = last.number;
    }
}
