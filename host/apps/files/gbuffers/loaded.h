// What the loader knows about a G-buffer besides its frame. Private to this folder.
#ifndef CEL_FILES_GBUFFERS_LOADED_H
#define CEL_FILES_GBUFFERS_LOADED_H

#include "files/gbuffers/gbuffer.h"
#include "files/gbuffers/name_list.h"
#include "files/gbuffers/passes.h"
#include "files/images/block.h"
#include "files/images/image.h"
#include "style/selector.h"

typedef struct {
    const char *path;          // NULL if the plane is absent or computed
    char pass[PASS_NAME_SIZE]; // "" if it is the whole file
    unsigned traits;
    int width, height; // of the whole picture
    ColorSpace color;  // as it was stored
    PixelBlock block;
    NameList names;     // of its numbers
    cel_error nameless; // unless its status is CEL_OK, why a Cryptomatte has none
} LoadedPlane;

struct GBufferFiles {
    char *paths[OUTPUT_SLOT + 1]; // the planes' own files, then the multilayer one
    cel_context *pin_for;
    Text holds, views; // of the multilayer file
    PixelBlock spare;  // changes places with the block of a plane that is rewritten
    LoadedPlane planes[OUTPUT_SLOT];
    NamedInput named[CEL_MAX_NAMED];
    InputKind kinds[OUTPUT_SLOT]; // a slot that is not in use has no name
    // A position plane that only serves to find the camera keeps one row in every `position_step`.
    cel_plane position;
    int position_step;
    bool saved; // by gbuffer_save, so that the header leaves nothing to work out
    bool all_sky;
    cel_camera camera;        // in numbers, where the frame's own may have a matrix
    const char *depth_stored; // how, if it had to be converted; else NULL
    // Where each fact comes from, in words; NULL if it is unknown or assumed.
    const char *lens_origin, *view_origin, *space_origin, *depth_origin, *encoding_origin;
};

enum { MULTILAYER = OUTPUT_SLOT };

// As in "--depth FILE" or "--plane facemask=FILE". `value` may be "".
typedef struct {
    char text[KEY_SIZE];
} OptionWords;
OptionWords option_for(const GBufferFiles *files, int slot, const char *value);

// Takes the camera from an EXR's attributes, if it has one and the frame has none yet.
cel_status header_read_camera(GBuffer *gbuffer, const ExrFile *file, cel_error *error);
// These rewrite what the engine has no encoding for: disparity, negative depth, Unreal's sky and
// flipped normals.
cel_status recode_depth(GBuffer *gbuffer, int input, const Conventions *given, cel_error *error);
cel_status recode_normals(GBuffer *gbuffer, unsigned flipped, cel_error *error);
// Once the pixels are in: applies what the user says, and works out what nobody has said.
cel_status conventions_settle(GBuffer *gbuffer, const GBufferSource *source, cel_error *error);

// Objects or materials: what has numbers and names.
typedef struct {
    const char *noun;
    int input;
    OverrideKind by_name, by_number;
    const char *attribute; // that holds the names in a saved G-buffer
} Subject;

enum { SUBJECT_COUNT = 2 };
extern const Subject subjects[SUBJECT_COUNT];

// The plane whose numbers the names are of.
LoadedPlane *names_plane(GBufferFiles *files, const Subject *subject);
// Gives the frame its names. Fails if the style needs some that are damaged.
cel_status names_settle(GBuffer *gbuffer, const GBufferSource *source, cel_error *error);

// Reads the attributes that gbuffer_save writes, if they are there.
cel_status saved_read_attributes(const ExrFile *file, GBuffer *gbuffer, cel_error *error);

// The frame's encoding, with CEL_NORMAL_AUTO resolved by the format.
cel_normal_encoding actual_normal_encoding(const cel_frame *frame);

static inline bool is_wanted(const GBufferSource *source, int input) {
    return input >= FIRST_NAMED_SLOT || !(source->unwanted >> input & 1U) || source->planes[input];
}

static inline bool camera_has_lens(const cel_camera *camera) {
    return camera->fov_y > 0 || camera->ortho_width > 0 || camera->clip[0] != 0;
}

static inline bool camera_has_view(const cel_camera *camera) {
    return camera->view[0] != 0 || camera->view[1] != 0 || camera->view[2] != 0;
}

#endif
