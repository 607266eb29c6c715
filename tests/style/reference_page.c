// Writes docs/reference.md from the built-in styles and their stages' declarations.
#include "base/file.h"
#include "style/param.h"
#include "style/reference.h"
#include "style/source.h"

#include <stdlib.h>
#include <string.h>

static void print_style(Text *page, const cel_style *style) {
    text_printf(page, "\n### The `%s` style\n\n%s\n\nStages:", style->name, style->description);
    for (int i = 0; i < style->stage_count; i++) {
        Span file = shelf_name(&stage_shelf, style->stages[i].path);
        text_printf(page, "%s [%s](#", i ? "," : "", style->stages[i].name);
        for (size_t at = 0; at < file.length; at++)
            text_append(page, file.start + at, file.start[at] != '/');
        text_printf(page, ")");
    }
    text_printf(page, ".\n");
    int set = 0;
    for (int i = 0; i < style->param_count; i++)
        if (!param_is_default(&style->params[i]))
            text_printf(page, "%s `%s = %s`", set++ ? "," : "\nSets", style->params[i].key,
                        style->params[i].value.text);
    text_printf(page, "%s", set ? ".\n" : "");
}

// A stage appears once, where a style first uses it.
static void print_new_stages(Text *page, const cel_style *style) {
    for (int i = 0; i < style->stage_count; i++) {
        char heading[256];
        snprintf(heading, sizeof heading, "\n### `%.*s`\n\n",
                 SHOWN(shelf_name(&stage_shelf, style->stages[i].path)));
        if (page->data && strstr(page->data, heading))
            continue;
        text_printf(page, "%s", heading);
        reference_stage(page, style, &style->stages[i], true);
    }
}

static cel_status print_each(Text *page, void (*print)(Text *, const cel_style *),
                             cel_error *error) {
    for (int i = 0; cel_builtin_style(i); i++) {
        cel_style *style = NULL;
        TRY(cel_style_load(cel_builtin_style(i), &style, error));
        print(page, style);
        cel_style_destroy(&style);
    }
    return CEL_OK;
}

static cel_status print_page(Text *page, cel_error *error) {
    text_printf(page,
                "# Reference\n\n"
                "Every built-in style, stage and key; [styles](styles.md) explains the types. "
                "This page is made from\nthe declarations by "
                "`cmake --build build --target reference`.\n\n## Styles\n");
    TRY(print_each(page, print_style, error));
    text_printf(page, "\n## Stages\n");
    TRY(print_each(page, print_new_stages, error));
    return page->failed ? FAIL_MEMORY(error) : CEL_OK;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s OUT.md\n", argv[0]);
        return 2;
    }
    Text page = {0};
    cel_error error;
    cel_status status = print_page(&page, &error);
    if (status == CEL_OK)
        status = file_write(argv[1], page.data, page.length, &error);
    text_free(&page);
    if (status != CEL_OK)
        fprintf(stderr, "%s\n", error.message);
    return status != CEL_OK;
}
