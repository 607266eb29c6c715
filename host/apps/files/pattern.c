#include "files/pattern.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FRAMES = 1000000, MAX_DIGITS = 99 };

// ---- Patterns ----

typedef struct {
    size_t start, end; // equal if there is no place for a number
    int digits;
} Place;

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static Place find_place(const char *path) {
    Place place = {0};
    for (const char *at = file_name(path); *at; at++) {
        size_t start = (size_t)(at - path), hashes = strspn(at, "#");
        size_t figures = *at == '%' ? strspn(at + 1, "0123456789") : 0;
        if (hashes > 0) {
            place = (Place){start, start + hashes, hashes < MAX_DIGITS ? (int)hashes : MAX_DIGITS};
            at += hashes - 1;
        } else if (*at == '%' && at[1 + figures] == 'd' &&
                   (figures < 2 || (figures < 4 && at[1] == '0'))) { // not the %20 of a URL
            place = (Place){start, start + figures + 2, (int)strtol(at + 1, NULL, 10)};
        }
    }
    return place;
}

bool pattern_has_number(const char *path) {
    return find_place(path).end > 0;
}

// printf counts a minus sign among the digits, as in -001. Blender writes -0001.
static cel_status expand(const char *pattern, int frame, bool sign_counts, char **path,
                         cel_error *error) {
    Place place = find_place(pattern);
    Text text = {0};
    text_append(&text, pattern, place.start);
    if (place.end > 0)
        text_printf(&text, "%0*d", place.digits + (frame < 0 && !sign_counts), frame);
    text_printf(&text, "%s", pattern + place.end);
    return text_finish(&text, path, error);
}

cel_status pattern_expand(const char *pattern, int frame, char **path, cel_error *error) {
    return expand(pattern, frame, true, path, error);
}

cel_status pattern_locate(const char *pattern, int frame, char **path, cel_error *error) {
    if (frame < 0) {
        TRY(expand(pattern, frame, false, path, error));
        if (access(*path, F_OK) == 0)
            return CEL_OK;
        free(*path);
        *path = NULL;
    }
    return pattern_expand(pattern, frame, path, error);
}

// ---- Lists ----

static cel_status add_frame(FrameList *frames, int number, cel_error *error) {
    if (frames->count == MAX_FRAMES)
        return FAIL(error, CEL_ERROR_LIMIT, "a job has at most %d frames", MAX_FRAMES);
    if ((frames->count & (frames->count - 1)) == 0) {
        int *grown = realloc(frames->numbers, ((size_t)frames->count * 2 + 1) * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        frames->numbers = grown;
    }
    frames->numbers[frames->count++] = number;
    return CEL_OK;
}

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// Sorts the list and drops repeats, or frees it after a failure.
static cel_status finish_list(FrameList *frames, cel_status status) {
    if (status != CEL_OK) {
        frames_free(frames);
        return status;
    }
    qsort(frames->numbers, (size_t)frames->count, sizeof(int), compare_ints);
    int kept = 1;
    for (int i = 1; i < frames->count; i++)
        if (frames->numbers[i] != frames->numbers[kept - 1])
            frames->numbers[kept++] = frames->numbers[i];
    frames->count = kept;
    return CEL_OK;
}

static bool read_frame(const char **at, int *frame) {
    char *end = NULL;
    long number = strtol(*at, &end, 10);
    if (end == *at || number < -FRAME_LIMIT || number > FRAME_LIMIT)
        return false;
    *frame = (int)number;
    *at = end + strspn(end, " ");
    return true;
}

// Reads a number if one of `separators` comes next.
static bool read_after(const char **at, const char *separators, int *frame) {
    if (!**at || !strchr(separators, **at))
        return true;
    ++*at;
    return read_frame(at, frame);
}

static cel_status add_ranges(const char *text, FrameList *frames, cel_error *error) {
    for (const char *at = text;; at++) {
        int first = 0, step = 1;
        bool read = read_frame(&at, &first);
        int last = first;
        if (!read || !read_after(&at, "-", &last) || !read_after(&at, "x:", &step) ||
            last < first || step < 1 || (*at && *at != ','))
            return FAIL(error, CEL_ERROR_ARGUMENT,
                        "cannot read the frames '%s'; write them as 7, 1-100, 1-100x2 or 1,5,9-12",
                        text);
        for (int frame = first; frame <= last; frame += step)
            TRY(add_frame(frames, frame, error));
        if (!*at)
            return CEL_OK;
    }
}

cel_status frames_parse(const char *text, FrameList *frames, cel_error *error) {
    *frames = (FrameList){0};
    return finish_list(frames, add_ranges(text, frames, error));
}

// Adds the file's frame, if `name` is what `pattern` makes of some frame.
static cel_status add_match(const char *pattern, const char *name, FrameList *frames,
                            cel_error *error) {
    size_t start = find_place(pattern).start;
    if (strncmp(name, pattern, start) != 0)
        return CEL_OK;
    const char *at = name + start;
    int frame = 0;
    if (!read_frame(&at, &frame))
        return CEL_OK;
    bool same = false;
    for (int sign_counts = 0; sign_counts < 2; sign_counts++) {
        char *expected = NULL;
        TRY(expand(pattern, frame, sign_counts, &expected, error));
        same |= strcmp(expected, name) == 0;
        free(expected);
    }
    return same ? add_frame(frames, frame, error) : CEL_OK;
}

cel_status frames_find(const char *pattern, FrameList *frames, cel_error *error) {
    *frames = (FrameList){0};
    const char *name = file_name(pattern);
    char *path = strndup(pattern, (size_t)(name - pattern));
    DIR *folder = path ? opendir(*path ? path : ".") : NULL;
    cel_status status =
        folder ? CEL_OK
               : FAIL(error, CEL_ERROR_FILE, "cannot read %s: %s", pattern, strerror(errno));
    for (const struct dirent *entry; status == CEL_OK && (entry = readdir(folder));)
        status = add_match(name, entry->d_name, frames, error);
    if (folder)
        closedir(folder);
    free(path);
    if (status == CEL_OK && frames->count == 0)
        status = FAIL(error, CEL_ERROR_FILE, "no file matches %s", pattern);
    return finish_list(frames, status);
}

int frames_list_gaps(const FrameList *frames, Text *text) {
    enum { MOST_LISTED = 10 };
    int missing = 0, gaps = 0;
    for (int i = 1; i < frames->count; i++) {
        int first = frames->numbers[i - 1] + 1, last = frames->numbers[i] - 1;
        if (first > last)
            continue;
        missing += last - first + 1;
        if (++gaps <= MOST_LISTED)
            text_printf(text, "%s%d", gaps > 1 ? "," : "", first);
        if (gaps <= MOST_LISTED && last > first)
            text_printf(text, "-%d", last);
    }
    if (gaps > MOST_LISTED)
        text_printf(text, " and more");
    return missing;
}

void frames_free(FrameList *frames) {
    free(frames->numbers);
    *frames = (FrameList){0};
}
