// A plan for people: as text, and as a Graphviz graph.
#include "runtime/pipeline.h"
#include "runtime/tuning.h"

// Only a stage that another kernel owns is recomputed.
static bool is_recomputed(const Plan *plan, int k, int n) {
    return plan->kernels[k].uses[n].source == SOURCE_COMPUTED && plan->graph.nodes[n].scheduled &&
           plan->home[n] != k;
}

static size_t plane_bytes(const Plan *plan, int n) {
    return cel_format_size(plan_plane_layout(plan, n).format);
}

// ---- Text ----

static void describe_origin(const Plan *plan, int k, int n, Text *text) {
    const Node *node = &plan->graph.nodes[n];
    const Use *use = &plan->kernels[k].uses[n];
    if (use->source == SOURCE_MEAN)
        text_printf(text, "one value for the frame");
    else if (use->source == SOURCE_COMPUTED)
        text_printf(text, "%s", is_recomputed(plan, k, n) ? "recomputed" : "computed");
    else if (node->view == VIEW_ALPHA)
        text_printf(text, "loaded with color");
    else
        text_printf(text, "loaded from %s (%zu B)",
                    node->kind == NODE_INPUT ? "the frame" : plan->kernels[plan->home[n]].name,
                    plane_bytes(plan, n));
    if (use->local)
        text_printf(text, ", kept in a local %s of %dx%d",
                    plan->kernels[k].walk == WALK_ROWS ? "ring" : "tile", use->extent.x,
                    use->extent.y);
    if (use->stored && node->kind != NODE_MEAN)
        text_printf(text, ", stored (%zu B)", plane_bytes(plan, n));
    if (use->in_runs)
        text_printf(text, " in runs");
    if (plan->marked[n] && (use->stored || use->source == SOURCE_MEMORY))
        text_printf(text, " where it is not zero");
}

static void describe_kernel(const Plan *plan, int k, const cel_kernel_info *info, Text *text) {
    const Kernel *kernel = &plan->kernels[k];
    text_printf(text, "\nkernel %s\n  stages  %s\n", info->name, info->stages);
    if (kernel->mean == NO_NODE)
        text_printf(text, "  shape   tile %dx%d, work-group %dx%d, halo %dx%d\n", kernel->tile.x,
                    kernel->tile.y, kernel->group.x, kernel->group.y, info->halo_x, info->halo_y);
    else if (kernel->totals)
        text_printf(text, "  shape   one work-group adds the rows' sums up\n");
    else
        text_printf(text, "  shape   %d work-groups each sum %d pixels of a row\n", MEAN_ROWS,
                    MEAN_RUNS * MEAN_RUN);
    for (int n = 0; n < plan->graph.count && kernel->walk == WALK_LIST; n++) {
        const Read *source = kernel->uses[n].stored ? list_source(plan, kernel, n) : NULL;
        if (source)
            text_printf(text, "  list    for %s, the pixels within %dx%d of a mark in %s\n",
                        plan->graph.nodes[n].name, source->radius_x, source->radius_y,
                        plan->graph.nodes[source->node].name);
    }
    text_printf(text, "  memory  %zu bytes local, %zu private\n", info->local_bytes,
                info->private_bytes);
    if (!is_cpu(plan) && info->private_bytes > 0)
        text_printf(text, "  SLOW    the driver gives it private memory in place of registers\n");
    text_printf(
        text,
        "  model   %.1f bytes and %.0f operations a pixel, %.2fx the stages' own work, %.3f ms\n",
        info->bytes_per_pixel, info->operations_per_pixel, info->recomputed, info->predicted_ms);
    if (!is_cpu(plan))
        text_printf(text, "          %d registers, %.0f%% occupancy\n", kernel->registers,
                    100 * kernel->occupancy);
    text_printf(text, "  %-16s %7s %7s\n", "plane", "halo", "times");
    for (int n = 0; n < plan->graph.count; n++) {
        const Use *use = &kernel->uses[n];
        if (use->source == SOURCE_UNUSED)
            continue;
        text_printf(text, "  %-16s %4dx%-3d %6.2f  ", plan->graph.nodes[n].name, use->halo.x,
                    use->halo.y, use->work);
        describe_origin(plan, k, n, text);
        text_printf(text, "\n");
    }
}

static void describe_tuning(const cel_pipeline *pipeline, Text *text) {
    const Planned *planned = pipeline->planned;
    Text others = {0};
    if (!planned->tuned && pipeline_is_auto(pipeline))
        tuning_list_others(pipeline->context, pipeline->style, &planned->plan.graph, &others);
    if (others.data)
        text_printf(text, "tuning: not used, as its results are for other frames: %s\n",
                    others.data);
    else if (planned->tuned && planned->tuned_on.x)
        text_printf(text, "tuning: the result for %dx%d\n", planned->tuned_on.x,
                    planned->tuned_on.y);
    else if (planned->tuned)
        text_printf(text, "tuning: a result of 0.1.0, which did not record its frames; tune again "
                          "for these\n");
    text_free(&others);
}

