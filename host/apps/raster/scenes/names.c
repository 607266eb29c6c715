#include "raster/scenes/names.h"

#include <string.h>

enum { MOST_ANCESTORS = 32 }; // or a long chain of nodes would make the list grow as its square

// Counts them, and writes them too unless `names` is NULL.
static int list_objects(const Scene *scene, cel_name *names) {
    int count = 0;
    for (int i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        if (i > 0 && object->id == object[-1].id)
            continue;
        const char *last = "";
        for (int node = object->node, depth = 0; node >= 0 && depth <= MOST_ANCESTORS;
             node = scene->nodes[node].parent, depth++) {
            const char *name = scene->nodes[node].name;
            if (!*name || strcmp(name, last) == 0)
                continue;
            if (names)
                names[count] = (cel_name){name, (uint32_t)object->id};
            count++;
            last = name;
        }
    }
    return count;
}

cel_status names_list(Scene *scene, cel_error *error) {
    int count = list_objects(scene, NULL);
    cel_name *names =
        scene_alloc(scene, (size_t)count + (size_t)scene->material_count, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    scene->object_names = (cel_names){names, list_objects(scene, names)};
    scene->material_names = (cel_names){names + count, scene->material_count};
    for (int i = 0; i < scene->material_count; i++)
        names[count + i] = (cel_name){scene->materials[i].name, (uint32_t)i + 1};
    return CEL_OK;
}
