// The ways in which a caller can hold a plane, and running a frame that is held in them.
#ifndef CEL_TESTS_CLASSIC_STORAGE_H
#define CEL_TESTS_CLASSIC_STORAGE_H

#include "tests/classic/harness.h"

typedef enum {
    TIGHT,
    PADDED_FROM_BOTTOM, // whole pixels of padding before the first row and after each
    UNALIGNED_BUFFER,   // in a cl_mem, with one component of padding
    PLANAR,             // each channel apart, with padding
    IMAGE,              // an OpenCL image, bottom row first
    STORAGE_KINDS
} Storage;

// Whatever its `memory` says, `data` points to host memory; storage_run moves it.
cel_plane storage_plane(const cel_frame *frame, cel_format format, Storage storage);

void storage_assert_padding_untouched(const cel_frame *frame, const cel_plane *plane);

// Whether the device has images of this format.
bool storage_has_image(cel_format format);

// Moves the planes to where storage_plane meant them to be, runs, and fetches the output.
void storage_run(cel_pipeline *pipeline, const cel_frame *frame);

#endif
