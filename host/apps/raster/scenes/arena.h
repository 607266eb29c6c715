// Many allocations that are freed as one.
#ifndef CEL_RASTER_SCENES_ARENA_H
#define CEL_RASTER_SCENES_ARENA_H

#include <stddef.h>

// Starts zeroed.
typedef struct {
    struct Block *blocks;
} Arena;

// Zeroed memory; NULL if there is none.
void *arena_alloc(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);

#endif
