// Walks a PLY, to see that it has all that its header counts.
#include "raster/importing/assimp/screening.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_ELEMENTS = 32, MOST_PROPERTIES = 256, WORD = 32 };

static const char spaces[] = " \t\r\n";

typedef struct {
    size_t size, count_size; // in bytes; the second is 0 unless it is a list
    int axis;                // -1 unless it is a vertex's coordinate
} Property;

typedef struct {
    uint64_t count;
    int first, end; // of its properties
} Element;

typedef struct {
    bool text, big_endian;
    Element elements[MOST_ELEMENTS];
    Property properties[MOST_PROPERTIES];
    int element_count, property_count;
    uint64_t vertex_count;
    bool in_vertex; // the header's last element is that
    char *at, *end;
    const char *last_word;
} Ply;

// ---- The header ----

// 0 for what is no type.
static size_t size_of(const char *type) {
    static const struct {
        const char *names;
        size_t size;
    } types[] = {{" char uchar int8 uint8 ", 1},
                 {" short ushort int16 uint16 ", 2},
                 {" int uint int32 uint32 float float32 ", 4},
                 {" double float64 ", 8}};
    char word[WORD + 2];
    snprintf(word, sizeof word, " %s ", type);
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strstr(types[i].names, word))
            return types[i].size;
    return 0;
}

static bool add_element(Ply *ply, const char *name, const char *count) {
    if (ply->element_count == MOST_ELEMENTS)
        return false;
    Element element = {strtoull(count, NULL, 10), ply->property_count, ply->property_count};
    ply->elements[ply->element_count++] = element;
    if ((ply->in_vertex = strcmp(name, "vertex") == 0))
        ply->vertex_count = element.count;
    return true;
}

static bool add_property(Ply *ply, char words[][WORD]) {
    bool list = strcmp(words[1], "list") == 0;
    const char *name = words[2];
    bool places = ply->in_vertex && !list && name[0] >= 'x' && name[0] <= 'z' && !name[1];
    Property property = {size_of(words[list ? 3 : 1]), list ? size_of(words[2]) : 0,
                         places ? name[0] - 'x' : -1};
    if (!ply->element_count || ply->property_count == MOST_PROPERTIES || !property.size ||
        list != (property.count_size > 0))
        return false;
    ply->properties[ply->property_count++] = property;
    ply->elements[ply->element_count - 1].end = ply->property_count;
    return true;
}

static bool read_header(Ply *ply) {
    for (char *end = NULL; (end = memchr(ply->at, '\n', (size_t)(ply->end - ply->at)));) {
        char line[128];
        char words[4][WORD] = {""};
        snprintf(line, sizeof line, "%.*s", (int)fmin((double)(end - ply->at), 127), ply->at);
        sscanf(line, "%31s %31s %31s %31s", words[0], words[1], words[2], words[3]);
        ply->at = end + 1;
        if (strcmp(words[0], "end_header") == 0)
            return true;
        if (strcmp(words[0], "format") == 0) {
            ply->text = strcmp(words[1], "ascii") == 0;
            ply->big_endian = strcmp(words[1], "binary_big_endian") == 0;
        }
        if ((strcmp(words[0], "element") == 0 && !add_element(ply, words[1], words[2])) ||
            (strcmp(words[0], "property") == 0 && !add_property(ply, words)))
            return false;
    }
    return false;
}

// ---- The body ----

// Returns where the next value is, or NULL past the end.
static char *take_value(Ply *ply, size_t size) {
    if (ply->text) {
        ply->at += strspn(ply->at, spaces);
        ply->last_word = ply->at;
        size = strcspn(ply->at, spaces);
    }
    if (size == 0 || size > (size_t)(ply->end - ply->at))
        return NULL;
    ply->at += size;
    return ply->at - size;
}

static uint64_t read_bits(const Ply *ply, const char *at, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)at[ply->big_endian ? i : size - 1 - i];
    return bits;
}

static void shift_double(const Ply *ply, char *at, int axis, Shift *shift) {
    union {
        uint64_t bits;
        double number;
    } value = {read_bits(ply, at, sizeof value)};
    value.number = shift_value(shift, axis, value.number);
    for (size_t i = 0; i < sizeof value; i++, value.bits >>= 8)
        at[ply->big_endian ? sizeof value - 1 - i : i] = (char)value.bits;
}

static bool take_property(Ply *ply, Property property, Shift *shift) {
    char *at = take_value(ply, property.count_size ? property.count_size : property.size);
    if (at && property.axis >= 0 && ply->text)
        shift_number(shift, property.axis, at);
    else if (at && property.axis >= 0 && property.size == sizeof(double))
        shift_double(ply, at, property.axis, shift);
    if (!at || !property.count_size)
        return at;
    uint64_t count = ply->text ? strtoull(at, NULL, 10) : read_bits(ply, at, property.count_size);
    while (count > 0 && take_value(ply, property.size))
        count--;
    return count == 0;
}

static bool take_element(Ply *ply, Element element, Shift *shift) {
    for (uint64_t i = 0; i < element.count; i++) {
        if (element.first == element.end)
            return false;
        for (int p = element.first; p < element.end; p++)
            if (!take_property(ply, ply->properties[p], shift))
                return false;
    }
    return true;
}

// Text that stops with no line break, in an index that one more digit would leave in range.
static bool may_lack_digits(const Ply *ply) {
    uint64_t index = ply->last_word && !*ply->at ? strtoull(ply->last_word, NULL, 10) : 0;
    return index > 0 && 10 * index < ply->vertex_count;
}

cel_status screen_ply(Text *file, Shift *shift, cel_error *error) {
    Ply ply = {.at = file->data, .end = file->data + file->length};
    if (strncasecmp(file->data, "ply", 3) != 0 || !read_header(&ply))
        return FAIL(error, CEL_ERROR_FILE, "its PLY header is cut short or damaged");
    // assimp takes data that starts with a line feed for more of the header, unless that ends in CR
    // LF.
    if (!ply.text && ply.at[0] == '\n' && ply.at[-2] != '\r')
        shift_replace(shift, ply.at - 1, ply.at - 1, "\r");
    for (int i = 0; i < ply.element_count; i++)
        if (!take_element(&ply, ply.elements[i], shift))
            return FAIL(error, CEL_ERROR_FILE,
                        "its PLY is cut short: it has less than its header counts");
    if (may_lack_digits(&ply))
        return FAIL(error, CEL_ERROR_FILE,
                    "its PLY seems cut short; if it is whole, end its last line");
    return CEL_OK;
}
