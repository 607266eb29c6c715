// Damaged models are drawn whole or refused in one line. With EVERY_CUT set, no cut is left out.
#include "author.h"
#include "fixture.h"

#include "base/file.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <stdio.h>
#include <sys/resource.h>

enum { MOST_SECONDS = 300, MOST_KILOBYTES = 1 << 20, USUAL_CUTS = 60, DEEP = 100000 };

static void write_bytes(const char *path, const char *bytes, size_t size) {
    remove(path); // a file that is emptied and written again waits for the disk
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size);
    fclose(file);
}

// A hash of the triangles in mid-motion, or 0 for a refusal.
static uint64_t outcome(const char *path) {
    cel_error error = {0};
    if (try_open((SceneChoice){.model = path}, &error) != CEL_OK) {
        assert_true(error.status == CEL_ERROR_FILE || error.status == CEL_ERROR_LIMIT);
        assert_true(strstr(error.message, path) == error.message && !strchr(error.message, '\n'));
        return 0;
    }
    pose_scene(&scene, 0.5F);
    uint64_t hash = HASH_SEED;
    for (const Object *object = scene.objects; object < scene_ground(&scene); object++)
        for (int i = 0; i < object->mesh->index_count; i++) {
            assert_in_range(object->mesh->indices[i], 0, object->mesh->vertex_count - 1);
            const Vertex *vertex =
                &scene.posed[object->first_vertex + (int)object->mesh->indices[i]];
            hash = hash_bytes(hash, &vertex->position, sizeof vertex->position);
        }
    return hash;
}

// ---- Cuts ----

// Those that only assimp can judge cost a process each, so `costly` spreads a few over the file.
static void try_cuts(const char *model, const char *cut, bool costly) {
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(file_read(cut, INT32_MAX, &bytes, &size, &error));
    uint64_t whole = outcome(model);
    assert_true(whole != 0);
    size_t step = costly && !getenv("EVERY_CUT") ? 1 + size / USUAL_CUTS : 1;
    for (size_t kept = 0; kept < size; kept += step) {
        write_bytes(cut, bytes, kept);
        uint64_t part = outcome(model);
        if (part != 0 && part != whole)
            fail_with("%s is drawn in part when cut to %zu bytes", cut, kept);
    }
    write_bytes(cut, bytes, size);
    free(bytes);
}

