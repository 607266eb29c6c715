// Compiling a plan's shaders. Drivers keep their own cache of them.
#include "generate/generate.h"
#include "gl/compute/shaders.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void delete_programs(Shaders *self) {
    for (int k = 0; k < self->started; k++) {
        self->gl->DeleteShader(self->shaders[k]);
        self->gl->DeleteProgram(self->programs[k]);
    }
    self->started = self->finished = 0;
    shaders_free_textures(self);
}

static Shaders *create(GlBridge *bridge) {
    Shaders *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    self->bridge = bridge;
    const GlApi *gl = self->gl = &bridge->gl;
    gl->GenBuffers(1, &self->arguments);
    gl->GenBuffers(1, &self->floats);
    gl->GenBuffers(1, &self->marks);
    gl->GenSamplers(1, &self->sampler);
    gl->SamplerParameteri(self->sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(self->sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return self;
}

// In another context our names would be those of the caller's objects.
void shaders_discard(Executable *executable) {
    Shaders *self = shaders_of(executable);
    if (gl_native_is_current(&self->bridge->native)) {
        delete_programs(self);
        self->gl->DeleteBuffers(1, &self->arguments);
        self->gl->DeleteBuffers(1, &self->floats);
        self->gl->DeleteBuffers(1, &self->marks);
        self->gl->DeleteSamplers(1, &self->sampler);
    }
    free(self);
}

// A stage that is no GLSL may yet run on OpenCL, so the caller's debug callback does not hear of
// it.
static void start_kernel(Shaders *self, const char *source) {
    const GlApi *gl = self->gl;
    int k = self->started++;
    char choice[32];
    snprintf(choice, sizeof choice, "#define KERNEL %d\n", k);
    const char *rest = strchr(source, '\n') + 1, *parts[] = {source, choice, rest};
    const GLint lengths[] = {(GLint)(rest - source), -1, -1};
    bool debugging = gl_mute(gl);
    self->shaders[k] = gl->CreateShader(GL_COMPUTE_SHADER);
    self->programs[k] = gl->CreateProgram();
    gl->ShaderSource(self->shaders[k], COUNT_OF(parts), parts, lengths);
    gl->CompileShader(self->shaders[k]);
    gl->AttachShader(self->programs[k], self->shaders[k]);
    gl->LinkProgram(self->programs[k]);
    gl_unmute(gl, debugging);
}

static bool holds(const Shaders *self, int k, GLenum property) {
    GLint value = 0;
    self->gl->GetProgramiv(self->programs[k], property, &value);
    return value;
}

// Every driver starts a complaint with the file's number and the line: "3:12(5): ", "3(12) : " or
// "ERROR: 3:12: ".
static cel_status report(const char *log, const char *source, cel_error *error) {
    const char *line = strstr(log, "error") ? strstr(log, "error") : strstr(log, "ERROR");
    for (line = line ? line : log; line > log && line[-1] != '\n';)
        line--;
    char *after = NULL, mark[48];
    strtol(line + strcspn(line, "0123456789\n"), &after, 10);
    long number = *after ? strtol(after + 1, &after, 10) : 0;
    snprintf(mark, sizeof mark, "#line %ld // \"", number - number % GLSL_FILE_LINES + 1);
    const char *path = strstr(source, mark), *complaint = strstr(after, ": ");
    if (!path || !complaint)
        return FAIL(error, CEL_ERROR_COMPILE, "a shader does not compile: %.*s",
                    (int)strcspn(line, "\n"), line);
    path += strlen(mark);
    return FAIL(error, CEL_ERROR_COMPILE, "%.*s:%ld: as GLSL%.*s", (int)strcspn(path, "\"\n"), path,
                number % GLSL_FILE_LINES, (int)strcspn(complaint, "\n"), complaint);
}

static cel_status finish_kernel(Shaders *self, const char *source, cel_error *error) {
    int k = self->finished;
    if (holds(self, k, GL_LINK_STATUS)) {
        self->finished++;
        return CEL_OK;
    }
    char log[4096] = "";
    GLint compiled = 0;
    self->gl->GetShaderiv(self->shaders[k], GL_COMPILE_STATUS, &compiled);
    if (compiled)
        self->gl->GetProgramInfoLog(self->programs[k], sizeof log, NULL, log);
    else
        self->gl->GetShaderInfoLog(self->shaders[k], sizeof log, NULL, log);
    context_log(self->bridge->context, log);
    return report(log, source, error);
}

// Goes on from an earlier call with the same source. Unless it is to `wait`, it starts one kernel
// at a time, as even a driver with threads for compiling does some of the work on ours.
static cel_status advance(cel_context *context, const Plan *plan, const char *source,
                          Executable **executable, bool wait, cel_error *error) {
    if (!*executable && !(*executable = (Executable *)create((GlBridge *)context->interop)))
        return FAIL_MEMORY(error);
    Shaders *self = shaders_of(*executable);
    uint64_t hash = hash_string(HASH_SEED, source);
    if (self->source_hash != hash)
        delete_programs(self);
    self->source_hash = hash;
    self->mean_floats = (size_t)MEAN_FLOATS * (size_t)means_before(plan, plan->graph.count);
    bool parallel = self->gl->parallel_compile;
    if (self->started < plan->kernel_count)
        start_kernel(self, source);
    while (wait && self->started < plan->kernel_count)
        start_kernel(self, source);
    while (self->finished < self->started &&
           (wait || !parallel || holds(self, self->finished, GL_COMPLETION_STATUS_ARB)))
        TRY(finish_kernel(self, source, error));
    return gl_check(self->gl, "compiling shaders", error);
}

cel_status shaders_compile(cel_context *context, const Plan *plan, const char *source,
                           Executable **executable, bool *from_source, cel_error *error) {
    *from_source = true;
    return advance(context, plan, source, executable, true, error);
}

cel_status shaders_compile_some(cel_context *context, const Plan *plan, const char *source,
                                Executable **executable, bool *done, cel_error *error) {
    TRY(advance(context, plan, source, executable, false, error));
    *done = shaders_of(*executable)->finished == plan->kernel_count;
    return CEL_OK;
}
