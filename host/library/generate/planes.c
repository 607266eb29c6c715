// Loads and stores of planes in global memory, and what their values mean.
#include "generate/emit.h"

// Only colours are ever sRGB.
static bool holds_colors(const Node *node) {
    return node->kind != NODE_INPUT || node->meaning == MEANING_COLOR;
}

static cel_component component_as_read(const Node *node, PlaneLayout layout) {
    cel_component component = CEL_FORMAT_COMPONENT(layout.format);
    return !holds_colors(node) && component == CEL_SRGB8 ? CEL_UNORM8 : component;
}

// Applies `function` to each of the node's channels. Too few stored channels are grey.
static void emit_channels(const Emitter *e, const Node *node, int stored, const char *function,
                          const char *argument) {
    if (node->channels > 1)
        emit(e, "%smake%d(", node->whole ? "i" : "", node->channels);
    for (int c = 0; c < node->channels; c++) {
        int from = node->view == VIEW_ALPHA ? 3 : stored < node->channels ? 0 : c;
        emit(e, "%s%s(v.%c%s)", c ? ", " : "", function, "xyzw"[from], argument);
    }
    emit(e, "%s", node->channels > 1 ? ")" : "");
}

static void emit_meaning(const Emitter *e, int n, PlaneLayout layout) {
    const Node *node = node_of(e, n);
    cel_format format = layout.format;
    cel_component component = CEL_FORMAT_COMPONENT(format);
    int stored = layout_channels(layout);
    bool normalized = !format_is_float(format) && !format_is_whole(format);
    const char *wild =
        format_is_float(format) || component == CEL_SNORM8 || component == CEL_SNORM16 ? ", true"
                                                                                       : ", false";
    Meaning meaning = node->meaning;
    if (node->kind != NODE_INPUT || node->view == VIEW_RAW ||
        (node->whole && component == CEL_UINT32))
        emit_channels(e, node, stored, "", "");
    else if (meaning == MEANING_NORMAL)
        emit(e, "clean_normal(v%s)", wild);
    else if (node->view == VIEW_DEPTH)
        emit(e, "depth_of_position(&frame->arguments.view, v)");
    else if (meaning == MEANING_DEPTH)
        emit(e, "clean_depth(&frame->arguments.view, place, v.x, %s)",
             normalized ? "true" : "false");
    else if ((meaning == MEANING_INDEX || node->whole) && normalized) // the code, not the fraction
        emit(e, "%s(v.x * %s + 0.5f)", node->whole ? "to_ilane" : "round_down",
             component_size(format) == 1 ? "255.0f" : "65535.0f");
    else if (node->whole)
        emit(e, "whole_of(v.x)");
    else
        emit_channels(e, node, stored, meaning == MEANING_COLOR ? "clean_color" : "clean_value",
                      wild);
}

// All 32 bits of a whole number travel as they are.
void emit_load(const Emitter *e, int n) {
    const Node *node = node_of(e, n);
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    bool exact = node->whole && CEL_FORMAT_COMPONENT(layout.format) == CEL_UINT32;
    cel_component component = component_as_read(node, layout);
    bool to_decode = holds_colors(node) && layout.encoded;
    emit(e, "INLINE %s $load_%s(PLACE) {\n", type_of(node), NAME(e, n));
    if (e->plan->marked[n]) {
        emit(e, "    %s v = %smake4(0, 0, 0, 0);\n    if (is_marked(", value_type(4, exact),
             exact ? "i" : "");
        emit_marks(e, n);
        emit(e, ", place))\n        v = (");
    } else {
        emit(e, "    %s v = %s(", value_type(4, exact), to_decode ? "from_display" : "");
    }
    e->dialect->emit_read(e, n, component, exact);
    emit(e, ");\n");
    if (layout.channel)
        emit(e, "    v.x = v.%c;\n", "xyzw"[layout.channel - CEL_CHANNEL_RED]);
    if (e->kernel->uses[n].in_runs) // a run has mended the frame's sides in its bits alone
        emit(e, "    place = within(place, frame->arguments.view.height);\n");
    emit(e, "    return ");
    emit_meaning(e, n, layout);
    emit(e, ";\n}\n\n");
}

// Statements that return if the value `v` is zero, and else mark its place.
static void emit_marking(const Emitter *e, int n) {
    emit(e, "    if ((0u");
    for (int c = 0; c < node_of(e, n)->channels; c++)
        emit(e, " | as_ulane(v%s)", channel_of(node_of(e, n), c));
    emit(e, ") == 0u)\n        return;\n    set_mark(");
    emit_marks(e, n);
    emit(e, ", place);\n");
}

void emit_store(const Emitter *e, int n) {
    emit(e,
         "INLINE void $store_%s(PIXEL) {\n    const $Frame *frame = at->frame;\n"
         "    Place place = at->place;\n    %s v = ",
         NAME(e, n), type_of(node_of(e, n)));
    emit_value_here(e, n);
    emit(e, ";\n");
    if (e->plan->marked[n])
        emit_marking(e, n);
    e->dialect->emit_write(e, n, node_of(e, n),
                           CEL_FORMAT_COMPONENT(plan_plane_layout(e->plan, n).format));
    emit(e, "}\n\n");
}
