// The frame's outputs. Working them out is apart from encoding and writing them, so that loops can
// split the two.
#include "generate/emit.h"

static bool is_rgba(const Node *shown) {
    return shown->stage && shown->stage->is_rgba;
}

// The shown value `v` as the colour `rgb`. True if that is light, to be encoded for a display.
static bool emit_colour(const Emitter *e, const Node *output, const Node *shown, bool for_display) {
    Meaning meaning = !for_display                           ? MEANING_COLOR
                      : shown->kind == NODE_INPUT            ? shown->meaning
                      : shown->whole && shown->channels == 1 ? MEANING_INDEX
                                                             : MEANING_COLOR;
    if (meaning == MEANING_NORMAL)
        emit(e, "    vec3 rgb = add_scaled(grey(0.5f), make3(v.x, v.y, v.z), 0.5f);\n");
    else if (meaning == MEANING_DEPTH || meaning == MEANING_INDEX)
        emit(e, "    vec3 rgb = viewable_%s(v.x);\n", meaning == MEANING_DEPTH ? "depth" : "index");
    else if (for_display && is_rgba(shown)) // displays take straight alpha
        emit(e, "    vec3 rgb = scale(make3(v.x, v.y, v.z), 1.0f / greater(v.w, 1e-4f));\n");
    else
        emit(e, "    vec3 rgb = %s;\n",
             shown->channels == 1 ? "grey(v.x)" : "make3(v.x, v.y, v.z)");
    return for_display && meaning == MEANING_COLOR &&
           (shown->channels == 3 || is_rgba(shown) || !output->shows_plane);
}

static void emit_encoding(const Emitter *e, int n) {
    const Node *output = node_of(e, n), *shown = node_of(e, output->reads[READ_PICTURE].node);
    cel_format format = plan_plane_layout(e->plan, n).format;
    cel_component component = CEL_FORMAT_COMPONENT(format);
    emit(e, "  {\n    %s v = outputs.%s_value;\n", type_of(shown), NAME(e, n));
    if (shown->whole && component == CEL_UINT32) {
        e->dialect->emit_write(e, n, shown, component);
        emit(e, "  }\n");
        return;
    }
    emit(e, "    vec4 wide = %s(", shown->whole ? "to_vec4" : "");
    emit_widened(e, shown);
    emit(e, ");\n   {\n    vec4 v = wide;\n");
    bool for_display =
        !format_is_float(format) && !(format_is_whole(format) && output->shows_plane);
    bool is_light = emit_colour(e, output, shown, for_display);
    if (component == CEL_UNORM8 || component == CEL_SRGB8 || (component == CEL_UINT8 && is_light))
        component = is_light ? CEL_SRGB8 : CEL_UNORM8;
    else if (is_light)
        emit(e, "    rgb = make3(linear_to_srgb(rgb.x), linear_to_srgb(rgb.y), "
                "linear_to_srgb(rgb.z));\n");
    emit(e, "    v = make4(rgb.x, rgb.y, rgb.z, %s);\n",
         output->reads[READ_ALPHA].node != NO_NODE                  ? "outputs.alpha"
         : shown->channels == 4 && (!for_display || is_rgba(shown)) ? "v.w"
                                                                    : "1.0f");
    e->dialect->emit_write(e, n, output, component);
    emit(e, "   }\n  }\n");
}

void emit_outputs(const Emitter *e, const bool *roots) {
    int end = e->plan->graph.count, first = end - 1;
    while (node_of(e, first - 1)->kind == NODE_OUTPUT)
        first--;
    emit(e, "typedef struct {\n    lane alpha; // of the picture\n");
    for (int n = first; n < end; n++)
        emit(e, "    %s %s_value;\n", type_of(node_of(e, node_of(e, n)->reads[READ_PICTURE].node)),
             NAME(e, n));
    emit(e, "} $Outputs;\n\nINLINE $Outputs $compute_outputs(PLACE) {\n    $Outputs outputs;\n");
    emit_pixel(e, roots);
    for (int n = first; n < end; n++)
        FOR_READS(read, node_of(e, n)) {
            if (read == &node_of(e, n)->reads[READ_ALPHA])
                emit(e, "    outputs.alpha = ");
            else
                emit(e, "    outputs.%s_value = ", NAME(e, n));
            emit_value_here(e, read->node);
            emit(e, ";\n");
        }
    emit(e, "    return outputs;\n}\n\nINLINE void $write_outputs($Outputs outputs, PLACE) {\n");
    for (int n = first; n < end; n++)
        emit_encoding(e, n);
    emit(e, "}\n\n");
}
