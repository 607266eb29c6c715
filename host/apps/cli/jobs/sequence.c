#include "cli/jobs/sequence.h"

#include "base/clock.h"
#include "cli/jobs/interrupt.h"
#include "cli/jobs/worklist.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void options_add_sequence(CommandLine *line, SequenceOptions *options) {
    const Option all[] = {
        {"output|o", "FILE", parse_string, &options->output,
         ".png or .jpg (sRGB), .exr or .pfm (linear), or - to pipe PNGs"},
        {"frames", "LIST", parse_string, &options->frames,
         "1-100, 1-100x2 or 1,5,9-12: numbers for #### or %04d in names"},
        {"skip-existing", NULL, parse_flag, &options->skip_existing,
         "leave out frames whose output exists"},
        {"quiet|q", NULL, parse_flag, &options->quiet, "show no progress bar"},
    };
    options_add(line, "Output", all, COUNT_OF(all));
}

// Each step has a thread, and takes the frames in order. A frame lands when the device is done with
// it.
typedef enum { STEP_READ, STEP_DRAW, STEP_LAND, STEP_WRITE, STEP_COUNT } Step;

enum { FEWEST_SLOTS = 2 };

typedef struct {
    const SequenceOptions *options;
    const SequenceJob *job;
    Worklist work;

    pthread_mutex_t mutex; // guards these three
    int finished[STEP_COUNT];
    bool stopped;
    cel_context *pin_for; // once it is set, all slots are in use
    pthread_cond_t changed;

    // A failure travels with its frame to the writer, which alone prints.
    cel_error outcomes[STEP_DRAW + 1][SEQUENCE_SLOTS];
    Picture pictures[SEQUENCE_SLOTS];
    int failures;
    bool shows_progress;
    double start_ms;
} Run;

// ---- Taking turns ----

static int slot_count(const Run *run) {
    return run->pin_for ? SEQUENCE_SLOTS : FEWEST_SLOTS;
}

static bool is_ready(const Run *run, Step step, int index) {
    bool arrived = step == STEP_READ || run->finished[step - 1] > index;
    // A slot's planes are taken from reading to landing, and its picture from drawing to writing.
    bool has_room =
        step > STEP_DRAW ||
        run->finished[step == STEP_READ ? STEP_LAND : STEP_WRITE] + slot_count(run) > index;
    return arrived && has_room;
}

// False if the job is over.
static bool await_turn(Run *run, Step step, int index, SequenceFrame *frame) {
    if (index == run->work.frames.count)
        return false;
    pthread_mutex_lock(&run->mutex);
    while (!run->stopped && !is_ready(run, step, index))
        pthread_cond_wait(&run->changed, &run->mutex);
    bool going = !run->stopped;
    *frame = worklist_frame(&run->work, index);
    frame->slot = index % slot_count(run);
    frame->pin_for = run->pin_for;
    pthread_mutex_unlock(&run->mutex);
    return going;
}

static void finish_turn(Run *run, Step step, bool stop) {
    pthread_mutex_lock(&run->mutex);
    run->finished[step]++;
    run->stopped |= stop;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->mutex);
}

// ---- Pinning ----

// Pinning takes longer than one slow copy, so it pays only for memory that is used again. It also
// takes pages from the whole machine, and some drivers set device memory aside for them.
static bool pinning_pays(const cel_device_info *device, int frame_count, size_t frame_bytes) {
    uint64_t machine = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t room = (machine < device->global_memory ? machine : device->global_memory) / 4;
    return device->type != CEL_DEVICE_CPU && frame_count > SEQUENCE_SLOTS &&
           frame_bytes <= room / SEQUENCE_SLOTS;
}

// Until the first frame is drawn only the first two can be read, and they keep their slots.
static void consider_pinning(Run *run, SequenceFrame first) {
    size_t bytes = 0;
    cel_context *context = run->job->traffic(run->job->user, first, &bytes);
    bytes += run->pictures[first.slot].block.capacity;
    if (!pinning_pays(cel_context_device(context), run->work.frames.count, bytes))
        return;
    pthread_mutex_lock(&run->mutex);
    run->pin_for = context;
    pthread_mutex_unlock(&run->mutex);
}

// ---- Reports ----

static void erase_progress(const Run *run) {
    if (run->shows_progress)
        fputs("\r\033[K", stderr);
}

static void show_progress(const Run *run, int done) {
    static const char bar[] = "##############################";
    int total = run->work.frames.count, width = (int)strlen(bar);
    double seconds = (clock_ms() - run->start_ms) / 1000;
    int left = done ? (int)(seconds / done * (total - done)) : 0;
    if (run->shows_progress)
        fprintf(stderr, "\r[%-*.*s] %d/%d frames, %.1f a second, %d:%02d left\033[K", width,
                width * done / total, bar, done, total, done ? done / seconds : 0, left / 60,
                left % 60);
}

static void report_frame(Run *run, SequenceFrame frame, cel_error *error) {
    erase_progress(run);
    if (run->work.frames.count > 1)
        error_set(error, error->status, "frame %d: %s", frame.number, error->message);
    report_failure(error);
    run->failures++;
}

// ---- The steps ----

static void *read_frames(void *argument) {
    Run *run = argument;
    SequenceFrame frame;
    for (int i = 0; await_turn(run, STEP_READ, i, &frame); i++) {
        cel_error *outcome = &run->outcomes[STEP_READ][frame.slot];
        outcome->status = run->job->read ? run->job->read(run->job->user, frame, outcome) : CEL_OK;
        finish_turn(run, STEP_READ, false);
    }
    return NULL;
}

