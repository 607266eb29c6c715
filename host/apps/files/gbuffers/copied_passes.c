// Passes that go from the multilayer file into an EXR picture as they are.
#include "files/gbuffers/exr_planes.h"
#include "files/gbuffers/manifest.h"

#include <stdlib.h>
#include <string.h>

// By its pass, its own name or its Cryptomatte layer; with the view layer, or in the chosen one.
static bool is_matched(const Passes *passes, int channel, const char *pattern) {
    const ChannelName *name = &passes->names[channel];
    if (!*name->channel || (!strchr(name->channel, '.') && strcmp(name->whole, "rgba") == 0))
        return false; // of another view, or in the picture's own place
    char spellings[3][2 * PASS_NAME_SIZE];
    snprintf(spellings[0], sizeof *spellings, "%s", name->whole);
    snprintf(spellings[1], sizeof *spellings, "%s.%s", name->whole, name->component);
    snprintf(spellings[2], sizeof *spellings, "%.*s",
             (int)cryptomatte_layer_length(passes, channel), name->whole);
    bool chosen = *name->layer && (!*passes->layer || strcmp(name->layer, passes->layer) == 0);
    size_t layer = chosen ? strlen(name->layer) + 1 : 0;
    for (int i = 0; i < COUNT_OF(spellings); i++)
        if (*spellings[i] &&
            (name_matches(pattern, spellings[i]) || name_matches(pattern, spellings[i] + layer)))
            return true;
    return false;
}

cel_status copied_passes_choose(ExrPlanes *load, cel_error *error) {
    const char *const *patterns = load->source->copies;
    const char *holds = load->gbuffer->files->holds.data;
    for (int i = 0; i < MAX_COPIES && patterns[i]; i++) {
        bool found = false;
        for (int channel = 0; channel < load->passes.header->channel_count; channel++)
            if (is_matched(&load->passes, channel, patterns[i]))
                found = load->passes.names[channel].copied = true;
        if (!found)
            return FAIL(error, CEL_ERROR_FILE,
                        "--copy-pass: '%s' matches no pass of %s but, if any, its plain RGBA; it "
                        "holds %s",
                        patterns[i], load->path, holds ? holds : "");
    }
    return CEL_OK;
}

// A sidecar's manifest goes into the header, as the picture may lie in any folder.
static cel_status copy_matte_attributes(const ExrPlanes *load, int channel, cel_error *error) {
    static const char *const fields[] = {"name", "hash", "conversion", "manifest"};
    const Passes *passes = &load->passes;
    CryptomatteKey key = cryptomatte_key(passes, channel);
    char *manifest = NULL;
    const char *link = cryptomatte_attribute(passes, &key, "manif_file");
    if (link && *link && manifest_read(passes, channel, &manifest, error) != CEL_OK)
        return FAIL(error, error->status, "cannot copy %s from %s: %s",
                    passes->names[channel].whole, load->path, error->message);
    cel_status status = CEL_OK;
    for (int i = 0; i < COUNT_OF(fields) && status == CEL_OK; i++) {
        char name[2 * EXR_NAME_SIZE];
        snprintf(name, sizeof name, "%s%s", key.prefix, fields[i]);
        const char *text = manifest && i == COUNT_OF(fields) - 1
                               ? manifest
                               : cryptomatte_attribute(passes, &key, fields[i]);
        if (text)
            status = exr_attributes_add_text(load->gbuffer->shot.attributes, name, text, error);
    }
    free(manifest);
    return status;
}

cel_status copied_passes_plan(ExrPlanes *load, cel_error *error) {
    const ShotFacts *shot = &load->gbuffer->shot;
    const ExrHeader *header = load->passes.header;
    const char *described = "";
    for (int channel = 0; channel < header->channel_count; channel++) {
        const ChannelName *name = &load->passes.names[channel];
        if (!name->copied)
            continue;
        // The picture has one part, so a part's name goes before channels that lack it.
        char whole[2 * PASS_NAME_SIZE];
        const char *part = header->parts[header->channels[channel].part].name;
        bool prefixed = !strchr(name->channel, '.') && *name->whole && strstr(part, name->whole) &&
                        strcmp(name->channel, name->whole) != 0;
        snprintf(whole, sizeof whole, "%s%s%s", prefixed ? name->whole : "", prefixed ? "." : "",
                 name->channel);
        ExrTarget *target = &load->targets[load->target_count++];
        *target =
            (ExrTarget){channel, header->channels[channel].type, .row_step = 1, .may_wait = true};
        TRY(exr_attributes_add_channel(shot->attributes, whole, target->type, shot->data,
                                       &target->pixels, error));
        size_t layer = cryptomatte_layer_length(&load->passes, channel);
        if (layer && strncmp(described, name->whole, layer + 1) != 0) {
            TRY(copy_matte_attributes(load, channel, error));
            described = name->whole;
        }
    }
    return CEL_OK;
}
