#include "raster/importing/assimp/screening.h"

#include "raster/importing/paths.h"

#include <string.h>
#include <strings.h>

enum { FAR = 1000, STL_COUNT_AT = 80, STL_HEADER = 84, STL_FACET = 50 };

static const char blanks[] = " \t";
static const char spaces[] = " \t\r\n";
static const char byte_order_mark[] = "\xef\xbb\xbf";

// ---- Far coordinates ----

void shift_replace(Shift *shift, const char *from, const char *to, const char *text) {
    text_append(&shift->text, shift->copied, (size_t)(from - shift->copied));
    text_append(&shift->text, text, strlen(text));
    shift->copied = to;
}

double shift_value(Shift *shift, int axis, double value) {
    if (!shift->chosen[axis] && fabs(value) > FAR && isfinite(value))
        shift->origin.raw[axis] = value;
    shift->chosen[axis] = true;
    return value - shift->origin.raw[axis];
}

void shift_number(Shift *shift, int axis, const char *at) {
    if (shift->chosen[axis] && shift->origin.raw[axis] == 0)
        return;
    const char *end = NULL;
    double value = shift_value(shift, axis, parse_number(at, &end));
    if (shift->origin.raw[axis] == 0 || end == at || at < shift->copied)
        return;
    shift_replace(shift, at, end, "");
    text_printf(&shift->text, "%.9g", value);
}

// ---- Lines of words ----

static const char *next_line(const char *at) {
    at += strcspn(at, "\r\n");
    return at + strspn(at, spaces);
}

// At the end of its line, it stays there.
static const char *next_word(const char *at) {
    at += strcspn(at, spaces);
    return at + strspn(at, blanks);
}

static bool is_word(const char *at, const char *word) {
    return strncasecmp(at, word, strlen(word)) == 0 && strcspn(at, spaces) == strlen(word);
}

// Shifts the three numbers after each `keyword`, and returns the last line.
static const char *shift_vertices(const char *text, const char *keyword, Shift *shift) {
    const char *last = text;
    for (const char *line = text + strspn(text, spaces); *line; line = next_line(line)) {
        const char *word = last = line;
        for (int axis = 0; axis < 3 && is_word(line, keyword); axis++)
            shift_number(shift, axis, word = next_word(word));
    }
    return last;
}

// ---- OBJ and MTL ----

static int count_slashes(const char *word) {
    int count = 0;
    for (size_t i = strcspn(word, spaces); i > 0; i--)
        count += word[i - 1] == '/';
    return count;
}

static bool is_whole_face(const char *line) {
    const char *first = next_word(line);
    const char *last = first;
    int corners = 0;
    for (const char *word = first; *word && *word != '#'; word = next_word(word), corners++)
        last = word;
    return corners >= 3 && count_slashes(last) == count_slashes(first) &&
           last[strcspn(last, spaces) - 1] != '/';
}

// assimp skips an indented line, so the indent becomes empty lines.
static void unindent(char *text) {
    bool continued = false;
    for (char *line = text; *line; line += strspn(line, "\r\n")) {
        if (!continued)
            memset(line, '\n', strspn(line, blanks));
        size_t length = strcspn(line, "\r\n");
        continued = length > 0 && line[length - 1] == '\\';
        line += length;
    }
}

// An OBJ has no count and no end mark, so only a cut within a line can show.
static cel_status screen_obj(const Text *file, Shift *shift, cel_error *error) {
    unindent(file->data);
    const char *last = shift_vertices(file->data, "v", shift);
    bool unfinished = !last[strcspn(last, "\r\n")];
    if (unfinished && (last[0] == 'v' || (is_word(last, "f") && !is_whole_face(last))))
        return FAIL(error, CEL_ERROR_FILE, "its OBJ is cut short, within its last line");
    return CEL_OK;
}

// Whether the material that starts at `line` has a `d`.
static bool has_dissolve(const char *line) {
    do
        line = next_line(line);
    while (*line && !is_word(line, "newmtl") && !is_word(line, "d"));
    return is_word(line, "d");
}

void screen_mtl(char *text) {
    if (strncmp(text, byte_order_mark, strlen(byte_order_mark)) == 0)
        memset(text, '\n', strlen(byte_order_mark));
    bool dissolves = false;
    for (char *line = text + strspn(text, spaces); *line; line += next_line(line) - line) {
        const char *end = NULL;
        if (is_word(line, "newmtl"))
            dissolves = has_dissolve(line);
        else if (is_word(line, "Tr") && (dissolves || parse_number(next_word(line), &end) >= 1))
            line[0] = '#';
    }
}

// ---- STL ----

static cel_status screen_stl(Text *file, Shift *shift, cel_error *error) {
    uint64_t size = 0;
    for (int i = 3; i >= 0 && file->length >= STL_HEADER; i--)
        size = size << 8 | (unsigned char)file->data[STL_COUNT_AT + i];
    size = STL_HEADER + size * STL_FACET;
    if (size <= file->length && file->length - size < STL_FACET) {
        file->length = (size_t)size; // assimp takes padding for damage
        return CEL_OK;
    }
    if (strncasecmp(shift_vertices(file->data, "vertex", shift), "endsolid", 8) == 0)
        return CEL_OK;
    return FAIL(error, CEL_ERROR_FILE,
                "its STL is cut short: it has neither an endsolid nor the facets that it counts");
}

// ---- The whole ----

static cel_status screen(const char *path, Text *file, Shift *shift, cel_error *error) {
    bool obj = path_has_extension(path, "obj");
    bool stl = path_has_extension(path, "stl");
    if (!obj && !stl && !path_has_extension(path, "ply"))
        return CEL_OK;
    size_t mark = strlen(byte_order_mark);
    if (strncmp(file->data, byte_order_mark, mark) == 0)
        memmove(file->data, file->data + mark, (file->length -= mark) + 1);
    if (obj)
        return screen_obj(file, shift, error);
    return stl ? screen_stl(file, shift, error) : screen_ply(file, shift, error);
}

cel_status screen_model(const char *path, Text *file, Point *origin, cel_error *error) {
    Shift shift = {.copied = file->data};
    cel_status status = screen(path, file, &shift, error);
    *origin = shift.origin;
    if (shift.copied != file->data) {
        text_append(&shift.text, shift.copied, (size_t)(file->data + file->length - shift.copied));
        text_free(file);
        *file = shift.text;
    }
    if (path_has_extension(path, "ply")) // assimp misreads a last line that has no end
        text_append(file, "\n", 1);
    return status == CEL_OK && file->failed ? FAIL_MEMORY(error) : status;
}
