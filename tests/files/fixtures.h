// Small files for the tests to load, made in the working folder.
#ifndef CEL_TESTS_FILES_FIXTURES_H
#define CEL_TESTS_FILES_FIXTURES_H

#include "files/gbuffers/gbuffer.h"
#include "files/images/exr.h"
#include "tests/test.h"

// The value of channel number `channel` at a pixel.
typedef float Painter(const void *user, int channel, int x, int y);

typedef struct {
    const char *channels; // names with '|' between
    int width, height;
    Painter *paint; // NULL fills each channel with its number, counted from 1
    const void *user;
    ExrAttribute attribute; // if it has a name
    ExrText texts[6];
} ExrFixture;

void write_exr(const char *path, ExrFixture fixture);
// Converts files with OpenImageIO, whose readers and writers owe nothing to ours.
void oiiotool(const char *format, ...) PRINTF_LIKE(1, 2);
// Copies the first `size` bytes.
void truncate_copy(const char *from, const char *to, size_t size);
size_t size_of_file(const char *path);

GBuffer load(GBufferSource source);
GBuffer load_file(const char *path);
float value_at(const GBuffer *gbuffer, const cel_plane *plane, int x, int y, int channel);
// A file of the real test data; skips the test if it is absent. Valid until the next call.
const char *real_file(const char *name);

// A seeded value in 0..1.
float noise(int channel, int x, int y);

#define assert_load_refused(status, words, ...)                                                    \
    do {                                                                                           \
        GBuffer refused = {0};                                                                     \
        assert_refused(gbuffer_load(&refused, &(GBufferSource){__VA_ARGS__}, &error), status,      \
                       words);                                                                     \
        gbuffer_free(&refused);                                                                    \
    } while (0)

#endif
