#include "cli/commands/commands.h"
#include "cli/jobs/sequence.h"
#include "cli/jobs/supersample.h"
#include "cli/options/scene.h"
#include "files/gbuffers/gbuffer.h"
#include "files/pattern.h"
#include "raster/drawing/renderer.h"
#include "raster/drawing/targets.h"
#include "raster/scenes/pose.h"
#include "raster/staging/look.h"
#include "setup/hints.h"

#include <celfuse/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    EngineOptions engine;
    SceneOptions scene;
    SequenceOptions sequence;
    Size size;
    int supersample;
    int turntable; // frames to a turn
    float fps;
    const char *gbuffer;
    bool list;
} RenderOptions;

typedef struct {
    RenderOptions *options;
    Scene scene;
    Shot shot;
    cel_style *style;
    Headless gl;
    Renderer *renderer;
    cel_context *context;
    cel_pipeline *pipeline;
    Picture large; // before supersampling shrinks it
} Job;

// ---- Frames ----

static cel_status stylize_frame(Job *job, cel_frame *frame, Picture *picture, cel_error *error) {
    const EngineOptions *engine = &job->options->engine;
    if (frame->supersampling > 1)
        return supersample_run(engine, job->pipeline, frame, &job->large, picture, error);
    TRY(engine_attach_picture(engine, cel_pipeline_style(job->pipeline), frame, picture, error));
    return cel_run(job->pipeline, frame, error);
}

static cel_status start_engine(void *user, cel_error *error) {
    Job *job = user;
    const EngineOptions *engine = &job->options->engine;
    const HeadlessDesc gl = {.major = RENDERER_GL_MAJOR,
                             .minor = RENDERER_GL_MINOR,
                             .opencl = engine_context_desc(engine)};
    TRY(headless_create(&job->gl, &gl, error));
    TRY(renderer_create(&job->scene, &job->renderer, error));
    cel_gl_desc desc = gl_desc_for(headless_function, gl.opencl);
    desc.keep_shared = desc.path != CEL_GL_COMPUTE; // every frame has the same textures
    TRY(cel_gl_context_create(&desc, &job->context, error));
    if (engine->verbose)
        fprintf(stderr, "OpenGL on %s; %s\n", glGetString(GL_RENDERER),
                cel_gl_context_reason(job->context));
    return engine_create_pipeline(engine, job->context, job->style, &job->pipeline, error);
}

static cel_status save_gbuffer(const Job *job, cel_frame planes, const char *hints,
                               SequenceFrame frame, cel_error *error) {
    void *memory = NULL;
    char *path = NULL;
    cel_status status = sequence_path(job->options->gbuffer, frame, &path, error);
    if (status == CEL_OK)
        status = targets_download(&planes, &memory, error);
    if (status == CEL_OK)
        status = gbuffer_save(&planes, hints, path, error);
    free(memory);
    free(path);
    return status;
}

// A frame depends on its number alone, so a job can be split anywhere.
static Shot shot_of_frame(const Job *job, int number) {
    const RenderOptions *options = job->options;
    Shot shot = job->shot;
    shot.time += (float)(number - 1) / options->fps;
    if (options->turntable)
        shot.turn = 360 * (float)((number - 1) % options->turntable) / (float)options->turntable;
    return shot;
}

static cel_status draw_frame(void *user, SequenceFrame frame, Picture *picture, cel_error *error) {
    Job *job = user;
    const RenderOptions *options = job->options;
    Shot shot = shot_of_frame(job, frame.number);
    uint32_t planes = options->gbuffer
                          ? ALL_INPUTS
                          : engine_inputs(&options->engine, job->style) | look_inputs(&job->scene);
    Rendering rendering;
    TRY(renderer_draw(job->renderer, &shot, options->size.width * options->supersample,
                      options->size.height * options->supersample, planes, &rendering, error));
    rendering.frame.number = frame.number;
    rendering.frame.supersampling = options->supersample;
    char *hints = NULL;
    TRY(look_hints(&job->scene, rendering.to_sun, &hints, error));
    cel_status status =
        options->gbuffer ? save_gbuffer(job, rendering.frame, hints, frame, error) : CEL_OK;
    if (status == CEL_OK)
        status = hints_apply(hints, &options->engine, job->style, cel_pipeline_style(job->pipeline),
                             error);
    free(hints);
    rendering_drop_view(&rendering);
    TRY(status);
    return renderer_advise(stylize_frame(job, &rendering.frame, picture, error), error);
}

// ---- The job ----

