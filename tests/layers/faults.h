// The controls of a layer that makes one OpenCL call fail, and counts references to objects.
#ifndef CEL_TESTS_LAYERS_FAULTS_H
#define CEL_TESTS_LAYERS_FAULTS_H

#include <celfuse/celfuse.h>

typedef struct {
    int calls;          // that could have failed, so far
    int fail_at;        // the call that fails, counting from 1; 0 for none
    const char *failed; // its name, once it has
    int references;     // taken and not released, to objects of all kinds
    int mappings;       // made and not undone
    // Every device claims to be a GPU, and so gets a GPU's plans and copies of host planes.
    // FAULTS_AS_GPU in the environment sets this at the start.
    bool as_gpu;
    // What such a GPU claims, from FAULTS_COMPUTE_UNITS (0: the truth) and FAULTS_PRIVATE_BYTES.
    uint64_t compute_units, private_bytes;
    uint64_t max_allocation; // what any device claims, from FAULTS_MAX_ALLOCATION (0: the truth)
} Faults;

CEL_API Faults *faults_layer(void);

#endif
