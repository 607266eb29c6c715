// The looks that light a surface anew, in plain C that shares nothing with the kernels.
#ifndef CEL_TESTS_LOOKS_FORMULAS_H
#define CEL_TESTS_LOOKS_FORMULAS_H

#include <celfuse/celfuse.h>

typedef struct {
    double x, y, z;
} Vector;

// One colour channel of one pixel. The vectors are of unit length, in view space.
typedef struct {
    const cel_style *style;
    int channel;
    Vector normal, to_light, to_eye;
    double albedo, gloss, rim_mask;
} Sample;

Vector normalized(Vector v);
double dot(Vector a, Vector b);
// A number of a parameter; a parameter with one number has it in every channel.
double value_of(const cel_style *style, const char *key, int channel);

// Before the light's colour and emission.
typedef double Formula(const Sample *sample);
Formula surface_formula, glossy_formula, stepped_formula, mtoon_formula;

// mtoon_formula takes any MatCap to be this one: red is u, green is v from the top, blue is 0.
enum { MATCAP_SIZE = 128 };

#endif
