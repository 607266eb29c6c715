// Says in words what a loaded G-buffer is, and what to do about what it lacks.
#include "files/gbuffers/loaded.h"
#include "files/images/pixels.h"

static const char *or_assumed(const char *origin) {
    return origin ? origin : "assumed";
}

static const char *component_name(cel_format format) {
    static const char *const names[CEL_FLOAT + 1] = {[CEL_UNORM8] = "8-bit",
                                                     [CEL_SRGB8] = "8-bit sRGB",
                                                     [CEL_UINT8] = "8-bit integer",
                                                     [CEL_UNORM16] = "16-bit",
                                                     [CEL_UINT16] = "16-bit integer",
                                                     [CEL_UINT32] = "32-bit integer",
                                                     [CEL_HALF] = "half",
                                                     [CEL_FLOAT] = "float"};
    return names[CEL_FORMAT_COMPONENT(format)];
}

// Such a plane is not missed: the id or material plane serves.
static bool holds_numbers(const char *plane) {
    return strcmp(plane, numbers_plane(BY_OBJECT_NAME)) == 0 ||
           strcmp(plane, numbers_plane(BY_MATERIAL_NAME)) == 0;
}

static void describe_planes(const GBuffer *gbuffer, Text *text) {
    const InputKind *kinds = gbuffer->files->kinds;
    for (int input = 0; input < OUTPUT_SLOT; input++) {
        const LoadedPlane *loaded = &gbuffer->files->planes[input];
        const cel_plane *plane = frame_plane(&gbuffer->frame, input);
        const char *own = gbuffer->files->paths[input];
        if (plane->memory)
            text_printf(text, "  %-13s %s%s%s (%d x %s)\n", kinds[input].name, own ? own : "",
                        own && *loaded->pass ? ": " : "", loaded->pass,
                        CEL_FORMAT_CHANNELS(plane->format), component_name(plane->format));
    }
    text_printf(text, "absent:");
    for (int input = 0; input < OUTPUT_SLOT; input++)
        if (kinds[input].name && !frame_plane(&gbuffer->frame, input)->memory &&
            !holds_numbers(kinds[input].name))
            text_printf(text, " %s", kinds[input].name);
    text_printf(text, "\n");
}

static void describe_encodings(const GBuffer *gbuffer, Text *text) {
    static const char *const depths[] = {"linear", "radial", "gl", "reversed", "log"};
    static const char *const normals[] = {"", "signed", "unsigned", "octahedral",
                                          "octahedral-unsigned"};
    const cel_frame *frame = &gbuffer->frame;
    const GBufferFiles *files = gbuffer->files;
    text_printf(text, "alpha: %s\n", frame->transparent ? "the colour's fourth channel" : "none");
    if (frame->depth.memory)
        text_printf(text, "depth encoding: %s (%s)%s%s\n", depths[frame->camera.depth_encoding],
                    or_assumed(files->depth_origin), files->depth_stored ? ", stored as " : "",
                    files->depth_stored ? files->depth_stored : "");
    if (frame->normal.memory)
        text_printf(text, "normal space: %s (%s)\nnormal encoding: %s (%s)\n",
                    frame->camera.space == CEL_SPACE_WORLD ? "world" : "view",
                    or_assumed(files->space_origin), normals[actual_normal_encoding(frame)],
                    files->encoding_origin ? files->encoding_origin : "by the format");
}

static void describe_camera(const GBuffer *gbuffer, Text *text) {
    const GBufferFiles *files = gbuffer->files;
    const cel_camera *camera = &files->camera;
    const float *shift = gbuffer->shot.shift;
    if (camera->ortho_width > 0)
        text_printf(text, "camera: orthographic, %.4g wide (%s)\n", camera->ortho_width,
                    files->lens_origin);
    else if (camera->fov_y > 0)
        text_printf(text, "camera: perspective, %.2f degrees high (%s)\n", camera->fov_y,
                    files->lens_origin);
    else if (camera_has_lens(camera))
        text_printf(text, "camera: a projection matrix (%s)\n", files->lens_origin);
    else
        text_printf(text, "camera: unknown; lines assume perspective, and looks that need the view "
                          "vector need --fov or --ortho\n");
    if (shift[0] != 0 || shift[1] != 0)
        text_printf(text, "lens shift: %.3f, %.3f\n", shift[0], shift[1]);
    if (camera->near_plane > 0 || camera->far_plane > 0)
        text_printf(text, "clipping: %g to %g\n", camera->near_plane, camera->far_plane);
    if (camera_has_view(camera))
        text_printf(text, "looking along: %.3f, %.3f, %.3f (%s)\n", -camera->view[2],
                    -camera->view[6], -camera->view[10], files->view_origin);
}