// A model that uses most of what can point into a buffer.
static const char *rich_gltf(void) {
    gltf_begin();
    add_values("SCALAR", GLTF_UNSIGNED_SHORT, false, 6, 0, 1, 2, 3, 4, 5);
    add_values("VEC4", GLTF_UNSIGNED_BYTE, false, SQUARE_CORNERS, 0, 1, 0, 0);
    add_floats("VEC4", SQUARE_CORNERS, 0.5, 0.5, 0, 0);
    add_floats("MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    add_floats("SCALAR", 2, 0, 1);
    add_floats("VEC3", 2, 0, 0, 0, 1, 2, 3);
    return gltf_finish(
        "'scene': 0, 'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0}, {'children': "
        "[2],"
        "'camera': 0}, {'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': "
        "{'TRANSLATION': 8}}}}],"
        "'skins': [{'joints': [1, 2], 'inverseBindMatrices': 6}], 'cameras': [{'perspective': "
        "{'yfov': 1}}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 72, 'byteStride': 12}],"
        "'accessors': [{'bufferView': 9, 'byteOffset': 0, 'type': 'VEC3', 'componentType': 5126, "
        "'count': 6,"
        "'sparse': {'count': 2, 'indices': {'bufferView': 3, 'byteOffset': 2, 'componentType': "
        "5123}, 'values': {'bufferView': 8}}}],"
        "'meshes': [{'primitives': [{'mode': 4, 'indices': 3, 'material': 0, 'targets': "
        "[{'POSITION': 9}],"
        "'attributes': {" SQUARE ", 'JOINTS_0': 4, 'WEIGHTS_0': 5}}]}],"
        "'materials': [{'alphaMode': 'BLEND', 'normalTexture': {'index': 0, 'texCoord': 0}}],"
        "'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{}], 'images': [{'bufferView': "
        "0}],"
        "'animations': [{'samplers': [{'input': 7, 'output': 8}, {'input': 7, 'output': 7}], "
        "'channels':"
        "[{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}},"
        "{'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}]}]");
}

// Long enough for indices of two digits.
static void export_strip(const char *format, const char *path) {
    Text text = {0};
    for (int i = 0; i < 12; i++)
        text_printf(&text, "v %d.25 %d 0.%d\n", i, i % 2, i % 3);
    for (int i = 1; i <= 10; i++)
        text_printf(&text, "f %d %d %d\n", i, i + 1, i + 2);
    const struct aiScene *strip =
        aiImportFileFromMemory(text.data, (unsigned)text.length, 0, "obj");
    assert_int_equal(aiExportScene(strip, format, path, 0), aiReturn_SUCCESS);
    aiReleaseImport(strip);
    text_free(&text);
}

// A record of binary FBX. Its properties are bytes, and any records within it follow.
#define FBX_OPEN(text, name, count, properties)                                                    \
    open_record(text, name, count, properties, sizeof(properties) - 1)

static size_t open_record(Text *text, const char *name, uint32_t count, const char *properties,
                          uint32_t size) {
    size_t start = text->length;
    const uint32_t head[] = {(uint32_t)(start + 13 + strlen(name) + size), count, size};
    text_append(text, (const char *)head, sizeof head);
    text_printf(text, "%c%s", (int)strlen(name), name);
    text_append(text, properties, size);
    return start;
}

// Only for one that holds others.
static void close_record(Text *text, size_t start) {
    text_append(text, (char[13]){0}, 13);
    memcpy(text->data + start, &(uint32_t){(uint32_t)text->length}, 4);
}

// assimp cannot read its own binary FBX, so this writes a triangle by hand.
static const char *binary_fbx(void) {
#define ID(n) "L" n "\0\0\0\0\0\0\0"
#define ZERO "\0\0\0\0"
#define ONE "\0\0\x80\x3f"
    Text text = {0};
    text_append(&text, "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27);
    size_t outer = FBX_OPEN(&text, "FBXHeaderExtension", 0, "");
    FBX_OPEN(&text, "FBXVersion", 1, "I\xe8\x1c\0\0");
    close_record(&text, outer);
    outer = FBX_OPEN(&text, "Objects", 0, "");
    size_t inner = FBX_OPEN(&text, "Geometry", 3, ID("\1") "S\1\0\0\0gS\4\0\0\0Mesh");
    FBX_OPEN(&text, "Vertices", 1,
             "f\x09\0\0\0" ZERO "\x24\0\0\0" ZERO ZERO ZERO ONE ZERO ZERO ZERO ONE ZERO);
    FBX_OPEN(&text, "PolygonVertexIndex", 1,
             "i\3\0\0\0" ZERO "\x0c\0\0\0" ZERO "\1\0\0\0\xfd\xff\xff\xff");
    close_record(&text, inner);
    inner = FBX_OPEN(&text, "Model", 3, ID("\2") "S\1\0\0\0mS\4\0\0\0Mesh");
    FBX_OPEN(&text, "Version", 1, "I\xe8\0\0\0");
    close_record(&text, inner);
    close_record(&text, outer);
    outer = FBX_OPEN(&text, "Connections", 0, "");
    FBX_OPEN(&text, "C", 3, "S\2\0\0\0OO" ID("\2") ID("\0"));
    FBX_OPEN(&text, "C", 3, "S\2\0\0\0OO" ID("\1") ID("\2"));
    close_record(&text, outer);
    text_append(&text, (char[13]){0}, 13);
    write_bytes("binary.fbx", text.data, text.length);
    text_free(&text);
    return "binary.fbx";
}

static void cuts_of_gltf(void **state) {
    (void)state;
    try_cuts(rich_gltf(), "model.bin", false);
    try_cuts("model.gltf", "model.gltf", false);
    export_strip("glb2", "strip.glb");
    try_cuts("strip.glb", "strip.glb", false);
}

static void cuts_of_ply_stl_and_fbx(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"ply", "text.ply"}, {"plyb", "binary.ply"}, {"stl", "text.stl"}, {"stlb", "binary.stl"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        export_strip(files[i][0], files[i][1]);
        try_cuts(files[i][1], files[i][1], false);
    }
    try_cuts(binary_fbx(), "binary.fbx", true);
    try_cuts(stored("rising.fbx"), "rising.fbx", true);
}

// Cut between two faces, an OBJ is a whole file of fewer. Any other cut must show.
static void cuts_of_obj(void **state) {
    (void)state;
    static const char text[] = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nv 1 1 0\nvn 0 0 1\n"
                               "f 1//1 2//1 3//1\nf 2//1 4//1 3//1\n";
    const size_t first_face_end = sizeof text - sizeof "\nf 2//1 4//1 3//1\n";
    for (size_t kept = 0; kept < sizeof text; kept++) {
        write_bytes("cut.obj", text, kept);
        bool after_face = kept >= first_face_end && (text[kept] == '\n' || text[kept - 1] == '\n');
        assert_int_equal(outcome("cut.obj") != 0, after_face);
    }
}

// ---- Wrong numbers ----

// The sanitized build sees any read outside a buffer.
static void try_numbers(const char *path) {
    static const char *const numbers[] = {"-1",         "0.5",        "3",     "7",   "65537",
                                          "2147483647", "4294967296", "1e300", "null"};
    char *text = NULL;
    assert_ok(file_read(path, INT32_MAX, &text, NULL, &error));
    int refused = 0;
    int tried = 0;
    for (const char *at = text; *at; at++) {
        size_t digits = strspn(at + 1, "0123456789.e-");
        for (int i = 0; digits > 0 && strchr(" [", *at) && i < COUNT_OF(numbers); i++, tried++) {
            Text changed = {0};
            text_printf(&changed, "%.*s%s%s", (int)(at + 1 - text), text, numbers[i],
                        at + 1 + digits);
            write_bytes("changed.gltf", changed.data, changed.length);
            refused += outcome("changed.gltf") == 0;
            text_free(&changed);
        }
    }
    assert_in_range(refused, tried / 3, tried - 1);
    free(text);
}

static void wrong_numbers_in_gltf(void **state) {
    (void)state;
    try_numbers(rich_gltf());
    try_numbers(stored("meshopt.gltf"));
    try_numbers(stored("draco.gltf"));
}

static void wrong_counts_and_indices_in_ply(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"2000000000", "3 0 1 2"},
                                           {"-3", "3 0 1 2"},
                                           {"3", "3 0 1 900000000"},
                                           {"3", "4 0 1 2 -7"},
                                           {"3", "2000000000 0 1 2"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "ply\nformat ascii 1.0\nelement vertex %s\nproperty float x\nproperty float y\n"
                 "property float z\nelement face 1\nproperty list int int vertex_indices\n"
                 "end_header\n0 0 0\n1 0 0\n0 1 0\n%s\n",
                 cases[i][0], cases[i][1]);
        write_text("wrong.ply", text);
        assert_int_equal(outcome("wrong.ply"), 0);
    }
}

