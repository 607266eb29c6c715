// What the viewer shows: a scene that it rasterizes, or a G-buffer from a file.
#ifndef CEL_VIEWER_CONTENT_H
#define CEL_VIEWER_CONTENT_H

#include "files/gbuffers/gbuffer.h"
#include "raster/drawing/renderer.h"
#include "raster/staging/studio.h"
#include "setup/values.h"

typedef struct {
    char name[128];
    bool is_scene;
    Scene scene;
    Renderer *renderer; // made at the first draw
    GBuffer gbuffer;
    GBufferSource source;             // as the user gave it
    char *path;                       // its file
    NamedInput loaded[CEL_MAX_NAMED]; // those that the G-buffer was asked for
    unsigned selections;              // likewise
    ShotChoice choice;
    Shot shot; // of a G-buffer only its `sun` counts, as the camera sees it
    bool sun_moved;
    // How a G-buffer lies in the window.
    float zoom;
    vec2s pan; // in window heights
} Content;

// An .exr, or any plane that `source` names, makes it a G-buffer. Needs no OpenGL.
cel_status content_open(const SceneChoice *scene, const ShotChoice *shot,
                        const GBufferSource *source, float aspect, Content **content,
                        cel_error *error);
void content_close(Content **content);

// Loads a G-buffer again if the style has other named inputs or kinds of override than the last
// one.
cel_status content_serve(Content *content, const cel_style *style, cel_error *error);
// A scene is drawn at `size`; a G-buffer has its own. `to_sun` is 0 where it is not known.
cel_status content_draw(Content *content, Size size, uint32_t planes, Rendering *rendering,
                        cel_error *error);
// The name of the input in that slot, until the next content_serve; NULL if it is absent.
const char *content_plane(const Content *content, int slot);

// Movements of the pointer are in window heights, with y down.
void content_orbit(Content *content, vec2s movement);
void content_pan(Content *content, vec2s movement);
void content_move_sun(Content *content, vec2s movement);
void content_zoom(Content *content, float factor);
// Back to the first camera and light.
void content_reset(Content *content, float aspect);

#endif
