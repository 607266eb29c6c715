#include "files/gbuffers/naming.h"

#include "files/gbuffers/manifest.h"
#include "files/gbuffers/ranks.h"

#include <stdlib.h>
#include <string.h>

const Subject subjects[SUBJECT_COUNT] = {
    {"object", INPUT_ID, BY_OBJECT_NAME, BY_ID, "celfuse/objectNames"},
    {"material", INPUT_MATERIAL, BY_MATERIAL_NAME, BY_MATERIAL, "celfuse/materialNames"}};

// Of "object-number" or "material-number"; -1 if it is not asked for.
static int numbers_slot(const GBufferFiles *files, const Subject *subject) {
    for (int slot = FIRST_NAMED_SLOT; slot < OUTPUT_SLOT && files->kinds[slot].name; slot++)
        if (strcmp(files->kinds[slot].name, numbers_plane(subject->by_name)) == 0)
            return slot;
    return -1;
}

// NULL if the slot numbers neither objects nor materials.
static const Subject *subject_of(const GBufferFiles *files, int slot) {
    for (const Subject *subject = subjects; subject < subjects + SUBJECT_COUNT; subject++)
        if (slot == subject->input || slot == numbers_slot(files, subject))
            return subject;
    return NULL;
}

// ---- Choosing ----

static Pass matte_of(const ExrPlanes *load, const Subject *subject) {
    const char *layer = *load->passes.layer ? load->passes.layer : load->source->layer;
    return cryptomatte_recognize(&load->passes, layer, subject->input == INPUT_MATERIAL);
}

Pass naming_recognize(const ExrPlanes *load, int slot) {
    const Subject *subject = subject_of(load->gbuffer->files, slot);
    return subject ? matte_of(load, subject) : (Pass){0};
}

static bool can_serve(const ExrPlanes *load, const Pass *matte) {
    return matte->count && cryptomatte_is_exact(&load->passes, *matte->channels);
}

void naming_choose(ExrPlanes *load) {
    const GBufferSource *source = load->source;
    for (const Subject *subject = subjects; subject < subjects + SUBJECT_COUNT; subject++) {
        Pass matte = matte_of(load, subject), *index = &load->chosen[subject->input];
        if (!index->count && !source->planes[subject->input] && can_serve(load, &matte))
            *index = matte;
        int slot = numbers_slot(load->gbuffer->files, subject);
        if (slot >= 0 && !source->planes[slot] && !load->chosen[slot].count &&
            !(index->traits & PASS_CRYPTOMATTE))
            load->chosen[slot] = matte;
    }
}

static bool is_uniform(const cel_plane *plane, size_t pixels) {
    size_t size = exr_type_size(CEL_FORMAT_COMPONENT(plane->format));
    return memcmp(plane->data, (const char *)plane->data + size, (pixels - 1) * size) == 0;
}

// A style that selects by the pass's numbers keeps it, as a close-up may show only one of them.
bool naming_replace_blank(ExrPlanes *load, int slot) {
    const cel_frame *frame = &load->gbuffer->frame;
    const Subject *subject = subject_of(load->gbuffer->files, slot);
    const Pass *index = &load->chosen[slot];
    if (!subject || slot != subject->input || !index->count || index->traits & PASS_CRYPTOMATTE ||
        load->source->planes[slot] || !frame_plane(frame, slot)->memory ||
        load->source->selections & 1U << subject->by_number)
        return false;
    Pass matte = matte_of(load, subject);
    if (!can_serve(load, &matte) ||
        !is_uniform(frame_plane(frame, slot), (size_t)frame->width * (size_t)frame->height))
        return false;
    load->chosen[slot] = matte;
    return true;
}

// ---- Numbering ----

