#include "raster/importing/assimp/reader.h"
#include "raster/importing/images.h"
#include "raster/importing/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const Image *find_image(const Scene *scene, const char *source) {
    for (int i = 0; i < scene->image_count; i++)
        if (strcmp(scene->images[i].source, source) == 0)
            return &scene->images[i];
    return NULL;
}

static const struct aiTexture *find_embedded(const struct aiScene *from, const char *name) {
    if (name[0] == '*') {
        unsigned long index = strtoul(name + 1, NULL, 10);
        return index < from->mNumTextures ? from->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < from->mNumTextures; i++)
        if (strcmp(path_name(from->mTextures[i]->mFilename.data), path_name(name)) == 0)
            return from->mTextures[i];
    return NULL;
}

const Image *import_image(const Import *import, const char *name) {
    Scene *scene = import->scene;
    const Image *known = find_image(scene, name);
    if (known)
        return known->pixels ? known : NULL;
    Image *image = &scene->images[scene->image_count++];
    image->source = scene_string(scene, name);
    const struct aiTexture *embedded = find_embedded(import->from, name);
    if (embedded) // with a height of 0, its width is its size in bytes
        image_decode(scene, image, embedded->pcData, embedded->mHeight ? 0 : embedded->mWidth);
    else
        image_read_linked(scene, image);
    return image->pixels ? image : NULL;
}

static bool is_image_for(const char *model, const char *name) {
    const char *separators = "_-. ";
    size_t word = strcspn(model, separators);
    const char *dot = strrchr(name, '.');
    return dot && strcspn(name, separators) == word && strncasecmp(model, name, word) == 0 &&
           (!strcasecmp(dot, ".png") || !strcasecmp(dot, ".jpg") || !strcasecmp(dot, ".jpeg"));
}

// Artists' textures say so in their names; a picture that was rendered from the model does not.
static bool names_a_texture(const char *name) {
    static const char *const words[] = {"tex", "diffuse", "albedo", "color"};
    for (const char *at = name; *at; at++)
        for (int i = 0; i < COUNT_OF(words); i++)
            if (strncasecmp(at, words[i], strlen(words[i])) == 0)
                return true;
    return false;
}

const Image *import_image_beside(const Import *import) {
    char *folder = path_beside(import->scene->model, ".");
    DIR *listing = folder ? opendir(folder) : NULL;
    free(folder);
    if (!listing)
        return NULL;
    const char *found = NULL;
    int count = 0;
    for (struct dirent *entry = NULL; (entry = readdir(listing));)
        if (is_image_for(path_name(import->scene->model), entry->d_name) &&
            names_a_texture(entry->d_name) && count++ == 0)
            found = scene_string(import->scene, entry->d_name);
    closedir(listing);
    return count == 1 ? import_image(import, found) : NULL;
}