static void explain_text(const cel_pipeline *pipeline, const cel_plan_info *info, Text *text) {
    const Plan *plan = &pipeline->planned->plan;
    text_printf(text, "%s at %dx%d on %s\n", cel_style_name(pipeline->style),
                plan->graph.layout.width, plan->graph.layout.height, plan->device.name);
    text_printf(text, "schedule%s: %s\n", info->tuned ? " (tuned)" : "", info->schedule);
    describe_tuning(pipeline, text);
    text_printf(text,
                "%d kernel%s, %.1f MB between kernels, %.1f bytes and %.0f operations a pixel, "
                "%.3f ms by the model\n",
                info->kernel_count, info->kernel_count == 1 ? "" : "s",
                1e-6 * (double)info->intermediate_bytes, info->bytes_per_pixel,
                info->operations_per_pixel, info->predicted_ms);
    cel_kernel_info kernel;
    for (int k = 0; cel_pipeline_kernel(pipeline, k, &kernel); k++)
        describe_kernel(plan, k, &kernel, text);
}

// ---- Graphviz. Names of planes and kernels hold no character that needs escaping. ----

static bool is_inside(const Use *use) {
    return use->source == SOURCE_COMPUTED || use->local;
}

// Planes in global memory are numbered as if they were in kernel -1.
static void draw_edge(int from_kernel, int from, int to_kernel, int to, Text *text) {
    text_printf(text, "  \"%d:%d\" -> \"%d:%d\"", from_kernel, from, to_kernel, to);
}

static void draw_memory(const Plan *plan, int n, Text *text) {
    const Node *node = &plan->graph.nodes[n];
    text_printf(text, "  \"-1:%d\" [shape=cylinder, fillcolor=\"#dbe7f6\", label=\"%s", n,
                node->name);
    if (node->kind != NODE_MEAN && node->view != VIEW_ALPHA)
        text_printf(text, "\\n%zu B", plane_bytes(plan, n));
    text_printf(text, "\"]\n");
}

static void draw_cluster(const Plan *plan, int k, const cel_kernel_info *info, Text *text) {
    text_printf(text,
                "  subgraph cluster_%d {\n    label=\"%s\\nhalo %dx%d, %zu B local\\n%.1f B a "
                "pixel, %.2fx work\"\n",
                k, info->name, info->halo_x, info->halo_y, info->local_bytes, info->bytes_per_pixel,
                info->recomputed);
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        const Use *use = &plan->kernels[k].uses[n];
        if (!is_inside(use))
            continue;
        text_printf(text, "    \"%d:%d\" [label=\"%s", k, n,
                    node->kind == NODE_OUTPUT ? "encode" : node->name);
        if (use->work > 1.005)
            text_printf(text, "\\n%.2f times", use->work);
        text_printf(text, "%s\"%s]\n", is_recomputed(plan, k, n) ? "\\nrecomputed" : "",
                    use->local ? ", shape=box3d, fillcolor=\"#fbe3b8\", tooltip=\"in local memory\""
                               : "");
    }
    text_printf(text, "  }\n");
}

static void draw_edges(const Plan *plan, int k, int n, Text *text) {
    const Use *uses = plan->kernels[k].uses;
    if (uses[n].stored) {
        draw_edge(k, n, -1, n, text);
        text_printf(text, "\n");
    }
    if (uses[n].source != SOURCE_COMPUTED) {
        draw_edge(-1, n, k, n, text);
        text_printf(text, "\n");
        return;
    }
    FOR_READS(read, &plan->graph.nodes[n]) {
        draw_edge(is_inside(&uses[read->node]) ? k : -1, read->node, k, n, text);
        if (has_radius(read))
            text_printf(text, " [penwidth=2, label=\" %dx%d\"]", 2 * read->radius_x + 1,
                        2 * read->radius_y + 1);
        text_printf(text, "\n");
    }
}

static void explain_graph(const cel_pipeline *pipeline, Text *text) {
    const Plan *plan = &pipeline->planned->plan;
    text_printf(text, "digraph plan {\n  graph [fontname=sans, labeljust=l, style=rounded]\n"
                      "  node [fontname=sans, shape=box, style=filled, fillcolor=white]\n"
                      "  edge [fontname=sans]\n");
    for (int n = 0; n < plan->graph.count; n++)
        if (plan->graph.nodes[n].kind != NODE_STAGE || plan_stores(plan, n))
            draw_memory(plan, n, text);
    cel_kernel_info info;
    for (int k = 0; cel_pipeline_kernel(pipeline, k, &info); k++) {
        draw_cluster(plan, k, &info, text);
        for (int n = 0; n < plan->graph.count; n++)
            if (is_inside(&plan->kernels[k].uses[n]))
                draw_edges(plan, k, n, text);
    }
    text_printf(text, "}\n");
}

cel_status cel_explain(const cel_pipeline *pipeline, cel_explain_format format, char **text,
                       cel_error *error) {
    cel_plan_info info;
    if (!text || !cel_pipeline_plan(pipeline, &info))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_explain needs a place for the text, and a plan; call cel_plan first");
    Text out = {0};
    if (format == CEL_EXPLAIN_GRAPHVIZ)
        explain_graph(pipeline, &out);
    else
        explain_text(pipeline, &info, &out);
    return text_finish(&out, text, error);
}
