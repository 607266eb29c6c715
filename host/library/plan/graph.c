#include "plan/graph.h"

#include "base/text.h"
#include "style/param.h"
#include "style/survey.h"
#include "style/words.h"

#include <stdio.h>
#include <string.h>

static int setting(const Graph *graph, int param) {
    return (int)graph->style->params[param].value.values[0];
}

static int writer_before(const Graph *graph, const char *plane, int end) {
    for (int n = end - 1; n >= 0; n--)
        if (strcmp(graph->nodes[n].plane, plane) == 0 && graph->nodes[n].view < VIEW_WHOLE)
            return n;
    return NO_NODE;
}

static int latest_writer(const Graph *graph, const char *plane) {
    return writer_before(graph, plane, graph->count);
}

static int input_node(const Graph *graph, int slot) {
    for (int n = 0; n < graph->count && graph->nodes[n].kind == NODE_INPUT; n++)
        if (graph->nodes[n].slot == slot)
            return n;
    return NO_NODE;
}

static Node blank_node(NodeKind kind, const char *name, const char *plane, int channels) {
    Node node = {.kind = kind, .plane = plane, .channels = channels};
    snprintf(node.name, sizeof node.name, "%s", name);
    for (int r = 0; r < MAX_READS; r++)
        node.reads[r] = (Read){.node = NO_NODE, .taps = 1};
    return node;
}

static cel_status add_node(Graph *graph, const Node *node, cel_error *error) {
    if (graph->count == MAX_NODES)
        return FAIL(error, CEL_ERROR_LIMIT, "the style and the frame have more than %d planes",
                    MAX_NODES);
    graph->nodes[graph->count++] = *node;
    return CEL_OK;
}

static cel_status add_view(Graph *graph, int input, PlaneView view, cel_error *error) {
    Node node = graph->nodes[input];
    node.view = view;
    node.whole = view == VIEW_WHOLE;
    return add_node(graph, &node, error);
}

// A plane that a stage reads as whole numbers is followed by that view of it.
static cel_status add_input(Graph *graph, int slot, PlaneView view, cel_error *error) {
    const char *name = view == VIEW_ALPHA   ? input_kinds[INPUT_ALPHA].name
                       : view == VIEW_DEPTH ? input_kinds[INPUT_DEPTH].name
                                            : graph->layout.names[slot];
    cel_format format = graph->layout.planes[slot].format;
    int kind = input_find(name);
    Node node = blank_node(NODE_INPUT, name, name, kind >= 0 ? input_kinds[kind].channels : 0);
    node.slot = slot;
    node.view = view;
    node.meaning = kind >= 0                 ? input_kinds[kind].meaning
                   : format_is_whole(format) ? MEANING_INDEX
                                             : MEANING_VALUE;
    bool whole = false;
    const cel_style *style = graph->style;
    for (const Stage *stage = style->stages; stage < style->stages + style->stage_count; stage++) {
        if (strcmp(stage->name, name) == 0)
            snprintf(node.name, sizeof node.name, "given-%s", stage->name);
        for (const StageInput *in = stage->inputs; in < stage->inputs + stage->input_count; in++)
            if (strcmp(in->plane, name) == 0) {
                node.channels = node.channels ? node.channels : in->channels;
                whole |= in->whole;
            }
    }
    node.channels = node.channels ? node.channels : layout_channels(graph->layout.planes[slot]);
    TRY(add_node(graph, &node, error));
    return whole && node.channels == 1 && node.meaning >= MEANING_INDEX
               ? add_view(graph, graph->count - 1, VIEW_WHOLE, error)
               : CEL_OK;
}

static cel_status add_inputs(Graph *graph, cel_error *error) {
    for (int slot = 0; slot < OUTPUT_SLOT; slot++)
        if (graph->layout.planes[slot].format)
            TRY(add_input(graph, slot, VIEW_CLEAN, error));
    const PlaneLayout *planes = graph->layout.planes;
    if (!planes[INPUT_DEPTH].format && layout_channels(planes[INPUT_POSITION]) >= 3)
        TRY(add_input(graph, INPUT_POSITION, VIEW_DEPTH, error));
    return graph->layout.has_alpha ? add_input(graph, INPUT_COLOR, VIEW_ALPHA, error) : CEL_OK;
}

