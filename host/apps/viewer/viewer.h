// The window of `celfuse view`.
#ifndef CEL_VIEWER_VIEWER_H
#define CEL_VIEWER_VIEWER_H

#include "viewer/content.h"
#include "viewer/display.h"
#include "viewer/effect.h"

#include <celfuse/lab.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct {
    EngineOptions engine;
    SceneChoice scene;
    ShotChoice shot;
    Size size;
    GBufferSource source; // but for its file and lens, which are in `scene` and `shot`
} ViewerOptions;

// Returns when the window is closed.
cel_status viewer_run(ViewerOptions *options, cel_error *error);

// ---- Its parts ----

typedef enum { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_SUN, DRAG_SPLIT } Drag;

// The style's files, as they were when it was last loaded.
typedef struct {
    const char *source;
    cel_style *newest; // NULL if the files do not load
    bool refused;      // it does not run
    uint64_t stamp;
    double checked_ms;
} Watch;

typedef struct {
    ViewerOptions *options;
    GLFWwindow *window;
    cel_context *context;
    Display display;
    Content *content;
    Effect effect;
    // Its successor, and a later wish that waits its turn: no compiler can be stopped.
    Effect compiling, queued;
    cel_frame trial;      // the frame that `compiling` is for, until the content is next drawn
    cel_pipeline *before; // shows the colour plane, left of the split
    Watch watch;
    char *dropped_style; // its path

    // Where each key's round stands. A choice that fails is passed by the next press.
    int style_turn, plane_turn, schedule_turn;
    int parameter, component; // that the arrows change; component 0 is all of them
    bool shows_text, shows_keys, shows_parameters, playing;
    float split; // 0 for none
    Drag drag;
    vec2s pointer;

    bool stale;     // the picture has to be made again
    bool unsettled; // the window has to be drawn again
    int frame_number;
    double raster_ms;
    cel_timings timings;
    cel_error fault;
    char note[512];
    double note_ms; // when it was said
} Viewer;

// picture.c. After a failure the last picture stays.
cel_status viewer_refresh(Viewer *viewer, cel_error *error);
cel_status viewer_draw_with(Viewer *viewer, const Effect *effect, cel_error *error);
// Takes a step towards the program of `compiling`, without waiting.
cel_status viewer_compile(Viewer *viewer, bool *ready, cel_error *error);

// switching.c: a new effect compiles while the old one runs, which stays if the new one fails.
// The one that will run, if all goes well.
const Effect *viewer_latest(const Viewer *viewer);
// Loads a style and watches its files. NULL is the default one.
cel_status viewer_load_style(Viewer *viewer, const char *source, cel_error *error);
// With the latest style.
cel_status viewer_switch(Viewer *viewer, const char *show, const char *schedule, cel_error *error);
// Waits until the latest effect runs.
cel_status viewer_settle(Viewer *viewer, cel_error *error);
// Reloads files that have changed, and puts an effect to work if it is ready.
void viewer_keep_up(Viewer *viewer);

// overlay.c
void viewer_present(Viewer *viewer);
// On the screen and on standard output, until a few seconds have passed.
void viewer_say(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2, 3);
// On the screen and on standard error, until something else succeeds.
void viewer_report(Viewer *viewer, cel_status status, const cel_error *error);

// input.c
void viewer_listen(Viewer *viewer);
// False past the last one.
bool viewer_key_help(int index, const char **keys, const char **meaning);

// actions.c and parameters.c: `step` is 1, or -1 for the other way.
typedef cel_status Action(Viewer *viewer, int step, cel_error *error);
Action next_style, next_plane, next_schedule, toggle_split;
Action toggle_playing, next_animation, step_time, reset_view, toggle_ground, toggle_projection;
Action save_style, save_screenshot;
Action next_parameter, next_component, adjust_parameter, adjust_finely, restore_parameter;
cel_status viewer_open(Viewer *viewer, const char *path, cel_error *error);

static inline float viewer_aspect(const Viewer *viewer) {
    return (float)viewer->display.window.width / (float)viewer->display.window.height;
}

// `index + step`, round a ring of `count`.
static inline int ring_step(int index, int step, int count) {
    return ((index + step) % count + count) % count;
}

#endif
