// A GLFW program that draws its own G-buffer and lets celfuse shade it.
//   glfw_app            runs until its window is closed
//   glfw_app SHOT.ppm   saves the first frame and ends
#define GL_GLEXT_PROTOTYPES // enough on Linux; elsewhere, use your GL loader
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <celfuse/gl.h>

#include <math.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 400, RINGS = 96, SIDES = 48 };

// A tumbling torus, 4 units before a camera with a 45 degree view, near plane 1 and far plane 10.
static const char *const vertex_source =
    "#version 330 core\n"
    "uniform float time;\n"
    "out vec3 surface_normal;\n"
    "void main() {\n"
    "    float u = 6.283185 * (gl_InstanceID + gl_VertexID % 2) / 96;\n"
    "    float v = 6.283185 * (gl_VertexID / 2) / 48;\n"
    "    mat3 tumble = mat3(1, 0, 0, 0, cos(time), -sin(time), 0, sin(time), cos(time));\n"
    "    surface_normal = tumble * vec3(cos(u) * cos(v), sin(u) * cos(v), sin(v));\n"
    "    vec3 p = tumble * vec3(cos(u), sin(u), 0) + 0.4 * surface_normal - vec3(0, 0, 4);\n"
    "    gl_Position = vec4(2.4142 * p.xy * vec2(400.0 / 640, 1), (-11 * p.z - 20) / 9, -p.z);\n"
    "}\n";
static const char *const fragment_source =
    "#version 330 core\n"
    "in vec3 surface_normal;\n"
    "layout(location = 0) out vec4 albedo;\n"
    "layout(location = 1) out vec3 normal;\n"
    "void main() { albedo = vec4(0.9, 0.3, 0.05, 1); normal = normalize(surface_normal); }\n";

typedef struct {
    GLuint albedo, normal, depth, picture; // textures
    GLuint gbuffer, result;                // framebuffers
    GLuint program;
} Scene;

static GLuint attach_texture(GLenum attachment, GLint internal, GLenum layout) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, internal, WIDTH, HEIGHT, 0, layout, GL_FLOAT, NULL);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
    return texture;
}

static void add_shader(GLuint program, GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static Scene create_scene(void) {
    Scene scene = {.program = glCreateProgram()};
    add_shader(scene.program, GL_VERTEX_SHADER, vertex_source);
    add_shader(scene.program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(scene.program);
    glUseProgram(scene.program);
    GLuint no_vertices;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glEnable(GL_DEPTH_TEST);

    glGenFramebuffers(1, &scene.gbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, scene.gbuffer);
    scene.albedo = attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA);
    scene.normal = attach_texture(GL_COLOR_ATTACHMENT1, GL_RGB16F, GL_RGB);
    scene.depth = attach_texture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    glGenFramebuffers(1, &scene.result);
    glBindFramebuffer(GL_FRAMEBUFFER, scene.result);
    scene.picture = attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA);
    return scene;
}

static void draw_gbuffer(const Scene *scene, float time) {
    glBindFramebuffer(GL_FRAMEBUFFER, scene->gbuffer);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniform1f(glGetUniformLocation(scene->program, "time"), time);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * SIDES + 2, RINGS);
}

static void present(GLFWwindow *window, const Scene *scene) {
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->result);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glfwSwapBuffers(window);
    glfwPollEvents();
}

static void save_picture(const char *path) {
    static unsigned char rows[HEIGHT][WIDTH * 3];
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        return;
    }
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--)
        fwrite(rows[y], sizeof rows[y], 1, file);
    fclose(file);
}

// All that celfuse needs is in this function.
static bool run(GLFWwindow *window, const Scene *scene, const char *shot, cel_error *error) {
    cel_context *context = NULL;
    cel_pipeline *toon = NULL;
    bool failed =
        cel_gl_context_create(&(cel_gl_desc){.loader = glfwGetProcAddress}, &context, error) ||
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "toon"}, &toon, error);
    if (!failed)
        printf("%s: %s\n", cel_gl_context_path(context) == CEL_GL_SHARE ? "sharing" : "copying",
               cel_gl_context_reason(context));

    const cel_frame frame = {.albedo = cel_gl(scene->albedo),
                             .normal = cel_gl(scene->normal),
                             .depth = cel_gl(scene->depth),
                             .camera = {.fov_y = 45, .near_plane = 1, .far_plane = 10},
                             .output = cel_gl(scene->picture)};
    for (float time = 1; !failed && !glfwWindowShouldClose(window); time += 0.01F) {
        draw_gbuffer(scene, time);
        const float sun[3] = {cosf(time), 0.6F, 0.5F};
        failed = cel_style_set_floats(cel_pipeline_style(toon), "light.direction", sun, 3, error) ||
                 cel_run(toon, &frame, error);
        present(window, scene);
        if (shot && !failed) {
            save_picture(shot);
            break;
        }
    }
    cel_pipeline_destroy(&toon);
    cel_context_destroy(&context);
    return !failed;
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(WIDTH, HEIGHT, "celfuse", NULL, NULL);
    if (!window) {
        fprintf(stderr, "cannot open an OpenGL 3.3 window\n");
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    Scene scene = create_scene();
    cel_error error;
    bool succeeded = run(window, &scene, argc > 1 ? argv[1] : NULL, &error);
    if (!succeeded)
        fprintf(stderr, "%s\n", error.message);
    glfwTerminate();
    return !succeeded;
}