static void none_of_that_took_much_memory(void **state) {
    (void)state;
    struct rusage own = {0};
    struct rusage children = {0};
    assert_true(getrusage(RUSAGE_SELF, &own) == 0 && getrusage(RUSAGE_CHILDREN, &children) == 0);
    assert_in_range(own.ru_maxrss, 1, MOST_KILOBYTES);
    assert_in_range(children.ru_maxrss, 1, MOST_KILOBYTES);
}

// ---- Trees ----

static void gltf_nodes_nest_to_any_depth_but_in_no_circle(void **state) {
    (void)state;
    gltf_begin();
    const char *path =
        gltf_finish("'nodes': [], 'meshes': [{'primitives': [{'attributes': {" SQUARE "}}]}]");
    json_t *document = json_load_file(path, 0, NULL);
    json_t *nodes = json_object_get(document, "nodes");
    for (int i = 1; i < DEEP; i++)
        json_array_append_new(nodes, json_pack("{s:[i]}", "children", i));
    json_array_append_new(nodes, json_pack("{s:i}", "mesh", 0));
    json_dump_file(document, path, 0);
    json_decref(document);
    assert_true(outcome(path) != 0);
    SceneChoice choice = {.model = gltf_finish("'nodes': [{'children': [1]}, {'children': [0]}]")};
    assert_refused(try_open(choice, &error), CEL_ERROR_FILE, "its own ancestor");
    gltf_finish("'nodes': [{'children': [1]}, {'children': [1]}]");
    assert_refused(try_open(choice, &error), CEL_ERROR_FILE, "two parents");
}

static void an_fbx_that_nests_too_deep_is_refused(void **state) {
    (void)state;
    for (int braces = 0; braces < 2; braces++) {
        Text text = {0};
        text_printf(&text, "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n");
        for (int i = 1; i <= DEEP; i++)
            text_printf(&text, "Model: %d, \"Model::n%d\", \"Null\" {\n%s", i, i,
                        braces ? "" : "}\n");
        text_printf(&text, "}\nConnections: {\n");
        for (int i = 1; i <= DEEP && !braces; i++)
            text_printf(&text, "C: \"OO\",%d,%d\n", i, i - 1);
        text_printf(&text, "}\n");
        write_text("deep.fbx", text.data);
        text_free(&text);
        assert_int_equal(outcome("deep.fbx"), 0);
    }
}

int main(void) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cuts_of_gltf),
        cmocka_unit_test(cuts_of_ply_stl_and_fbx),
        cmocka_unit_test(cuts_of_obj),
        cmocka_unit_test(wrong_numbers_in_gltf),
        cmocka_unit_test(wrong_counts_and_indices_in_ply),
        cmocka_unit_test(none_of_that_took_much_memory),
        cmocka_unit_test(gltf_nodes_nest_to_any_depth_but_in_no_circle),
        cmocka_unit_test(an_fbx_that_nests_too_deep_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, fixture_close);
}
