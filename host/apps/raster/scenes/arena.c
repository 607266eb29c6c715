#include "raster/scenes/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) unsigned char data[];
} Block;

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    Block *block = count < SIZE_MAX / 2 / size ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block)
        return NULL;
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        Block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
