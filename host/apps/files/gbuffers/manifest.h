// A Cryptomatte layer's names, and the small numbers that stand for their hashes.
#ifndef CEL_FILES_GBUFFERS_MANIFEST_H
#define CEL_FILES_GBUFFERS_MANIFEST_H

#include "files/gbuffers/cryptomatte.h"
#include "files/gbuffers/name_list.h"

// The JSON of the channel's layer, from the header or a sidecar file. The caller frees it.
cel_status manifest_read(const Passes *passes, int channel, char **json, cel_error *error);

typedef struct {
    uint32_t hash, number;
} HashEntry;

// Starts zeroed, which lists nothing.
typedef struct {
    HashEntry *entries;
    uint32_t mask; // one less than their number
} HashNumbers;

// Numbers the names from 1 in their sorted order, so that frames with the same names agree.
cel_status manifest_number(const Passes *passes, int channel, NameList *names, HashNumbers *numbers,
                           cel_error *error);
// Replaces each hash by its number. 0, where nothing is, stays. One that is not listed gets a
// number from 2^23 up, which depends on it alone, and which a float holds.
void hashes_to_numbers(const HashNumbers *numbers, uint32_t *pixels, size_t count);

#endif
