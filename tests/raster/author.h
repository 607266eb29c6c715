// Writes the model files that tests read.
#ifndef CEL_TESTS_RASTER_AUTHOR_H
#define CEL_TESTS_RASTER_AUTHOR_H

#include "raster/importing/gltf/accessors.h"

// Writes out a file of the folder `models`, and returns its path.
const char *stored(const char *name);
// RGBA, by a function of the place from 0 to 1, counted from the top left.
void write_picture(const char *path, int size, vec4s (*paint)(float x, float y));

// Starts a glTF whose accessors 0 to 2 are a square from -1 to 1, of two triangles that face +z.
void gltf_begin(void);
#define SQUARE "'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2"
enum { SQUARE_CORNERS = 6 };

// Adds the next accessor, of `count` elements, through which the values repeat.
#define add_values(type, component, normalized, count, ...)                                        \
    add_accessor(type, component, normalized, count, (const double[]){__VA_ARGS__},                \
                 COUNT_OF(((const double[]){__VA_ARGS__})))
#define add_floats(type, count, ...) add_values(type, GLTF_FLOAT, false, count, __VA_ARGS__)
void add_accessor(const char *type, ComponentType component, bool normalized, int count,
                  const double *values, int value_count);

// Writes model.gltf and model.bin, and returns the first's path. The text is the document's other
// members, with single quotes. Its accessors and views go after those that were added.
const char *gltf_finish(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
