// Entries on disk for one device and driver. Each carries a checksum, so that a damaged one reads
// as absent and is replaced.
#ifndef CEL_RUNTIME_CACHE_H
#define CEL_RUNTIME_CACHE_H

#include "runtime/context.h"

// `kind` is a folder and an extension. NULL if there is no sound entry; else the caller frees the
// data, which is followed by a terminator.
char *cache_read(const cel_context *context, const char *kind, uint64_t key, size_t *size);
cel_status cache_write(const cel_context *context, const char *kind, uint64_t key, const void *data,
                       size_t size, cel_error *error);

enum { CACHE_LIMIT = 256 << 20 }; // bytes of compiled programs, to which each write trims them

#endif