static void describe_shot(const ShotFacts *shot, Text *text) {
    text_printf(text, "size: %dx%d\n", shot->display.width, shot->display.height);
    if (!shot_is_whole(shot))
        text_printf(text, "data window: %dx%d at %d, %d\n", shot->data.width, shot->data.height,
                    shot->data.x, shot->data.y);
    if (shot->pixel_aspect != 1)
        text_printf(text, "pixel aspect: %g\n", shot->pixel_aspect);
    ColorSpaceId id = color_space_id(&shot->color);
    text_printf(text, "colour space: %s\n",
                !color_space_is_known(&shot->color) ? "lin_rec709_scene (assumed)"
                : *id.text                          ? id.text
                                                    : "the file's own");
}

// Numbers are given only where they are the ones that @id3 and @material3 mean.
static void describe_names(GBufferFiles *files, const Subject *subject, Text *text) {
    const LoadedPlane *loaded = names_plane(files, subject);
    bool numbered = strcmp(loaded->pass, files->planes[subject->input].pass) == 0;
    if (loaded->nameless.status)
        text_printf(text, "warning: %s\n", loaded->nameless.message);
    if (loaded->names.count > 0)
        text_printf(text, "%s names, from %s:\n", subject->noun, loaded->pass);
    names_print(name_list_view(&loaded->names), "  ", numbered, text);
}

void gbuffer_describe(const GBuffer *gbuffer, Text *text) {
    describe_shot(&gbuffer->shot, text);
    if (gbuffer->files->views.data)
        text_printf(text, "view: %s\n", gbuffer->files->views.data);
    if (gbuffer->files->holds.data)
        text_printf(text, "holds: %s\n", gbuffer->files->holds.data);
    text_printf(text, "planes:\n");
    describe_planes(gbuffer, text);
    describe_encodings(gbuffer, text);
    describe_camera(gbuffer, text);
    for (int i = 0; i < SUBJECT_COUNT; i++)
        describe_names(gbuffer->files, &subjects[i], text);
    if (gbuffer->doubt.status != CEL_OK)
        text_printf(text, "warning: %s\n", gbuffer->doubt.message);
}

static void advise_camera(const cel_frame *frame, const cel_camera *camera, cel_error *error) {
    bool window =
        camera->depth_encoding == CEL_DEPTH_GL || camera->depth_encoding == CEL_DEPTH_REVERSED;
    bool scaled = camera->depth_encoding == CEL_DEPTH_LOG || format_is_unorm(frame->depth.format);
    const char *cure = "--look X,Y,Z or --view-matrix, or --normal-space view";
    if (window && (camera->near_plane == 0 || camera->far_plane == 0))
        cure = "--near and --far";
    else if (scaled && camera->far_plane == 0 && strstr(error->message, "far"))
        cure = "--far";
    else if (!camera_has_lens(camera))
        cure = "--fov DEGREES or --ortho WIDTH, or render a position pass";
    error_set(error, error->status, "%s; pass %s", error->message, cure);
}

OptionWords option_for(const GBufferFiles *files, int slot, const char *value) {
    bool named = slot >= FIRST_NAMED_SLOT;
    OptionWords words;
    snprintf(words.text, sizeof words.text, "--%s%s%s%s", named ? "plane " : "",
             files->kinds[slot].name,
             !*value ? ""
             : named ? "="
                     : " ",
             value);
    return words;
}

// -1 for a misspelt --show, whose message lists the choices.
static int missing_slot(const GBufferFiles *files, const char *message) {
    for (int slot = 0; slot < OUTPUT_SLOT && files->kinds[slot].name; slot++) {
        char needed[KEY_SIZE], shown[KEY_SIZE];
        snprintf(needed, sizeof needed, "the %s plane", files->kinds[slot].name);
        snprintf(shown, sizeof shown, "no plane '%s'", files->kinds[slot].name);
        if (strstr(message, needed) || strstr(message, shown))
            return slot;
    }
    return -1;
}

static void advise_plane(const GBufferFiles *files, cel_error *error) {
    int slot = missing_slot(files, error->message);
    if (slot >= 0 && files->holds.data)
        error_set(error, error->status,
                  "%s; render that pass, or name it with %s. The file holds %s", error->message,
                  option_for(files, slot, slot < FIRST_NAMED_SLOT ? "" : "PASS").text,
                  files->holds.data);
    else if (slot >= 0)
        error_set(error, error->status, "%s; pass %s", error->message,
                  option_for(files, slot, "FILE").text);
}

void gbuffer_advise(const GBuffer *gbuffer, cel_error *error) {
    const GBufferFiles *files = gbuffer->files;
    const char *path = files->paths[MULTILAYER];
    for (int input = 0; !path && input < OUTPUT_SLOT; input++)
        path = files->paths[input];
    if (error->status == CEL_ERROR_MISSING_CAMERA)
        advise_camera(&gbuffer->frame, &files->camera, error);
    if (error->status == CEL_ERROR_MISSING_PLANE)
        advise_plane(files, error);
    error_set(error, error->status, "%s: %s", path, error->message);
}