static cel_status number_matte(const ExrPlanes *load, int slot, cel_error *error) {
    cel_frame *frame = &load->gbuffer->frame;
    LoadedPlane *loaded = &load->gbuffer->files->planes[slot];
    cel_plane *plane = frame_plane(frame, slot);
    int channel = *load->chosen[slot].channels;
    if (!cryptomatte_is_exact(&load->passes, channel)) {
        *plane = (cel_plane){0};
        return FAIL(
            error, CEL_ERROR_FILE,
            "its hashes are rounded; save it as full floats, with a compression such as ZIP");
    }
    if (CEL_FORMAT_CHANNELS(plane->format) == 4 && frame->depth.memory)
        TRY(ranks_choose(frame, plane, error));
    HashNumbers numbers = {0};
    cel_status status = manifest_number(&load->passes, channel, &loaded->names, &numbers, error);
    hashes_to_numbers(&numbers, plane->data, (size_t)frame->width * (size_t)frame->height);
    *plane = cel_host(plane->data, CEL_R32UI);
    free(numbers.entries);
    return status;
}

// A layer without names still tells things apart, so it is a fault only if names are needed.
static cel_status read_names(const ExrPlanes *load, int slot, cel_error *error) {
    LoadedPlane *loaded = &load->gbuffer->files->planes[slot];
    const Subject *subject = subject_of(load->gbuffer->files, slot);
    const char *saved = subject ? exr_text_attribute(load->file, 0, subject->attribute) : NULL;
    if (!(load->chosen[slot].traits & PASS_CRYPTOMATTE))
        return saved ? name_list_parse(&loaded->names, saved, error) : CEL_OK;
    cel_error *fault = &loaded->nameless;
    if (number_matte(load, slot, fault) == CEL_OK)
        return CEL_OK;
    error_set(fault, fault->status, "%s has no names in %s: %s", load->path, loaded->pass,
              fault->message);
    bool lost = load->source->planes[slot] && !frame_plane(&load->gbuffer->frame, slot)->memory;
    return lost || fault->status == CEL_ERROR_MEMORY
               ? FAIL(error, fault->status, "%s", fault->message)
               : CEL_OK;
}

cel_status naming_finish(ExrPlanes *load, cel_error *error) {
    for (int slot = 0; slot < OUTPUT_SLOT; slot++)
        if (load->chosen[slot].count && frame_plane(&load->gbuffer->frame, slot)->memory)
            TRY(read_names(load, slot, error));
    return CEL_OK;
}

void naming_peek(ExrPlanes *load) {
    for (int slot = 0; slot < OUTPUT_SLOT; slot++) {
        LoadedPlane *loaded = &load->gbuffer->files->planes[slot];
        HashNumbers numbers = {0};
        if (load->chosen[slot].traits & PASS_CRYPTOMATTE &&
            manifest_number(&load->passes, *load->chosen[slot].channels, &loaded->names, &numbers,
                            NULL) == CEL_OK)
            loaded->path = load->path;
        free(numbers.entries);
    }
}

// ---- The frame's names ----

LoadedPlane *names_plane(GBufferFiles *files, const Subject *subject) {
    int slot = numbers_slot(files, subject);
    return &files->planes[slot >= 0 && files->planes[slot].path ? slot : subject->input];
}

static void publish(GBuffer *gbuffer, const Subject *subject) {
    cel_frame *frame = &gbuffer->frame;
    *(subject->input == INPUT_ID ? &frame->object_names : &frame->material_names) =
        name_list_view(&names_plane(gbuffer->files, subject)->names);
}

cel_status names_settle(GBuffer *gbuffer, const GBufferSource *source, cel_error *error) {
    for (const Subject *subject = subjects; subject < subjects + SUBJECT_COUNT; subject++) {
        const cel_error *fault = &names_plane(gbuffer->files, subject)->nameless;
        if (fault->status && source->selections & 1U << subject->by_name)
            return FAIL(error, fault->status, "%s", fault->message);
        publish(gbuffer, subject);
    }
    return CEL_OK;
}

// No pixel has a number beyond the manifest's length.
cel_status gbuffer_add_absent(GBuffer *gbuffer, OverrideKind kind, const char *name,
                              cel_error *error) {
    const Subject *subject = &subjects[selects_materials(kind)];
    LoadedPlane *loaded = names_plane(gbuffer->files, subject);
    if (loaded->traits & PASS_CRYPTOMATTE)
        TRY(name_list_add(&loaded->names, name, strlen(name), (uint32_t)loaded->names.count + 1,
                          error));
    publish(gbuffer, subject);
    return CEL_OK;
}
