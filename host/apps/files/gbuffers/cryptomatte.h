// Cryptomatte (Friedman and Jones, 2015) among an EXR's passes. A layer NAME has the passes NAME00,
// NAME01 and so on. Their channels hold pairs of a name's hash, as a float's bits, and its
// coverage, with what covers most of a pixel first. The attributes cryptomatte/KEY/... say which
// layer they describe, and may give a manifest of its names.
#ifndef CEL_FILES_GBUFFERS_CRYPTOMATTE_H
#define CEL_FILES_GBUFFERS_CRYPTOMATTE_H

#include "files/gbuffers/passes.h"

// These two give a layer's first pass, or no channels. `layer` is a view layer, or NULL for any.
Pass cryptomatte_recognize(const Passes *passes, const char *layer, bool materials);
// By the name of a layer, its first pass or that channel.
Pass cryptomatte_lookup(const Passes *passes, const char *name);

// How long the name of the channel's layer is, in its `whole` name; 0 if it is no Cryptomatte.
size_t cryptomatte_layer_length(const Passes *passes, int channel);

typedef struct {
    char prefix[EXR_NAME_SIZE]; // "cryptomatte/KEY/", or "" if no attributes describe the layer
    int part;
} CryptomatteKey;

CryptomatteKey cryptomatte_key(const Passes *passes, int channel);
// A string attribute, such as "manifest", or NULL.
const char *cryptomatte_attribute(const Passes *passes, const CryptomatteKey *key,
                                  const char *name);
// Whether the file's type and compression have kept the channel's bits.
bool cryptomatte_is_exact(const Passes *passes, int channel);

#endif
