// A layer with no hooks, for the tests that need no other. It is there for compiler.c.
#include "layer.h"

void layer_install(cl_icd_dispatch *hooks) {
    (void)hooks;
}
