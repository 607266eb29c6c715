#include "cli/options/gbuffer.h"

#include "style/words.h"

#include <cglm/cglm.h>
#include <string.h>

static const char *parse_plane(const char *text, void *target) {
    GBufferSource *source = target;
    char name[NAME_SIZE];
    size_t length = strcspn(text, "=");
    if (!text[length] || !text[length + 1] || !read_name((Span){text, length}, name))
        return "NAME=P, with a name of letters, digits and hyphens";
    if (input_find(name) == INPUT_ALPHA)
        return "any name but alpha, which comes with the colour";
    int slot = gbuffer_find_slot(source, name);
    _Static_assert(CEL_MAX_NAMED == 16, "the message states the limit");
    return slot < 0 ? "at most 16 names"
                    : parse_string(text + length + 1, (void *)&source->planes[slot]);
}

void options_add_planes(CommandLine *line, GBufferSource *source) {
    options_add(line, "Planes (each P is a file, a pass or channels of the EXR, or none)",
                &(Option){"layer", "NAME", parse_string, &source->layer,
                          "the view layer, if the EXR has several"},
                1);
    options_add(line, NULL,
                &(Option){"view", "NAME", parse_string, &source->view,
                          "such as left or right, if the EXR has several (its first)"},
                1);
    for (int i = 0; i < CEL_INPUT_COUNT; i++)
        options_add(line, NULL,
                    &(Option){cel_input_name(i), "P", parse_string, &source->planes[i],
                              input_kinds[i].help},
                    1);
    options_add(line, NULL,
                &(Option){"plane", "NAME=P", parse_plane, source,
                          "an input of any other name that a stage reads; may be repeated"},
                1);
}

static const char *parse_depth_encoding(const char *text, void *target) {
    Conventions *conventions = target;
    int choice = read_choice(text, "linear|radial|gl|reversed|log|disparity");
    if (choice < 0)
        return "linear, radial, gl, reversed, log or disparity";
    conventions->disparity = choice > CEL_DEPTH_LOG;
    conventions->camera.depth_encoding =
        conventions->disparity ? CEL_DEPTH_LINEAR : (cel_depth_encoding)choice;
    conventions->has_depth_encoding = true;
    return NULL;
}

static const char *parse_normal_space(const char *text, void *target) {
    Conventions *conventions = target;
    int choice = read_choice(text, "view|world");
    if (choice < 0)
        return "view or world";
    conventions->camera.space = (cel_space)choice;
    conventions->has_space = true;
    return NULL;
}

static const char *parse_normal_encoding(const char *text, void *target) {
    int choice = read_choice(text, "auto|signed|unsigned|octahedral|octahedral-unsigned");
    if (choice < 0)
        return "signed, unsigned, octahedral or octahedral-unsigned";
    *(cel_normal_encoding *)target = (cel_normal_encoding)choice;
    return NULL;
}

static const char *parse_flip(const char *text, void *target) {
    unsigned flipped = 0;
    for (; *text; text++) {
        const char *axes = "xyzrgbXYZRGB", *axis = strchr(axes, *text);
        if (!axis && *text != ',')
            return "some of x, y and z";
        flipped |= axis ? 1U << (axis - axes) % 3 : 0;
    }
    *(unsigned *)target = flipped;
    return NULL;
}

static const char *parse_color_space(const char *text, void *target) {
    return color_space_named(text, target)
               ? NULL
               : "linear, sRGB, ACEScg, ACES2065-1 or an ID such as lin_rec2020_scene";
}

static const char *parse_shift(const char *text, void *target) {
    Conventions *conventions = target;
    conventions->has_shift = true;
    return read_floats(text, conventions->shift, 2) ? NULL : "X,Y";
}

static const char *parse_far(const char *text, void *target) {
    if (read_choice(text, "inf|infinity") < 0)
        return parse_positive(text, target) ? "a number over 0, or inf" : NULL;
    *(float *)target = INFINITY;
    return NULL;
}