static int radius_of(const Graph *graph, Extent extent, Radius radius, int taps) {
    switch (radius.kind) {
    case RADIUS_PARAM:
        return setting(graph, radius.value);
    case RADIUS_REACH:
        return extent.reach;
    case RADIUS_STEP:
        return taps * extent.round.step;
    default:
        return radius.value;
    }
}

static bool is_wanted(const Graph *graph, const StageInput *input) {
    return (input->when == NO_PARAM || setting(graph, input->when)) &&
           (!input->unless[0] || latest_writer(graph, input->unless) == NO_NODE);
}

static int source_of(const Graph *graph, const StageInput *input) {
    int end = 0;
    while (end < graph->count &&
           !(graph->nodes[end].stage && strcmp(graph->nodes[end].stage->name, input->before) == 0))
        end++;
    int n = writer_before(graph, input->plane, end);
    bool has_view = n != NO_NODE && n + 1 < graph->count && graph->nodes[n + 1].view == VIEW_WHOLE;
    return n + (input->whole && has_view);
}

// What the stage's code does with the reads that its header declares.
static cel_status survey_node(const Graph *graph, Node *node, cel_error *error) {
    const Stage *stage = node->stage;
    Extent own = node->extent, most = node->greatest;
    Survey survey = {.reach = own.reach,
                     .step = own.round.step,
                     .taps_x = own.round.taps_x,
                     .taps_y = own.round.taps_y};
    for (int i = 0; i < stage->input_count; i++) {
        survey.inputs[i].radius_x = radius_of(graph, own, stage->inputs[i].radius_x, survey.taps_x);
        survey.inputs[i].radius_y = radius_of(graph, own, stage->inputs[i].radius_y, survey.taps_y);
    }
    TRY(survey_stage(graph->style, stage, &survey, error));
    for (int i = 0; i < stage->input_count; i++) {
        Read *read = &node->reads[i];
        read->radius_x = radius_of(graph, most, stage->inputs[i].radius_x, most.round.taps_x);
        read->radius_y = radius_of(graph, most, stage->inputs[i].radius_y, most.round.taps_y);
        read->asked = (float)survey.inputs[i].reads;
        read->often = read->asked > 1 || has_radius(read);
        read->taps =
            stage->kind == STAGE_FLOOD && has_radius(read)
                ? taps_of_round(own.round)
                : (2 * survey.inputs[i].radius_x + 1) * (2 * survey.inputs[i].radius_y + 1);
    }
    node->skips = survey.skips;
    node->cost = stage->cost == UNDECLARED ? survey.operations
                 : stage->cost_param == NO_PARAM
                     ? stage->cost
                     : stage->cost * (double)setting(graph, stage->cost_param);
    return CEL_OK;
}

static cel_status read_selectors(const Graph *graph, const Param *param, Node *node,
                                 const char **lacking, cel_error *error) {
    for (OverrideKind kind = 0; kind < BY_PLANE; kind++) {
        int own = selects_by_name(kind) ? latest_writer(graph, numbers_plane(kind)) : NO_NODE;
        if (has_overrides(param, kind))
            node->reads[FIRST_OVERRIDE_READ + kind].node =
                own != NO_NODE
                    ? own
                    : input_node(graph, selects_materials(kind) ? INPUT_MATERIAL : INPUT_ID);
    }
    FOR_OVERRIDES(own, param, BY_PLANE) {
        int plane = latest_writer(graph, own->selector.name), r = FIRST_PAINT_READ;
        while (r < MAX_READS && node->reads[r].node != NO_NODE && node->reads[r].node != plane)
            r++;
        if (r == MAX_READS)
            return FAIL(error, CEL_ERROR_LIMIT,
                        "the parameters of stage '%s' follow over %d planes", node->stage->name,
                        MAX_READS - FIRST_PAINT_READ);
        node->reads[r] = (Read){plane, .taps = 1, .often = true};
        if (plane == NO_NODE && !*lacking)
            *lacking = own->selector.name;
    }
    return CEL_OK;
}

int painted_node(const Graph *graph, const Node *node, const char *plane) {
    const Read *read = &node->reads[FIRST_PAINT_READ];
    while (strcmp(graph->nodes[read->node].plane, plane) != 0)
        read++;
    return read->node;
}