// With no --frames, a numbered output gets one turn, or the animation once through.
static int count_frames(const Job *job) {
    const RenderOptions *options = job->options;
    const char *output = options->sequence.output;
    if (options->turntable)
        return options->turntable;
    bool has_lone_hash = output && strchr(output, '#') && !strstr(output, "##"); // take#2.png
    if (!output || has_lone_hash || !pattern_has_number(output))
        return 0;
    return (int)fmin(roundf(pose_duration(&job->scene) * options->fps), FRAME_LIMIT);
}

static cel_status prepare_job(Job *job, cel_error *error) {
    RenderOptions *options = job->options;
    TRY(engine_load_style(&options->engine, &job->style, error));
    TRY(studio_open(&job->scene, &options->scene.choice, error));
    studio_print_warnings(&job->scene);
    options->scene.shot.turning = options->turntable > 0;
    float aspect = (float)options->size.width / (float)options->size.height;
    return shot_compose(&job->scene, &options->scene.shot, aspect, &job->shot, error);
}

static int list_scene(const Scene *scene) {
    Text text = {0};
    studio_describe(scene, &text);
    fwrite(text.data, 1, text.length, stdout);
    text_free(&text);
    return EXIT_SUCCESS;
}

static int run_job(Job *job) {
    const RenderOptions *options = job->options;
    cel_error error;
    if (prepare_job(job, &error) != CEL_OK)
        return report_failure(&error);
    if (options->list)
        return list_scene(&job->scene);
    SequenceOptions sequence = options->sequence;
    char all_frames[32];
    snprintf(all_frames, sizeof all_frames, "1-%d", count_frames(job));
    if (!sequence.frames && count_frames(job) > 0)
        sequence.frames = all_frames;
    return sequence_run(&sequence, &(SequenceJob){.inputs = job->scene.files,
                                                  .input_count = job->scene.file_count,
                                                  .also_writes = options->gbuffer,
                                                  .style = job->style,
                                                  .layer_count = options->engine.shows.count,
                                                  .user = job,
                                                  .start = start_engine,
                                                  .draw = draw_frame});
}

static void end_job(Job *job) {
    picture_free(&job->large);
    cel_pipeline_destroy(&job->pipeline);
    cel_context_destroy(&job->context);
    renderer_destroy(&job->renderer);
    headless_destroy(&job->gl);
    cel_style_destroy(&job->style);
    scene_free(&job->scene);
}

// ---- The command line ----

static const char *parse_exr_name(const char *text, void *target) {
    return is_exr_name(text) ? parse_string(text, target) : "a name that ends in .exr";
}

int command_render(int argc, char **argv) {
    RenderOptions options = {.size = {1280, 720}, .supersample = 1, .fps = 24};
    CommandLine line = {
        .usage = "[MODEL | --scene NAME] -o OUT [OPTION...]",
        .about = "Rasterizes a glTF, VRM, OBJ, FBX, PLY or STL model, or a built-in scene, and\n"
                 "stylizes it. It needs no display.\n\n"
                 "  celfuse render knight.glb -o knight.png\n"
                 "  celfuse render fox.glb --animation run -o 'run/####.png'\n"
                 "  celfuse render --scene showcase --turntable 96 -o 'turn/####.png'",
        .max_operands = 1};
    const Option own[] = {
        {"size", "WxH", parse_size, &options.size, "of the picture (1280x720)"},
        {"supersample", "N", parse_supersample, &options.supersample,
         "draw N times as large, then shrink (1)"},
        {"save-gbuffer", "FILE.exr", parse_exr_name, &options.gbuffer,
         "also write every plane, for 'celfuse stylize'"},
        {"turntable", "FRAMES", parse_count, &options.turntable,
         "turn the model once in this many"},
        {"fps", "RATE", parse_positive, &options.fps, "frames to a second of animation (24)"},
        {"list", NULL, parse_flag, &options.list,
         "print the objects, materials, animations and cameras"},
    };
    options_add_sequence(&line, &options.sequence);
    options_add(&line, NULL, own, COUNT_OF(own));
    options_add_scene(&line, &options.scene);
    options_add_engine(&line, &options.engine, OPTION_ALL);
    if (!options_parse(&line, argc, argv) || !scene_from_operands(&line, &options.scene))
        return line.exit_status;
    if (is_exr_name(options.scene.choice.model))
        return report_usage("%s is not a model; for a G-buffer, use 'celfuse stylize'",
                            options.scene.choice.model);
    if (!supersample_fits(options.supersample, &options.engine, &line.exit_status))
        return line.exit_status;
    Job job = {.options = &options};
    int status = run_job(&job);
    end_job(&job);
    return status;
}