static void draw_frames(Run *run) {
    SequenceFrame frame;
    for (int i = 0; await_turn(run, STEP_DRAW, i, &frame); i++) {
        cel_error *outcome = &run->outcomes[STEP_DRAW][frame.slot];
        *outcome = run->outcomes[STEP_READ][frame.slot];
        run->pictures[frame.slot].pin_for = frame.pin_for;
        if (run->job->also_writes)
            interrupt_hold();
        if (outcome->status == CEL_OK)
            outcome->status =
                run->job->draw(run->job->user, frame, &run->pictures[frame.slot], outcome);
        if (run->job->also_writes)
            interrupt_release();
        if (i == 0 && outcome->status == CEL_OK && run->job->traffic)
            consider_pinning(run, frame);
        finish_turn(run, STEP_DRAW, false);
    }
}

static void *land_frames(void *argument) {
    Run *run = argument;
    SequenceFrame frame;
    for (int i = 0; await_turn(run, STEP_LAND, i, &frame); i++) {
        cel_error *outcome = &run->outcomes[STEP_DRAW][frame.slot];
        cel_wait(&run->pictures[frame.slot].fence, outcome->status == CEL_OK ? outcome : NULL);
        finish_turn(run, STEP_LAND, false);
    }
    return NULL;
}

static cel_status pipe_picture(const Picture *picture, cel_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    TRY(picture_encode(picture, &bytes, &size, error));
    cel_status status = CEL_OK;
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0)
        status =
            FAIL(error, CEL_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
    free(bytes);
    return status;
}

static cel_status write_frame(Run *run, SequenceFrame frame, cel_error *error) {
    if (run->work.piped)
        return pipe_picture(&run->pictures[frame.slot], error);
    char *path = NULL;
    TRY(sequence_path(run->options->output, frame, &path, error));
    interrupt_hold();
    cel_status status = picture_save(&run->pictures[frame.slot], path, error);
    interrupt_release();
    free(path);
    return status;
}

// Whether every later frame would fail in the same way.
static bool is_lasting(cel_status status) {
    return status == CEL_ERROR_STYLE || status == CEL_ERROR_SCHEDULE ||
           status == CEL_ERROR_COMPILE || (status != CEL_OK && ferror(stdout));
}

static void *write_frames(void *argument) {
    Run *run = argument;
    SequenceFrame frame;
    for (int i = 0; await_turn(run, STEP_WRITE, i, &frame); i++) {
        cel_error *outcome = &run->outcomes[STEP_DRAW][frame.slot];
        cel_status status = outcome->status ? outcome->status : write_frame(run, frame, outcome);
        if (status != CEL_OK)
            report_frame(run, frame, outcome);
        show_progress(run, i + 1);
        finish_turn(run, STEP_WRITE, is_lasting(status));
    }
    return NULL;
}

// ---- Whole jobs ----

static cel_status run_steps(Run *run, cel_error *error) {
    void *(*const steps[])(void *) = {read_frames, land_frames, write_frames};
    pthread_t threads[COUNT_OF(steps)];
    int started = 0;
    while (started < COUNT_OF(steps) &&
           pthread_create(&threads[started], NULL, steps[started], run) == 0)
        started++;
    cel_status status =
        started < COUNT_OF(steps) ? FAIL(error, CEL_ERROR_MEMORY, "cannot start a thread") : CEL_OK;
    if (status == CEL_OK && run->job->start)
        status = run->job->start(run->job->user, error);
    interrupt_install(); // after the drivers, some of which install handlers of their own
    if (status == CEL_OK) {
        show_progress(run, 0);
        for (int i = 0; i < SEQUENCE_SLOTS; i++)
            run->pictures[i].type = run->work.type;
        if (run->job->warm_up)
            run->job->warm_up(run->job->user, &run->pictures[0]);
        draw_frames(run);
    } else {
        finish_turn(run, STEP_DRAW, true);
    }
    while (started > 0)
        pthread_join(threads[--started], NULL);
    erase_progress(run);
    if (status == CEL_OK && run->failures > 0 && run->finished[STEP_WRITE] > 1)
        return FAIL(error, CEL_ERROR_FILE, "%d of %d frames are missing",
                    run->failures + run->work.frames.count - run->finished[STEP_WRITE],
                    run->work.frames.count);
    return status;
}

int sequence_run(const SequenceOptions *options, const SequenceJob *job) {
    Run run = {.options = options,
               .job = job,
               .mutex = PTHREAD_MUTEX_INITIALIZER,
               .changed = PTHREAD_COND_INITIALIZER,
               .start_ms = clock_ms()};
    cel_error error;
    cel_status status = worklist_make(options, job, &run.work, &error);
    bool misused = status == CEL_ERROR_ARGUMENT;
    run.shows_progress = run.work.frames.count > 1 && !options->quiet && isatty(fileno(stderr));
    if (status == CEL_OK && run.work.frames.count > 0)
        status = run_steps(&run, &error);
    for (int i = 0; i < SEQUENCE_SLOTS; i++)
        picture_free(&run.pictures[i]);
    frames_free(&run.work.frames);
    if (misused)
        return report_usage("%s", error.message);
    if (status != CEL_OK)
        return report_failure(&error);
    return run.failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
