// The shaders under shaders/, each built when it is first needed, and their uniforms by name.
#ifndef CEL_RASTER_DRAWING_PROGRAMS_H
#define CEL_RASTER_DRAWING_PROGRAMS_H

#include "glkit/glkit.h"
#include "raster/scenes/scene.h"

typedef enum { PASS_SHADOW, PASS_SURFACE, PASS_SHADE, PASS_VEIL, PASS_MARK, PASS_LIGHT } Pass;

// Bit i of the features is map i. A program is built for each set of them, so that a plain material
// pays for no texture.
enum { FEATURE_CUT_OUT = 1 << MAP_COUNT, FEATURE_SETS = 2 << MAP_COUNT };

typedef struct {
    GLuint built[PASS_LIGHT + 1][FEATURE_SETS];
    GLuint current;
} Programs;

cel_status programs_use(Programs *programs, Pass pass, unsigned features, cel_error *error);
void programs_destroy(Programs *programs);

// Of the current program, which need not have the uniform.
GLint uniform_at(const Programs *programs, const char *name);
void set_flag(const Programs *programs, const char *name, bool value);
void set_number(const Programs *programs, const char *name, int value);
void set_float(const Programs *programs, const char *name, float value);
void set_vector(const Programs *programs, const char *name, vec3s value);
void set_matrix(const Programs *programs, const char *name, mat4s value);

#endif
