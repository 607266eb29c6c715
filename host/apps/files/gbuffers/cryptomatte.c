#include "files/gbuffers/cryptomatte.h"

#include <string.h>
#include <strings.h>

enum { DIGITS = 2 }; // after a layer's name

static size_t stem_length(const char *pass) {
    size_t length = strlen(pass);
    return length > DIGITS && strspn(pass + length - DIGITS, "0123456789") == DIGITS
               ? length - DIGITS
               : 0;
}

// Nuke writes _ for the dots in a layer's name.
static bool is_stem_of(const char *layer, const char *pass) {
    size_t length = stem_length(pass), same = 0;
    while (same < length &&
           (layer[same] == pass[same] || (layer[same] == '.' && pass[same] == '_')))
        same++;
    return length > 0 && same == length && !layer[length];
}

// A compositor may drop or rename the view layer in the channels, and keep it in the attribute.
CryptomatteKey cryptomatte_key(const Passes *passes, int channel) {
    const ChannelName *name = &passes->names[channel];
    CryptomatteKey found = {0};
    const int parts[] = {passes->header->channels[channel].part, 0};
    for (int i = 0; i < COUNT_OF(parts); i++)
        for (const char *attribute = NULL;
             (attribute = exr_next_attribute(passes->file, parts[i], "cryptomatte/", attribute));) {
            const char *field = strrchr(attribute, '/') + 1;
            const char *layer = exr_text_attribute(passes->file, parts[i], attribute);
            if (!layer || strcmp(field, "name") != 0)
                continue;
            const char *dot = strrchr(layer, '.');
            bool whole = is_stem_of(layer, name->whole);
            if (whole || (!*found.prefix && is_stem_of(dot ? dot + 1 : layer, name->pass))) {
                snprintf(found.prefix, sizeof found.prefix, "%.*s", (int)(field - attribute),
                         attribute);
                found.part = parts[i];
            }
            if (whole)
                return found;
        }
    return found;
}

const char *cryptomatte_attribute(const Passes *passes, const CryptomatteKey *key,
                                  const char *name) {
    char whole[2 * EXR_NAME_SIZE];
    snprintf(whole, sizeof whole, "%s%s", key->prefix, name);
    return *key->prefix ? exr_text_attribute(passes->file, key->part, whole) : NULL;
}

size_t cryptomatte_layer_length(const Passes *passes, int channel) {
    const ChannelName *name = &passes->names[channel];
    bool is_matte = stem_length(name->pass) &&
                    (strcasestr(name->pass, "crypto") || *cryptomatte_key(passes, channel).prefix);
    return is_matte ? stem_length(name->whole) : 0;
}

// DWA takes a channel called R for a colour.
bool cryptomatte_is_exact(const Passes *passes, int channel) {
    const ExrChannel *stored = &passes->header->channels[channel];
    const ExrPart *part = &passes->header->parts[stored->part];
    return stored->type == CEL_FLOAT && !part->rounds_floats &&
           !(part->rings && strcmp(passes->names[channel].component, "R") == 0);
}

static bool holds_hashes(const Passes *passes, int channel) {
    const ChannelName *name = &passes->names[channel];
    return (strcasecmp(name->component, "r") == 0 || strcasecmp(name->component, "red") == 0) &&
           strcmp(name->pass + stem_length(name->pass), "00") == 0 &&
           cryptomatte_layer_length(passes, channel);
}

static Pass hashes_in(const Passes *passes, int channel) {
    Pass pass = {.channels = {channel}, .count = 1, .traits = PASS_CRYPTOMATTE};
    memcpy(pass.name, passes->names[channel].whole, sizeof pass.name);
    passes_take(passes, &pass, "RGBA", 4);
    return pass;
}

// Only its name says what a layer is of, and V-Ray's only one may say nothing. 0 if it cannot
// serve.
static int fitness(const char *pass, bool materials) {
    bool of_materials =
        strcasestr(pass, "material") || strcasestr(pass, "mtl") || strcasestr(pass, "shader");
    if (of_materials || materials)
        return of_materials && materials;
    return strcasestr(pass, "object") || strcasestr(pass, "node") ? 3
           : strcasestr(pass, "asset")                            ? 1
                                                                  : 2;
}

Pass cryptomatte_recognize(const Passes *passes, const char *layer, bool materials) {
    Pass best = {0};
    int best_fitness = 0;
    for (int i = 0; i < passes->header->channel_count; i++) {
        const ChannelName *name = &passes->names[i];
        if ((layer && *name->layer && strcmp(name->layer, layer) != 0) ||
            fitness(name->pass, materials) <= best_fitness || !holds_hashes(passes, i))
            continue;
        best = hashes_in(passes, i);
        best_fitness = fitness(name->pass, materials);
    }
    return best;
}

static bool is_called(const char *pass, const char *component, const char *name) {
    size_t length = strlen(pass), given = strlen(name);
    if (given == length || given == length - DIGITS)
        return strncasecmp(pass, name, given) == 0;
    return strncasecmp(pass, name, length) == 0 && name[length] == '.' &&
           strcasecmp(name + length + 1, component) == 0;
}

Pass cryptomatte_lookup(const Passes *passes, const char *name) {
    for (int i = 0; i < passes->header->channel_count; i++) {
        const ChannelName *found = &passes->names[i];
        bool in_layer = !*passes->layer || strcmp(found->layer, passes->layer) == 0;
        if (holds_hashes(passes, i) &&
            (is_called(found->whole, found->component, name) ||
             (in_layer && is_called(found->pass, found->component, name))))
            return hashes_in(passes, i);
    }
    return (Pass){0};
}
