#include "tests/files/fixtures.h"

#include "base/file.h"
#include "files/images/pixels.h"

#include <sys/stat.h>
#include <unistd.h>

void write_exr(const char *path, ExrFixture fixture) {
    ExrOutputChannel channels[64] = {0};
    size_t pixels = (size_t)fixture.width * (size_t)fixture.height;
    float *values = test_malloc(pixels * 64 * sizeof *values), *to = values;
    int count = 0;
    for (const char *name = fixture.channels; *name; count++) {
        size_t length = strcspn(name, "|");
        channels[count] = (ExrOutputChannel){.type = CEL_FLOAT,
                                             .top_left = (const char *)to,
                                             .step = sizeof *to,
                                             .pitch = (ptrdiff_t)sizeof *to * fixture.width};
        memcpy(channels[count].name, name, length);
        for (int y = 0; y < fixture.height; y++)
            for (int x = 0; x < fixture.width; x++)
                *to++ = fixture.paint ? fixture.paint(fixture.user, count, x, y) : (float)count + 1;
        name += length + (name[length] == '|');
    }
    ExrOutput output = {fixture.width, fixture.height,
                        channels,      &fixture.attribute,
                        count,         .attribute_count = fixture.attribute.name != NULL,
                        fixture.texts, COUNT_OF(fixture.texts)};
    assert_ok(exr_write(&output, path, &error));
    test_free(values);
}

void oiiotool(const char *format, ...) {
    char command[4096] = "oiiotool ";
    size_t used = strlen(command);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + used, sizeof command - used, format, arguments);
    va_end(arguments);
    if (system(command) != 0)
        fail_with("%s failed", command);
}

size_t size_of_file(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return (size_t)status.st_size;
}

void truncate_copy(const char *from, const char *to, size_t size) {
    char *bytes = NULL;
    assert_ok(file_read(from, SIZE_MAX, &bytes, NULL, &error));
    assert_ok(file_write(to, bytes, size, &error));
    free(bytes);
}

GBuffer load(GBufferSource source) {
    GBuffer gbuffer = {0};
    assert_ok(gbuffer_load(&gbuffer, &source, &error));
    return gbuffer;
}

GBuffer load_file(const char *path) {
    return load((GBufferSource){.file = path});
}

float value_at(const GBuffer *gbuffer, const cel_plane *plane, int x, int y, int channel) {
    assert_int_equal(plane->memory, CEL_MEMORY_HOST);
    assert_in_range(channel, 0, (unsigned)CEL_FORMAT_CHANNELS(plane->format) - 1);
    return pixel_value(plane, gbuffer->frame.width, gbuffer->frame.height, x, y, channel);
}

const char *real_file(const char *name) {
    static char path[4096];
    const char *folder = getenv("CELFUSE_TEST_DATA");
    snprintf(path, sizeof path, "%s/exr/%s", folder ? folder : "", name);
    if (access(path, R_OK) != 0)
        skip();
    return path;
}

float noise(int channel, int x, int y) {
    int key[3] = {channel, x, y};
    uint64_t hash = hash_bytes(HASH_SEED, key, sizeof key);
    return (float)((hash ^ hash >> 31) * UINT64_C(0x9e3779b97f4a7c15) >> 40) / 0x1p24F;
}
