#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 48, SHADOW_SIZE = 1024, SHADOW_UNIT = 3 };

typedef enum { BALL, RING, TOWER, CONE, BOX, ROOF } Form; // as in shape.vert

typedef struct {
    Form form;
    vec3 at, size;
    unsigned colors[2]; // of a chequered texture
    vec2 checks;        // how many go round it, and up it
    float gloss;
} Shape;

static const Shape shapes[] = {
    // The sea, the beach and the grass.
    {TOWER, {0, -1.4F, 0}, {170, 1, 170}, {0x3f9fd0}, {0}, 0},
    {BALL, {0, -0.7F, 0}, {7.6F, 0.7F, 7.6F}, {0xf2dba0}, {0}, 0},
    {BALL, {-0.6F, -0.4F, -0.8F}, {5.6F, 0.7F, 5}, {0x86c95a}, {0}, 0},
    // The lighthouse.
    {TOWER, {-1.6F, 2, -1}, {1, 1.9F, 1}, {0xe8483c, 0xf7f2e8}, {0, 5}, 0.2F},
    {TOWER, {-1.6F, 3.95F, -1}, {1.05F, -0.12F, -1.05F}, {0x51648f}, {0}, 0.2F},
    {TOWER, {-1.6F, 4.4F, -1}, {0.6F, -0.4F, -0.6F}, {0xffd84d, 0xfff3b8}, {12, 0}, 0.8F},
    {CONE, {-1.6F, 5.2F, -1}, {0.85F, 0.4F, 0.85F}, {0xe8483c}, {0}, 0.5F},
    // The cottage.
    {BOX, {1.2F, 0.8F, 0}, {1.2F, 0.7F, 0.9F}, {0xf7ead0}, {0}, 0},
    {ROOF, {1.2F, 2.05F, 0}, {1.45F, 0.55F, 1.15F}, {0xd9703f, 0xc75f38}, {0, 5}, 0},
    {BOX, {0.7F, 0.65F, 0.9F}, {0.25F, 0.5F, 0.06F}, {0x3f7fc0}, {0}, 0},
    {BOX, {1.7F, 0.95F, 0.9F}, {0.28F, 0.22F, 0.06F}, {0xffd84d}, {0}, 0.8F},
    // Two trees.
    {TOWER, {-4.2F, 0.6F, 0.6F}, {0.2F, 0.6F, 0.2F}, {0x9a6a44}, {0}, 0},
    {BALL, {-4.2F, 1.9F, 0.6F}, {1, 0.95F, 1}, {0x4fae5c}, {0}, 0},
    {TOWER, {3.4F, 0.4F, -2.4F}, {0.2F, 0.6F, 0.2F}, {0x9a6a44}, {0}, 0},
    {CONE, {3.4F, 1.7F, -2.4F}, {1.1F, 0.9F, 1.1F}, {0x35966a}, {0}, 0},
    {CONE, {3.4F, 2.7F, -2.4F}, {0.8F, 0.8F, 0.8F}, {0x35966a}, {0}, 0},
    // A beach ball and a lifebuoy.
    {BALL, {-1.6F, 0.6F, 4.4F}, {0.7F, 0.7F, 0.7F}, {0x8f5fe0, 0xffd84d}, {6, 0}, 1},
    {RING, {3.2F, 0.1F, 4}, {0.85F, 0.85F, 0.85F}, {0xff8030, 0xf7f2e8}, {8, 0}, 1},
};

static vec3 to_sun = {-0.55F, 0.7F, 0.45F};

// ---- Shaders ----

// Returns the file's text, to be freed.
static char *read_shader(const char *name) {
    char path[4096], *text = NULL;
    snprintf(path, sizeof path, "%s/%s", SCENE_FOLDER, name);
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        perror(path);
        exit(1);
    }
    fclose(file);
    return text;
}

static void add_shader(GLuint program, GLenum kind, const char *name) {
#ifdef SCENE_ES
    const char *version = "#version 310 es\n";
#else
    const char *version = "#version 330\n";
#endif
    char *common = read_shader("common.glsl"), *own = read_shader(name);
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 3, (const char *[]){version, common, own}, NULL);
    glCompileShader(shader);
    free(common), free(own);

    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s: %s\n", name, log);
        exit(1);
    }
    glAttachShader(program, shader);
}

static GLuint load_program(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER, vertex);
    add_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    return program;
}

// ---- Drawing ----

static void use(const Scene *scene, GLuint program) {
    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, false, *scene->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, false, *scene->projection);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_shadow"), 1, false, *scene->to_shadow);
    glUniform3fv(glGetUniformLocation(program, "to_sun"), 1, to_sun);
    glUniform1i(glGetUniformLocation(program, "shadows"), SHADOW_UNIT);
}

void scene_draw_shapes(const Scene *scene, GLuint program) {
    use(scene, program);
    glEnable(GL_DEPTH_TEST);
    for (const Shape *shape = shapes; shape < shapes + sizeof shapes / sizeof *shapes; shape++) {
        glUniform1i(glGetUniformLocation(program, "form"), (GLint)shape->form);
        glUniform3fv(glGetUniformLocation(program, "at"), 1, shape->at);
        glUniform3fv(glGetUniformLocation(program, "size"), 1, shape->size);
        glUniform2uiv(glGetUniformLocation(program, "colors"), 1, shape->colors);
        glUniform2fv(glGetUniformLocation(program, "checks"), 1, shape->checks);
        glUniform1f(glGetUniformLocation(program, "gloss"), shape->gloss);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, STEPS * STEPS);
    }
}

void scene_draw_screen(const Scene *scene, GLuint program) {
    use(scene, program);
    glDisable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void scene_look(Scene *scene, int width, int height, double seconds) {
    float angle = 0.35F + 0.15F * (float)seconds;
    glm_lookat((vec3){15 * sinf(angle), 4.4F, 15 * cosf(angle)}, (vec3){0, 1.4F, 0}, GLM_YUP,
               scene->view);
    glm_perspective(glm_rad(38), (float)width / (float)height, 0.5F, 200, scene->projection);
    glViewport(0, 0, width, height);
}

// Nothing moves but the camera, so the shadow map is drawn once, and stays on its texture unit.
static void cast_shadows(Scene *scene) {
    GLuint map, framebuffer;
    glGenTextures(1, &map);
    glBindTexture(GL_TEXTURE_2D, map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map, 0);
    glDrawBuffers(0, NULL);

    glm_lookat(to_sun, GLM_VEC3_ZERO, GLM_YUP, scene->view);
    glm_ortho(-9, 9, -9, 9, -15, 15, scene->projection);
    glm_mat4_mul(scene->projection, scene->view, scene->to_shadow);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    glClear(GL_DEPTH_BUFFER_BIT);
    scene_draw_shapes(scene, scene->gbuffer);

    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, map);
    glActiveTexture(GL_TEXTURE0);
}

Scene scene_create(void) {
    Scene scene = {.sky = load_program("screen.vert", "sky.frag"),
                   .forward = load_program("shape.vert", "forward.frag"),
                   .gbuffer = load_program("shape.vert", "gbuffer.frag"),
                   .lighting = load_program("screen.vert", "lighting.frag"),
                   .interface = load_program("screen.vert", "interface.frag")};
    glUseProgram(scene.lighting);
    glUniform1i(glGetUniformLocation(scene.lighting, "positions"), 0);
    glUniform1i(glGetUniformLocation(scene.lighting, "normals"), 1);
    glUniform1i(glGetUniformLocation(scene.lighting, "paints"), 2);

    GLuint no_vertices; // the vertex shaders make their own
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    cast_shadows(&scene);
    return scene;
}