// `lacks` names, for each node, a plane that it needs and does not have. That is an error only if
// the node turns out to be live.
static cel_status add_round(Graph *graph, Node node, const char **lacks, cel_error *error) {
    const Stage *stage = node.stage;
    if (node.extent.round.step > 1)
        snprintf(node.name, sizeof node.name, "%s-%d", stage->name, node.extent.round.step);
    else if (node.extent.round.taps_x > node.extent.round.taps_y)
        snprintf(node.name, sizeof node.name, "%s-x", stage->name);

    const char *lacking = NULL;
    for (int i = 0; i < stage->input_count; i++) {
        const StageInput *input = &stage->inputs[i];
        bool wanted = is_wanted(graph, input);
        node.reads[i] = (Read){wanted ? source_of(graph, input) : NO_NODE, .taps = 1,
                               .or_zero = input->or_zero};
        if (node.reads[i].node == NO_NODE && input->without == WITHOUT_SKIP)
            return CEL_OK;
        if (node.reads[i].node == NO_NODE && wanted && input->without == WITHOUT_FAIL && !lacking)
            lacking = input->plane;
    }
    for (int p = 0; p < stage->param_count; p++)
        TRY(read_selectors(graph, &graph->style->params[stage->params[p].param], &node, &lacking,
                           error));
    TRY(add_node(graph, &node, error));
    lacks[graph->count - 1] = lacking;
    return CEL_OK;
}

static cel_status add_stage(Graph *graph, const Stage *stage, const char **lacks,
                            cel_error *error) {
    Node rounds[MAX_ROUNDS];
    rounds[0] = blank_node(stage->kind == STAGE_MEAN ? NODE_MEAN : NODE_STAGE, stage->name,
                           stage->output, CEL_FORMAT_CHANNELS(stage->output_format));
    rounds[0].stage = stage;
    rounds[0].whole = format_is_whole(stage->output_format);
    int count = split_into_rounds(graph, latest_writer(graph, stage->output), rounds);
    for (int i = 0; i < count; i++)
        TRY(add_round(graph, rounds[i], lacks, error));
    return CEL_OK;
}

static int find_shown(const Graph *graph, const char *show) {
    int found = latest_writer(graph, show);
    for (int n = graph->count - 1; n >= 0 && found == NO_NODE; n--)
        if (strcmp(graph->nodes[n].name, show) == 0)
            found = n;
    return found;
}

static cel_status refuse_show(const Graph *graph, const char *show, cel_error *error) {
    if (cel_input_find(show) >= 0)
        return FAIL(error, CEL_ERROR_MISSING_PLANE, "the frame lacks the %s plane to show", show);
    Text planes = {0};
    for (int n = 0; n < graph->count; n++)
        if (latest_writer(graph, graph->nodes[n].plane) == n)
            text_printf(&planes, " %s", graph->nodes[n].plane);
    error_set(error, CEL_ERROR_MISSING_PLANE, "there is no plane '%s' to show; there are:%s", show,
              planes.data ? planes.data : " none");
    text_free(&planes);
    return CEL_ERROR_MISSING_PLANE;
}

// Bytes in memory are the same whether they are called whole or normalized.
static bool can_hold_picture(PlaneLayout output) {
    return !format_is_whole(output.format) || (component_size(output.format) == 1 && !output.image);
}

// A float output shows an input's values as they are stored, and a 32-bit one its whole numbers.
static cel_status read_shown(Graph *graph, const char *show, Node *output, cel_error *error) {
    int n = output->reads[READ_PICTURE].node = find_shown(graph, show);
    if (n == NO_NODE)
        return refuse_show(graph, show, error);
    const Node *shown = &graph->nodes[n];
    cel_format format = graph->layout.planes[output->slot].format;
    bool whole = shown->meaning == MEANING_INDEX && shown->channels == 1 &&
                 CEL_FORMAT_COMPONENT(format) == CEL_UINT32;
    bool raw = shown->meaning != MEANING_NORMAL && shown->meaning != MEANING_INDEX &&
               shown->view == VIEW_CLEAN && format_is_float(format);
    if (shown->kind != NODE_INPUT || !(whole || raw))
        return CEL_OK;
    output->reads[READ_PICTURE].node = graph->count;
    return add_view(graph, n, whole ? VIEW_WHOLE : VIEW_RAW, error);
}