static const char *parse_fov(const char *text, void *target) {
    cel_camera *camera = target;
    if (parse_positive(text, &camera->fov_y) || camera->fov_y >= 180)
        return "degrees between 0 and 180";
    return camera->ortho_width > 0 ? "no value together with --ortho" : NULL;
}

static const char *parse_ortho(const char *text, void *target) {
    cel_camera *camera = target;
    return camera->fov_y > 0 ? "no value together with --fov"
                             : parse_positive(text, &camera->ortho_width);
}

static const char *parse_view_matrix(const char *text, void *target) {
    mat4 matrix;
    float rows[16];
    if (!read_floats(text, rows, 16))
        return "16 numbers, row by row";
    memcpy(matrix, rows, sizeof rows);
    glm_mat4_transpose(matrix);
    memcpy(target, matrix, sizeof matrix);
    return glm_mat4_det(matrix) != 0 ? NULL : "a matrix that can be inverted";
}

static const char *parse_look(const char *text, void *target) {
    float numbers[6] = {[5] = 1};
    vec3 side = {0};
    if (read_floats(text, numbers, 3) || read_floats(text, numbers, 6))
        glm_vec3_cross(numbers, numbers + 3, side);
    if (glm_vec3_norm(side) < 1e-6F)
        return "X,Y,Z, then the picture's up as ,X,Y,Z if that is not +Z";
    mat4 view;
    glm_look(GLM_VEC3_ZERO, numbers, numbers + 3, view);
    memcpy(target, view, sizeof view);
    return NULL;
}

void options_add_conventions(CommandLine *line, Conventions *conventions) {
    cel_camera *camera = &conventions->camera;
    const Option options[] = {
        {"depth-encoding", "E", parse_depth_encoding, conventions,
         "linear, radial, gl, reversed, log or disparity (linear)"},
        {"near", "N", parse_positive, &camera->near_plane, "the near plane, for gl and reversed"},
        {"far", "F", parse_far, &camera->far_plane,
         "the far plane, or inf; also what white is in a linear PNG"},
        {"fov", "DEGREES", parse_fov, camera, "the vertical field of view"},
        {"ortho", "WIDTH", parse_ortho, camera, "an orthographic camera's width in world units"},
        {"shift", "X,Y", parse_shift, conventions,
         "the lens shift, right and up, in lengths of the longer side"},
        {"look", "X,Y,Z[,X,Y,Z]", parse_look, camera->view,
         "where the camera looks in the world, then which way is up (+Z)"},
        {"view-matrix", "M", parse_view_matrix, camera->view,
         "world to camera, 16 numbers row by row; it looks along -Z"},
        {"normal-space", "S", parse_normal_space, conventions,
         "view or world (world for a renderer's named pass, else view)"},
        {"normal-encoding", "E", parse_normal_encoding, &conventions->normal_encoding,
         "signed, unsigned, octahedral or octahedral-unsigned"},
        {"normal-flip", "AXES", parse_flip, &conventions->flipped,
         "components to negate: y if green points down, as in DirectX"},
        {"color-space", "NAME", parse_color_space, &conventions->color,
         "of the colours: linear, sRGB, ACEScg, ACES2065-1 (as the files say)"},
    };
    options_add(line, "Camera and encodings", options, COUNT_OF(options));
}

bool gbuffer_from_operands(CommandLine *line, GBufferSource *source) {
    source->file = line->operand_count > 0 ? line->operands[0] : NULL;
    const cel_camera *camera = &source->conventions.camera;
    if (!gbuffer_first_file(source))
        line->exit_status = report_usage(
            "no G-buffer is given; name an EXR, or planes as in --normal FILE --depth FILE");
    else if (camera->far_plane > 0 && camera->far_plane <= camera->near_plane)
        line->exit_status = report_usage("--far must be beyond --near");
    return line->exit_status == 0;
}
