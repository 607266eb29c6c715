#include "author.h"

#include "base/file.h"
#include "fixture.h"
#include "style/embedded.h"

#include <stb_image_write.h>
#include <stdio.h>

extern const EmbeddedFile stored_models[];

static Text buffer, views, accessors;
static int accessor_count;

const char *stored(const char *name) {
    for (const EmbeddedFile *file = stored_models; file->path; file++)
        if (strcmp(strchr(file->path, '/') + 1, name) == 0)
            write_text(name, file->data);
    return name;
}

void write_picture(const char *path, int size, vec4s (*paint)(float x, float y)) {
    Text pixels = {0};
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++) {
            vec4s color = paint(((float)x + 0.5F) / (float)size, ((float)y + 0.5F) / (float)size);
            for (int c = 0; c < 4; c++)
                text_append(&pixels, &(char){(char)lroundf(255 * glm_clamp_zo(color.raw[c]))}, 1);
        }
    assert_true(stbi_write_png(path, size, size, 4, pixels.data, 0));
    text_free(&pixels);
}

static void add_component(ComponentType component, bool normalized, double value) {
    int bytes = component <= GLTF_UNSIGNED_BYTE ? 1 : component <= GLTF_UNSIGNED_SHORT ? 2 : 4;
    int bits = 8 * bytes - (component == GLTF_BYTE || component == GLTF_SHORT);
    int64_t whole = llround(normalized ? value * (ldexp(1, bits) - 1) : value);
    float number = (float)value;
    text_append(&buffer, component == GLTF_FLOAT ? (char *)&number : (char *)&whole, (size_t)bytes);
}

void add_accessor(const char *type, ComponentType component, bool normalized, int count,
                  const double *values, int value_count) {
    int width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : type[3] - '0';
    size_t offset = buffer.length;
    for (int i = 0; i < count * width; i++)
        add_component(component, normalized, values[i % value_count]);
    const char *comma = accessor_count ? ", " : "";
    text_printf(&views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", comma, offset,
                buffer.length - offset);
    text_printf(&accessors,
                "%s{'bufferView': %d, 'type': '%s', 'componentType': %d, 'normalized': %s, "
                "'count': %d}",
                comma, accessor_count++, type, component, normalized ? "true" : "false", count);
    text_append(&buffer, "\0\0\0", -buffer.length % 4);
}

void gltf_begin(void) {
    buffer.length = views.length = accessors.length = 0;
    accessor_count = 0;
    add_floats("VEC3", 6, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0);
    add_floats("VEC3", 6, 0, 0, 1);
    add_floats("VEC2", 6, 0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0);
}

static json_t *parse_quoted(Text *text) {
    for (size_t i = 0; i < text->length; i++)
        if (text->data[i] == '\'')
            text->data[i] = '"';
    json_error_t fault;
    json_t *json = json_loadb(text->data, text->length, 0, &fault);
    if (!json)
        fail_with("%s in %s", fault.text, text->data);
    text_free(text);
    return json;
}

const char *gltf_finish(const char *format, ...) {
    char members[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    Text text = {0};
    text_printf(&text, "{%s}", members);
    json_t *own = parse_quoted(&text);
    text_printf(&text,
                "{'asset': {'version': '2.0'}, 'accessors': [%s], 'bufferViews': [%s], "
                "'buffers': [{'uri': 'model.bin', 'byteLength': %zu}]}",
                accessors.data, views.data, buffer.length);
    json_t *all = parse_quoted(&text);
    static const char *const lists[] = {"accessors", "bufferViews"};
    for (int i = 0; i < COUNT_OF(lists); i++) {
        json_array_extend(json_object_get(all, lists[i]), json_object_get(own, lists[i]));
        json_object_del(own, lists[i]);
    }
    json_object_update(all, own);
    assert_int_equal(json_dump_file(all, "model.gltf", 0), 0);
    assert_ok(file_write("model.bin", buffer.data, buffer.length, &error));
    json_decref(own);
    json_decref(all);
    return "model.gltf";
}