static cel_status read_picture(const Graph *graph, Node *output, cel_error *error) {
    PlaneLayout layout = graph->layout.planes[output->slot];
    if (!can_hold_picture(layout))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the output holds whole numbers; a picture needs a normalized or float format");
    int picture = format_is_float(layout.format) ? NO_NODE : latest_writer(graph, "display");
    output->reads[READ_PICTURE].node =
        picture != NO_NODE ? picture : latest_writer(graph, "picture");
    if (output->reads[READ_PICTURE].node == NO_NODE)
        return FAIL(error, CEL_ERROR_MISSING_PLANE,
                    "no stage of the style writes the plane 'picture' from this frame");
    if (CEL_FORMAT_CHANNELS(layout.format) == 4)
        output->reads[READ_ALPHA].node = latest_writer(graph, "alpha");
    return CEL_OK;
}

static cel_status add_outputs(Graph *graph, const char *show, cel_error *error) {
    Node outputs[SLOT_COUNT - OUTPUT_SLOT];
    int count = 0;
    for (int slot = OUTPUT_SLOT; slot < SLOT_COUNT; slot++) {
        const char *shown = slot == OUTPUT_SLOT ? show : graph->layout.names[slot];
        if (!graph->layout.planes[slot].format)
            continue;
        Node *output = &outputs[count++];
        *output = blank_node(NODE_OUTPUT, "the-output", "the-output", 4);
        if (count > 1)
            snprintf(output->name, sizeof output->name, "the-output-%d", count);
        output->slot = slot;
        output->shows_plane = shown != NULL;
        TRY(shown ? read_shown(graph, shown, output, error) : read_picture(graph, output, error));
    }
    for (int i = 0; i < count; i++)
        TRY(add_node(graph, &outputs[i], error));
    return CEL_OK;
}

// One channel stands for all, as a grey does. With more, the missing ones could only be guessed.
static cel_status check_channels(const Graph *graph, const Node *node, cel_error *error) {
    if (node->kind != NODE_INPUT || node->slot < FIRST_NAMED_SLOT)
        return CEL_OK;
    int stored = layout_channels(graph->layout.planes[node->slot]);
    if (stored > 1 && stored < node->channels)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane needs %d channels, and has %d",
                    node->plane, node->channels, stored);
    return CEL_OK;
}

static cel_status check_camera(const Graph *graph, const Node *node, cel_error *error) {
    const Layout *layout = &graph->layout;
    if (node->view == VIEW_DEPTH && !layout->has_orientation)
        return FAIL(
            error, CEL_ERROR_MISSING_CAMERA,
            "positions in world space stand in for depth only with the camera's view matrix");
    if (node->meaning == MEANING_DEPTH && node->view != VIEW_DEPTH && !layout->has_depth_range)
        return FAIL(error, CEL_ERROR_MISSING_CAMERA, "this depth encoding needs the camera's %s",
                    layout->depth_encoding == CEL_DEPTH_RADIAL ? "field of view"
                    : layout->depth_encoding == CEL_DEPTH_LOG  ? "far plane, a finite one"
                                                               : "near and far planes");
    if (!node->stage)
        return CEL_OK;
    const char *lens = "the camera's field of view or orthographic width";
    if (node->stage->needs_view && !(layout->has_lens && layout->has_orientation))
        return FAIL(error, CEL_ERROR_MISSING_CAMERA, "stage '%s' needs the view vector, and so %s",
                    node->stage->name,
                    layout->has_lens ? "the camera's view matrix, as the normals are in world space"
                                     : lens);
    if (widest_width(graph, node->stage, 2) > 0 && !layout->has_scale)
        return FAIL(error, CEL_ERROR_MISSING_CAMERA, "a width in world units needs %s", lens);
    return CEL_OK;
}

// Schedules and generated code tell nodes apart by name, from each other and from their own words.
// A frame's plane that a schedule could not name, or that is viewed twice, goes by its place.
static cel_status name_node(Node *node, const Node *earlier, int count, cel_error *error) {
    static const char *const reserved[] = {"direct", "tiled", "all-results"};
    char clean[NAME_SIZE];
    bool taken = false;
    for (int i = 0; i < COUNT_OF(reserved); i++)
        taken |= strcmp(node->name, reserved[i]) == 0;
    for (int n = 0; n < count; n++)
        taken |= strcmp(node->name, earlier[n].name) == 0;
    if (node->kind == NODE_INPUT &&
        (taken || !read_name(span_of(node->plane), clean) || strcmp(clean, node->plane) != 0))
        snprintf(node->name, sizeof node->name, "given-%d", count);
    else if (taken)
        return FAIL(error, CEL_ERROR_STYLE,
                    "the name '%s' is taken; list that stage as other-name=%s", node->name,
                    node->name);
    return CEL_OK;
}

