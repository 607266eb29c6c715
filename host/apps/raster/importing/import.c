#include "raster/importing/import.h"

#include "base/file.h"
#include "raster/importing/assimp/reader.h"
#include "raster/importing/gltf/reader.h"
#include "raster/importing/paths.h"

#include <assimp/cimport.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static cel_status read_model(const char *path, Text *file, cel_error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, CEL_ERROR_FILE, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, CEL_ERROR_FILE, "%s", strerror(EISDIR));
    if (status.st_size == 0)
        return FAIL(error, CEL_ERROR_FILE, "it is empty");
    if (status.st_size > UINT32_MAX)
        return FAIL(error, CEL_ERROR_LIMIT, "it is over 4 GiB; decimate it");
    TRY(file_read(path, UINT32_MAX, &file->data, &file->length, error));
    file->capacity = file->length + 1;
    return CEL_OK;
}

static bool is_gltf(const char *path, const char *head) {
    return strncmp(head, "glTF", 4) == 0 || head[strspn(head, "\xef\xbb\xbf \t\r\n")] == '{' ||
           path_has_extension(path, "gltf") || path_has_extension(path, "glb") ||
           path_has_extension(path, "vrm");
}

// The axes are exact, as a rounded turn would shake what is far from the origin.
static void stand_on_z(Node *root) {
    const mat4s turn = {{{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}};
    root->rest =
        transform_of_matrix(glms_mat4_mul(transform_matrix(root->rest.axes, GLMS_VEC3_ZERO), turn));
}

bool is_model_name(const char *path) {
    const char *extension = strrchr(path, '.');
    return is_gltf(path, "") || (extension && aiIsExtensionSupported(extension));
}

cel_status import_model(Scene *scene, const char *path, UpAxis up, cel_error *error) {
    scene->model = scene_string(scene, path);
    scene_add_file(scene, path);
    Text file = {0};
    bool z_is_up = false;
    cel_status status = read_model(path, &file, error);
    if (status == CEL_OK && is_gltf(path, file.data))
        status = gltf_read(scene, (Bytes){(const unsigned char *)file.data, file.length}, error);
    else if (status == CEL_OK)
        status = assimp_read(scene, &file, &z_is_up, error);
    text_free(&file);
    if (status == CEL_OK && (up == UP_AUTO ? z_is_up : up == UP_Z))
        stand_on_z(&scene->nodes[0]);
    return status;
}
