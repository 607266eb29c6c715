#include "raster/importing/gltf/reader.h"

static void *make_table(Reader *reader, const char *array, size_t size) {
    return arena_alloc(&reader->gltf.scratch, (size_t)gltf_count(&reader->gltf, array), size);
}

static cel_status read_document(Reader *reader, cel_error *error) {
    const Gltf *gltf = &reader->gltf;
    Scene *scene = reader->scene;
    TRY(scene_begin(scene, gltf_count(gltf, "nodes"), 0, gltf_count(gltf, "materials") + 1, error));
    scene->image_count = gltf_count(gltf, "images");
    scene->images = scene_alloc(scene, (size_t)scene->image_count, sizeof(Image));
    reader->nodes = make_table(reader, "nodes", sizeof(int));
    reader->materials = make_table(reader, "materials", sizeof(GltfMaterial));
    reader->meshes = make_table(reader, "meshes", sizeof(GltfMesh));
    reader->skins = make_table(reader, "skins", sizeof(Skin));
    int *shown = make_table(reader, "nodes", sizeof(int));
    if (!scene->images || !reader->nodes || !reader->materials || !reader->meshes ||
        !reader->skins || !shown)
        return FAIL_MEMORY(error);
    int shown_count = 0;
    TRY(gltf_read_nodes(reader, shown, &shown_count, error));
    TRY(gltf_read_objects(reader, shown, shown_count, error));
    TRY(gltf_read_clips(reader, error));
    return vrm_pose(reader, error);
}

cel_status gltf_read(Scene *scene, Bytes file, cel_error *error) {
    Reader reader = {.scene = scene};
    cel_status status = gltf_open(&reader.gltf, scene, file, error);
    if (status == CEL_OK)
        status = read_document(&reader, error);
    gltf_close(&reader.gltf);
    return status;
}