static cel_status drop_dead_nodes(Graph *graph, const char *const *lacks, cel_error *error) {
    bool live[MAX_NODES] = {0};
    bool per_pixel[MAX_NODES] = {0};
    for (int n = graph->count - 1; n >= 0; n--) {
        Node *node = &graph->nodes[n];
        if (node->kind == NODE_OUTPUT)
            live[n] = per_pixel[n] = true;
        FOR_READS(read, node) {
            live[read->node] |= live[n];
            per_pixel[read->node] |= per_pixel[n] && node->kind != NODE_MEAN;
            node->scheduled |= per_pixel[n] && node->kind == NODE_STAGE &&
                               graph->nodes[read->node].kind != NODE_MEAN;
        }
    }
    int moved_to[MAX_NODES];
    int count = 0;
    for (int n = 0; n < graph->count; n++) {
        Node node = graph->nodes[n];
        if (!live[n])
            continue;
        if (lacks[n])
            return FAIL(error, CEL_ERROR_MISSING_PLANE,
                        "style '%s' needs the %s plane, for its stage '%s'",
                        cel_style_name(graph->style), lacks[n], node.name);
        TRY(check_channels(graph, &node, error));
        TRY(check_camera(graph, &node, error));
        TRY(node.stage ? survey_node(graph, &node, error) : CEL_OK);
        TRY(name_node(&node, graph->nodes, count, error));
        for (Read *read = node.reads; read < node.reads + MAX_READS; read++)
            if (read->node != NO_NODE)
                read->node = moved_to[read->node];
        moved_to[n] = count;
        graph->elastic |= node.elastic || node.optional;
        graph->nodes[count++] = node;
    }
    graph->count = count;
    return CEL_OK;
}

static cel_status add_nodes(Graph *graph, const bool *asleep, const char *show, cel_error *error) {
    const cel_style *style = graph->style;
    graph->count = 0;
    graph->elastic = false;
    TRY(add_inputs(graph, error));
    const char *lacks[MAX_NODES] = {0};
    for (const Stage *stage = style->stages; stage < style->stages + style->stage_count; stage++)
        if (setting(graph, stage->enabled) && !asleep[stage - style->stages])
            TRY(add_stage(graph, stage, lacks, error));
    TRY(add_outputs(graph, show, error));
    return drop_dead_nodes(graph, lacks, error);
}

// False if no live stage needs one that is asleep.
static bool wake_stages(const Graph *graph, bool *asleep) {
    bool woke = false;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (node->stage && node->stage->wakes != UNDECLARED) {
            woke |= asleep[node->stage->wakes];
            asleep[node->stage->wakes] = false;
        }
    return woke;
}

cel_status graph_build(const cel_style *style, const Layout *layout, const char *show, Graph *graph,
                       cel_error *error) {
    graph->style = style;
    memcpy(&graph->layout, layout, sizeof *layout);
    bool asleep[MAX_STAGES] = {0};
    for (int i = 0; i < style->stage_count; i++)
        asleep[i] = is_asleep(style, &style->stages[i]);
    do
        TRY(add_nodes(graph, asleep, show, error));
    while (wake_stages(graph, asleep));
    return CEL_OK;
}

uint64_t graph_slots(const Graph *graph) {
    uint64_t slots = 0;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        slots |= (uint64_t)is_frame_plane(node) << node->slot;
    return slots;
}

// Tuning results are stored under it, so it must stay as it is. A plane counts once, however
// viewed.
uint64_t graph_key(const Graph *graph) {
    uint64_t key = HASH_SEED;
    int32_t place[MAX_NODES], places = 0;
    for (int n = 0; n < graph->count; n++) {
        const Node *node = &graph->nodes[n];
        bool repeats = n > 0 && node->view == VIEW_WHOLE && node[-1].plane == node->plane;
        place[n] = repeats ? places - 1 : places++;
        key = repeats ? key : hash_string(key, node->name);
        FOR_READS(read, node) {
            int32_t words[] = {place[read->node], read->radius_x, read->radius_y, read->or_zero};
            key = hash_bytes(key, words, sizeof words);
        }
    }
    return key;
}
