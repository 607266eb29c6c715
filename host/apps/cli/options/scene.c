#include "cli/options/scene.h"

#include "raster/scenes/builtin.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// ---- Values ----

static const char *parse_bearing(const char *text, void *target) {
    float degrees[2];
    if (!read_floats(text, degrees, 2) || fabsf(degrees[1]) > 90)
        return "azimuth and elevation in degrees such as 30,20, the elevation within 90";
    *(Bearing *)target = (Bearing){degrees[0], degrees[1]};
    return NULL;
}

static const char *parse_point(const char *text, void *target) {
    vec3s rounded;
    const char *expected = parse_vector(text, &rounded);
    for (int axis = 0; !expected && axis < 3; axis++)
        ((Point *)target)->raw[axis] = parse_number(text + strspn(text, ", "), &text);
    return expected;
}

static const char *parse_fov(const char *text, void *target) {
    const float *degrees = target;
    bool fits = !parse_float(text, target) && *degrees >= 1 && *degrees <= 170;
    return fits ? NULL : "degrees from 1 to 170";
}

static const char *parse_ortho(const char *text, void *target) {
    ShotChoice *shot = target;
    shot->orthographic = true;
    bool fits = read_choice(text, "auto") == 0 || !parse_positive(text, &shot->ortho_width);
    return fits ? NULL : "a width over 0, or auto";
}

static const char *parse_up(const char *text, void *target) {
    int choice = read_choice(text, "auto|y|z");
    *(UpAxis *)target = choice < 0 ? UP_AUTO : (UpAxis)choice;
    return choice < 0 ? "y or z" : NULL;
}

static const char *parse_segments(const char *text, void *target) {
    const int *count = target;
    _Static_assert(LEAST_SEGMENTS == 3 && MOST_SEGMENTS == 1024, "the message states the limits");
    bool fits = !parse_int(text, target) && *count >= LEAST_SEGMENTS && *count <= MOST_SEGMENTS;
    return fits ? NULL : "a whole number from 3 to 1024";
}

static const char *parse_background(const char *text, void *target) {
    const char *digits = text + (text[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return "a colour such as '#ffeecc'";
    *(vec3s *)target = hex_color((unsigned)strtoul(digits, NULL, 16));
    return NULL;
}

// ---- Options ----

static void add_object_options(CommandLine *line, SceneOptions *options) {
    SceneChoice *scene = &options->choice;
    const Option all[] = {
        {"scene", "NAME", parse_string, &scene->builtin, BUILTIN_SCENES " (showcase)"},
        {"segments", "N", parse_segments, &scene->segments, "of the sphere, both ways (50)"},
        {"up", "y|z", parse_up, &scene->up,
         "the model's up axis (z for STL, what an FBX says, else y)"},
        {"animation", "NAME", parse_string, &scene->animation,
         "a name, a number, all or none (idle, else the first)"},
        {"time", "SECONDS", parse_float, &options->shot.time, "into the animation (0)"},
        {"hide", "OBJECT", parse_strings, &options->hides,
         "leave out objects by name, wildcard or id; may be repeated"},
        {"mark", "OBJECT[=N]", parse_strings, &options->marks,
         "give objects custom depth and stencil N (1), for x-ray"},
    };
    options_add(line, "Scene", all, COUNT_OF(all));
}

static void add_shot_options(CommandLine *line, ShotChoice *shot) {
    const Option camera[] = {
        {"orbit", "AZ,EL", parse_bearing, &shot->bearing,
         "degrees right of the model's front, and above it"},
        {"zoom", "FACTOR", parse_positive, &shot->zoom, "closer than the whole model needs (1)"},
        {"target", "X,Y,Z", parse_point, &shot->target, "the point to look at"},
        {"distance", "D", parse_positive, &shot->distance, "from that point"},
        {"fov", "DEGREES", parse_fov, &shot->fov_y, "the vertical field of view"},
        {"ortho", "WIDTH|auto", parse_ortho, shot, "an orthographic camera this wide"},
        {"camera", "NAME", parse_string, &shot->camera,
         "one of the model's own, by name or number"},
    };
    const Option light[] = {
        {"sun", "AZ,EL", parse_bearing, &shot->sun, "where it stands, as for --orbit"},
        {"no-shadows", NULL, parse_flag, &shot->no_shadows, "cast none"},
        {"ground", NULL, parse_flag, &shot->ground, "draw the ground in any case"},
        {"no-ground", NULL, parse_flag, &shot->no_ground, "leave it out"},
        {"background", "#RRGGBB", parse_background, &shot->background,
         "one colour in place of sky and ground"},
        {"transparent", NULL, parse_flag, &shot->transparent, "alpha in place of sky and ground"},
        {"vertex-stepped", NULL, parse_flag, &shot->vertex_stepped,
         "shade with the stepped look at each vertex, not each pixel"},
    };
    options_add(line, "Camera (it frames the model by itself)", camera, COUNT_OF(camera));
    options_add(line, "Light and surroundings", light, COUNT_OF(light));
}

void options_add_scene(CommandLine *line, SceneOptions *options) {
    options->shot = shot_no_choice();
    add_object_options(line, options);
    add_shot_options(line, &options->shot);
}

static const char *find_conflict(const SceneOptions *options) {
    const SceneChoice *scene = &options->choice;
    const ShotChoice *shot = &options->shot;
    if (scene->model && scene->builtin)
        return "give a file or --scene, not both";
    if (scene->segments && !(scene->builtin && strcasecmp(scene->builtin, "sphere") == 0))
        return "--segments goes with --scene sphere";
    if (shot->ground && shot->no_ground)
        return "give --ground or --no-ground, not both";
    if (shot->orthographic && shot->fov_y > 0)
        return "give --fov or --ortho, not both";
    if (shot->transparent && !isnan(shot->background.x))
        return "give --background or --transparent, not both";
    return NULL;
}

bool scene_from_operands(CommandLine *line, SceneOptions *options) {
    SceneChoice *scene = &options->choice;
    scene->model = line->operand_count > 0 ? line->operands[0] : NULL;
    scene->marks = options->marks.items;
    scene->mark_count = options->marks.count;
    scene->hides = options->hides.items;
    scene->hide_count = options->hides.count;
    const char *conflict = find_conflict(options);
    if (conflict)
        line->exit_status = report_usage("%s", conflict);
    return !conflict;
}
