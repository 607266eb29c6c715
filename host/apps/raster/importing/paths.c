#include "raster/importing/paths.h"

#include "base/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
    const char *name = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

char *path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    Text text = {0};
    if (slash && name[0] != '/')
        text_append(&text, path, (size_t)(slash + 1 - path));
    text_append(&text, name, strlen(name));
    char *joined = NULL;
    return text_finish(&text, &joined, NULL) == CEL_OK ? joined : NULL;
}

static void unescape(char *link) {
    char *to = link;
    for (const char *at = link; *at; at++, to++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *to = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
            at += 2;
        } else {
            *to = (char)(*at == '\\' ? '/' : *at);
        }
    }
    *to = 0;
}

static bool read_beside(Scene *scene, const char *name, char **bytes, size_t *size) {
    char *path = path_beside(scene->model, name);
    struct stat status;
    bool found = path && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                 file_read(path, INT32_MAX, bytes, size, NULL) == CEL_OK;
    if (found)
        scene_add_file(scene, path);
    free(path);
    return found;
}

bool path_read_linked(Scene *scene, const char *link, char **bytes, size_t *size) {
    char *plain = strdup(link);
    if (!plain)
        return false;
    unescape(plain);
    bool found = read_beside(scene, link, bytes, size) || read_beside(scene, plain, bytes, size) ||
                 read_beside(scene, path_name(plain), bytes, size);
    free(plain);
    return found;
}
