#include "files/gbuffers/views.h"

#include <string.h>
#include <strings.h>

// Removes the last "view." from a name. The standard puts it just before the component, and Nuke
// puts it first.
static bool remove_view(char *name, const char *view) {
    size_t length = strlen(view);
    for (char *at = name + strlen(name); at-- > name;)
        if ((at == name || at[-1] == '.') && strncmp(at, view, length) == 0 && at[length] == '.') {
            memmove(at, at + length + 1, strlen(at + length));
            return true;
        }
    return false;
}

// No standard names the parts: "depth.right", "depth-right", "right.depth" and "right" all occur.
static void remove_from_part(char *name, const char *view) {
    size_t whole = strlen(name), length = strlen(view);
    if (whole >= length && strcmp(name + whole - length, view) == 0 &&
        (whole == length || strchr("._-", name[whole - length - 1])))
        name[whole > length ? whole - length - 1 : 0] = '\0';
    else
        remove_view(name, view);
}

PlainChannel view_of_channel(const ExrHeader *header, int channel) {
    const ExrPart *part = &header->parts[header->channels[channel].part];
    const char *name = header->channels[channel].name;
    PlainChannel plain = {part->view, "", ""};
    // Some of V-Ray's names begin with a dot.
    snprintf(plain.channel, sizeof plain.channel, "%s", name + strspn(name, "."));
    snprintf(plain.part, sizeof plain.part, "%s", part->name);
    if (part->view) {
        remove_view(plain.channel, part->view);
        remove_from_part(plain.part, part->view);
        return plain;
    }
    bool is_default = !strchr(plain.channel, '.');
    for (int i = 0; i < header->view_count; i++)
        if (is_default || remove_view(plain.channel, header->views[i])) {
            plain.view = header->views[i];
            break;
        }
    return plain;
}

void views_list(const ExrHeader *header, Text *text) {
    for (int i = 0; i < header->view_count; i++)
        text_printf(text, "%s%s", i ? ", " : "", header->views[i]);
}

cel_status view_choose(const ExrHeader *header, const char *wish, const char **view,
                       cel_error *error) {
    *view = NULL;
    for (int i = 0; i < header->view_count && !*view; i++)
        if (!wish || strcasecmp(header->views[i], wish) == 0)
            *view = header->views[i];
    if (*view || !wish)
        return CEL_OK;
    Text views = {0};
    views_list(header, &views);
    error_set(error, CEL_ERROR_FILE, "%s has no view '%s'; it has %s", header->path, wish,
              views.data ? views.data : "none");
    text_free(&views);
    return CEL_ERROR_FILE;
}
