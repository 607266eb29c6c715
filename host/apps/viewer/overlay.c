// The window's contents: the picture, and the text over it.
#include "base/clock.h"
#include "setup/diagnostics.h"
#include "viewer/viewer.h"

#include <celfuse/gl.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN = 8, KEY_WIDTH = 68, MEANING_WIDTH = 126, PARAMETER_WIDTH = 250, LINE_SIZE = 400 };
enum { PLAIN = 0xe8ecf2, FAINT = 0xa9b4c4, CHOSEN = 0xffd65c, ALARM = 0xff8a7a };

// ---- Messages ----

void viewer_say(Viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(viewer->note, sizeof viewer->note, format, arguments);
    va_end(arguments);
    viewer->note_ms = clock_ms();
    viewer->unsettled = true;
    puts(viewer->note);
    fflush(stdout);
}

void viewer_report(Viewer *viewer, cel_status status, const cel_error *error) {
    // A style whose newest version is broken stays so, whatever else succeeds.
    if (status == CEL_OK && (!viewer->watch.newest || viewer->watch.refused))
        return;
    const char *message = status == CEL_OK ? "" : error->message;
    if (strcmp(message, viewer->fault.message) == 0)
        return;
    viewer->fault = status == CEL_OK ? (cel_error){0} : *error;
    viewer->unsettled = true;
    if (status != CEL_OK)
        report_failure(error);
}

// Copies as many whole words as fit in `width`, and returns the rest.
static const char *take_line(const char *text, int width, char line[LINE_SIZE]) {
    size_t length = strnlen(text, LINE_SIZE - 1);
    size_t fits = length;
    for (; fits > 1; fits--) {
        snprintf(line, fits + 1, "%s", text);
        if (display_text_width(line) <= width)
            break;
    }
    size_t words = fits;
    while (fits < length && words > 0 && text[words] != ' ')
        words--;
    fits = words > 0 ? words : fits;
    snprintf(line, fits + 1, "%s", text);
    return text + fits + (text[fits] == ' ');
}

// Wraps the text so that it ends above `bottom`, and returns where it starts.
static int draw_paragraph(const Display *display, int bottom, unsigned color, const char *text) {
    int width = display_text_area(display).width - 2 * MARGIN;
    char line[LINE_SIZE];
    int top = bottom;
    for (const char *rest = text; *rest; rest = take_line(rest, width, line))
        top -= LINE_HEIGHT;
    for (int y = top; *text; y += LINE_HEIGHT) {
        text = take_line(text, width, line);
        display_text(display, MARGIN, y, 0, color, line);
    }
    return top;
}

// ---- Panels ----

static const char *describe_path(const Viewer *viewer) {
    cel_plan_info plan;
    if (cel_pipeline_plan(viewer->effect.pipeline, &plan) && plan.glsl)
        return "GL compute";
    cel_gl_path path = cel_gl_context_path(viewer->context);
    return path == CEL_GL_SHARE  ? "OpenCL, shared"
           : path == CEL_GL_COPY ? "OpenCL, copied"
                                 : "OpenCL";
}

static void describe_state(const Viewer *viewer, char line[LINE_SIZE]) {
    const Effect *effect = &viewer->effect;
    snprintf(line, LINE_SIZE, "%s | %.60s | %s | %.60s | %s%s", viewer->content->name,
             cel_style_name(effect->style), effect->show[0] ? effect->show : "picture",
             effect->schedule, describe_path(viewer),
             viewer_latest(viewer) != effect ? " | compiling" : "");
}

static void draw_status(const Viewer *viewer, const char *state) {
    const cel_timings *timings = &viewer->timings;
    const Display *display = &viewer->display;
    char line[LINE_SIZE];
    snprintf(line, sizeof line, "%dx%d   raster %.1f ms   hand-over %.1f ms   %d kernel%s %.2f ms",
             display->picture.width, display->picture.height, viewer->raster_ms,
             timings->handover_ms + timings->upload_ms + timings->download_ms,
             timings->kernel_count, timings->kernel_count == 1 ? "" : "s", timings->kernels_ms);
    int width = display_text_width(line) + 6;
    display_text(display, MARGIN, MARGIN, width, PLAIN, state);
    display_text(display, MARGIN, MARGIN + LINE_HEIGHT, width, FAINT, line);
}

static void draw_keys(const Viewer *viewer) {
    int y = MARGIN + 3 * LINE_HEIGHT;
    const char *keys = NULL;
    const char *meaning = NULL;
    if (!viewer->shows_keys)
        display_text(&viewer->display, MARGIN, y, 0, FAINT, "H keys");
    for (int i = 0; viewer->shows_keys && viewer_key_help(i, &keys, &meaning); i++) {
        display_text(&viewer->display, MARGIN, y + i * LINE_HEIGHT, KEY_WIDTH, CHOSEN, keys);
        display_text(&viewer->display, MARGIN + KEY_WIDTH, y + i * LINE_HEIGHT, MEANING_WIDTH,
                     PLAIN, meaning);
    }
}

// The list scrolls to keep the chosen one in its middle.
static void draw_parameters(const Viewer *viewer) {
    Size area = display_text_area(&viewer->display);
    int rows = area.height / LINE_HEIGHT - 8;
    int first = viewer->parameter > rows / 2 ? viewer->parameter - rows / 2 : 0;
    cel_param_info info;
    for (int row = 0; row < rows && cel_style_param(viewer->effect.style, first + row, &info);
         row++) {
        bool chosen = first + row == viewer->parameter;
        char channel[16] = "";
        if (chosen && viewer->component > 0)
            snprintf(channel, sizeof channel, " [%d]", viewer->component);
        char line[LINE_SIZE];
        snprintf(line, sizeof line, "%s%s = %.*s", info.key, channel, chosen ? 60 : 24, info.text);
        display_text(&viewer->display, area.width - PARAMETER_WIDTH - MARGIN,
                     MARGIN + (3 + row) * LINE_HEIGHT, PARAMETER_WIDTH, chosen ? CHOSEN : PLAIN,
                     line);
    }
}

static void draw_footer(const Viewer *viewer) {
    const Display *display = &viewer->display;
    int bottom = display_text_area(display).height - MARGIN;
    bottom = draw_paragraph(display, bottom, ALARM, viewer->fault.message);
    if (!viewer->shows_text)
        return;
    cel_param_info info;
    if (viewer->shows_parameters && cel_style_param(viewer->effect.style, viewer->parameter, &info))
        bottom = draw_paragraph(display, bottom, FAINT, info.help);
    draw_paragraph(display, bottom, PLAIN, viewer->note);
}

void viewer_present(Viewer *viewer) {
    const Content *content = viewer->content;
    char state[LINE_SIZE];
    describe_state(viewer, state);
    display_picture(&viewer->display, content->is_scene ? 1 : content->zoom, content->pan,
                    viewer->split);
    if (viewer->shows_text) {
        draw_status(viewer, state);
        draw_keys(viewer);
        if (viewer->shows_parameters)
            draw_parameters(viewer);
    }
    draw_footer(viewer);
    glfwSwapBuffers(viewer->window);
    glfwSetWindowTitle(viewer->window, state);
    viewer->unsettled = false;
}
