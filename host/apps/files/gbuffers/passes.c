#include "files/gbuffers/passes.h"

#include "files/images/image.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { INDIRECT_LIGHT = CEL_INPUT_COUNT };

// Earlier names win. Letter case, spaces, '_' and '-' do not count. "*name" matches a name's end,
// and ".C" any pass with the component C.
static const struct {
    int input;
    unsigned traits;
    const char *names;
} known_passes[] = {
    // Blender 3 and 4, then Blender 5
    {INPUT_COLOR, 0, "Combined"},
    {INPUT_ALBEDO, 0, "DiffCol|Diffuse Color"},
    {INPUT_NORMAL, PASS_WORLD | PASS_Z_UP, "Normal"},
    {INPUT_DEPTH, 0, "Depth"},
    {INPUT_ID, 0, "IndexOB|Object Index"},
    {INPUT_MATERIAL, 0, "IndexMA|Material Index"},
    {INPUT_LIGHT, 0, "DiffDir|Diffuse Direct"},
    {INDIRECT_LIGHT, 0, "DiffInd|Diffuse Indirect"},
    {INPUT_SPECULAR, 0, "GlossDir|Glossy Direct"},
    {INPUT_EMISSION, 0, "Emit|Emission"},
    {INPUT_POSITION, 0, "Position"},
    // Arnold and pbrt-v4; plain R, G, B and A are the pass "rgba"
    {INPUT_COLOR, 0, "rgba|beauty|color|*image"},
    {INPUT_ALBEDO, 0, "albedo|diffuse_albedo"},
    {INPUT_NORMAL, PASS_WORLD, "Ns|N"},
    {INPUT_DEPTH, 0, "Z"},
    {INPUT_ID, 0, "ID"},
    {INPUT_SPECULAR, 0, "specular_direct|specular"},
    {INPUT_POSITION, 0, "P"},
    // V-Ray
    {INPUT_ALBEDO, 0, "VRayDiffuseFilter|diffuse"},
    {INPUT_NORMAL, PASS_RAY_RELATIVE, "normals|VRayNormals"},
    {INPUT_DEPTH, 0, "zDepth|VRayZDepth"},
    {INPUT_ID, 0, "objectId|renderId|VRayObjectID|VRayRenderID"},
    {INPUT_MATERIAL, 0, "materialId|VRayMtlID"},
    {INPUT_LIGHT, 0, "rawLight|VRayRawLighting"},
    {INDIRECT_LIGHT, 0, "rawGI|VRayRawGlobalIllumination"},
    {INPUT_SPECULAR, 0, "VRaySpecular"},
    {INPUT_EMISSION, 0, "selfIllum|VRaySelfIllumination"},
    // Unreal
    {INPUT_ALBEDO, 0, "*BaseColor"},
    {INPUT_NORMAL, PASS_WORLD, "*WorldNormal"},
    {INPUT_DEPTH, PASS_UNREAL, "*WorldDepth|*SceneDepth"},
    {INPUT_POSITION, 0, "*WorldPosition"},
    {INPUT_CUSTOM_DEPTH, PASS_UNREAL, "*CustomDepth"},
    {INPUT_STENCIL, 0, "*Stencil"},
    // Mitsuba 3, whose users choose the names
    {INPUT_NORMAL, PASS_WORLD, "sh_normal|nn|geo_normal"},
    {INPUT_DEPTH, PASS_RADIAL, ".T"},
    {INPUT_ID, 0, "shape_index|.I"},
    {INPUT_POSITION, 0, "pos"},
    // The rest of our own
    {INPUT_LIGHT, 0, "light"},
    {INPUT_GLOSS, 0, "gloss"},
    {INPUT_RIM_MASK, 0, "rim-mask"},
    {INPUT_MATERIAL, 0, "material"},
};

// ---- Names ----

static void simplify(char *to, const char *from, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (!strchr(" _-", from[i]))
            *to++ = (char)tolower((unsigned char)from[i]);
    *to = '\0';
}

static bool matches(const ChannelName *name, const char *pattern, size_t length) {
    char wanted[PASS_NAME_SIZE], found[PASS_NAME_SIZE];
    const char *compared = *pattern == '.' ? name->component : name->pass;
    size_t prefix = *pattern == '.' || *pattern == '*';
    simplify(wanted, pattern + prefix, length - prefix);
    simplify(found, compared, strlen(compared));
    size_t before =
        *pattern == '*' && strlen(found) > strlen(wanted) ? strlen(found) - strlen(wanted) : 0;
    return strcmp(found + before, wanted) == 0;
}

// Whether it matches one of the patterns, which have '|' between.
static bool is_called(const ChannelName *name, const char *patterns) {
    for (size_t length; (length = strcspn(patterns, "|")) > 0;
         patterns += length + (patterns[length] == '|'))
        if (matches(name, patterns, length))
            return true;
    return false;
}

// The place of the name among those known for the input, or -1.
static int rank_of(const ChannelName *name, int input, unsigned *traits) {
    int rank = 0;
    for (int row = 0; row < COUNT_OF(known_passes); row++)
        for (const char *at = known_passes[row].names; known_passes[row].input == input && *at;
             rank++) {
            size_t length = strcspn(at, "|");
            if (matches(name, at, length)) {
                *traits = known_passes[row].traits;
                return rank;
            }
            at += length + (at[length] == '|');
        }
    return -1;
}

// Whether it is a pass that only a view layer has, unlike the compositor's finished picture.
static bool is_surface_pass(const ChannelName *name) {
    unsigned traits = 0;
    return rank_of(name, INPUT_ALBEDO, &traits) >= 0 || rank_of(name, INPUT_NORMAL, &traits) >= 0 ||
           rank_of(name, INPUT_DEPTH, &traits) >= 0;
}

static void set_name(ChannelName *name, const char *whole, size_t length, const char *component) {
    snprintf(name->whole, sizeof name->whole, "%.*s", (int)length, whole);
    snprintf(name->component, sizeof name->component, "%s", component);
    const char *dot = strrchr(name->whole, '.');
    const char *pass = dot ? dot + 1 : name->whole;
    memcpy(name->pass, pass, strlen(pass) + 1);
    // Mitsuba's names may hold dots, but it has no layers.
    bool layered = dot && strcmp(component, "T") != 0 && strcmp(component, "I") != 0;
    snprintf(name->layer, sizeof name->layer, "%.*s", layered ? (int)(dot - name->whole) : 0,
             whole);
}

static void split_name(ChannelName *name, const char *channel, const char *part, bool first_part) {
    const char *dot = strrchr(channel, '.');
    size_t length = strlen(channel);
    if (dot) {
        set_name(name, channel, (size_t)(dot - channel), dot + 1);
        return;
    }
    set_name(name, part, strlen(part), channel);
    if (!first_part || is_surface_pass(name))
        return;
    if (length == 1 && strchr("RGBAXY", toupper((unsigned char)*channel)))
        set_name(name, "rgba", 4, channel);
    else if (length >= 2 && length <= 3 && strchr("PN", *channel) &&
             strchr("xyz", channel[length - 1]))
        set_name(name, channel, length - 1, channel + length - 1); // early pbrt-v4's Px and Nsx
    else
        set_name(name, channel, length, "");
}

// ---- Components ----

static int find_component(const Passes *passes, const char *whole, char letter) {
    static const char *const words[] = {"red", "green", "blue", "alpha"};
    const char *color = strchr("RGBA", letter);
    for (int i = 0; i < passes->header->channel_count; i++) {
        const char *component = passes->names[i].component;
        bool lettered = toupper((unsigned char)*component) == letter && component[1] == '\0';
        bool worded = false;
        for (int word = 0; color && word < COUNT_OF(words); word++)
            worded |= toupper(*words[word]) == letter && strcasecmp(component, words[word]) == 0;
        if ((lettered || worded) && strcmp(passes->names[i].whole, whole) == 0)
            return i;
    }
    return -1;
}

bool passes_take(const Passes *passes, Pass *pass, const char *letters, size_t count) {
    for (size_t i = 0; i < count; i++)
        if ((pass->channels[i] = find_component(passes, pass->name, letters[i])) < 0)
            return false;
    pass->count = (int)count;
    return true;
}

// The components that the input takes from the pass of this channel.
static Pass gather(const Passes *passes, const InputKind *kind, int channel) {
    const char *sets = is_named(kind)        ? "RGBA|XYZW|RGB|XYZ|UVA|RG|XY|UV|T|I|R|X|Z|Y|V"
                       : kind->channels == 1 ? "T|I|R|X|Z|Y|V"
                       : is_vector(kind)     ? "XYZ|RGB|XY|RG"
                       : input_find(kind->name) == INPUT_COLOR ? "RGBA|RGB|XYZ|YYYA|Y|V"
                                                               : "RGB|XYZ|Y|V";
    Pass pass = {0};
    memcpy(pass.name, passes->names[channel].whole, sizeof pass.name);
    for (size_t length; (length = strcspn(sets, "|")) > 0; sets += length + (sets[length] == '|'))
        if (passes_take(passes, &pass, sets, length)) {
            if (is_named(kind) && kind->channels && kind->channels < pass.count)
                pass.count = kind->channels;
            return pass;
        }
    pass.channels[0] = channel;
    pass.count = !is_vector(kind);
    return pass;
}

// ---- Finding ----

static Pass recognize_in(const Passes *passes, int input, const char *layer) {
    Pass best = {0};
    int best_rank = 0;
    for (int i = 0; i < passes->header->channel_count; i++) {
        unsigned traits = 0;
        int rank = rank_of(&passes->names[i], input, &traits);
        if (rank < 0 || (best.count && rank >= best_rank) ||
            strcmp(passes->names[i].layer, layer) != 0 ||
            (passes->lit_diffuse && is_called(&passes->names[i], "diffuse")))
            continue;
        Pass pass = gather(passes, &input_kinds[input == INDIRECT_LIGHT ? INPUT_LIGHT : input], i);
        // A mask or a lone alpha channel is not a colour pass.
        if (pass.count == 0 ||
            (input == INPUT_COLOR && *passes->names[*pass.channels].component == 'A'))
            continue;
        best = pass;
        best.traits = traits;
        if (input == INPUT_DEPTH && strcmp(passes->names[*pass.channels].component, "T") == 0)
            best.traits = PASS_RADIAL;
        best_rank = rank;
    }
    return best;
}

static Pass recognize_known(const Passes *passes, int input) {
    Pass pass = recognize_in(passes, input, passes->layer);
    if (!pass.count)
        pass = recognize_in(passes, input, "");
    // Arnold spells a pass as Blender 5 does, but multiplies the surface's colour in.
    return input == INPUT_LIGHT && strstr(pass.name, "diffuse_direct") ? (Pass){0} : pass;
}

// A NULL `layer` stands for any.
static cel_status recognize_named(const Passes *passes, const InputKind *kind, const char *layer,
                                  Pass *pass, cel_error *error) {
    for (int i = 0; i < passes->header->channel_count; i++) {
        const ChannelName *name = &passes->names[i];
        if ((layer && strcmp(name->layer, layer) != 0) ||
            !matches(name, kind->name, strlen(kind->name)))
            continue;
        if (pass->count && strcmp(pass->name, name->whole) != 0)
            return FAIL(error, CEL_ERROR_FILE,
                        "%s has both %s and %s for the input %s; choose one with --plane %s=PASS",
                        passes->header->path, pass->name, name->whole, kind->name, kind->name);
        if (!pass->count)
            *pass = gather(passes, kind, i);
    }
    return CEL_OK;
}

cel_status passes_recognize(const Passes *passes, const InputKind *kind, Pass *pass,
                            cel_error *error) {
    *pass = is_named(kind) ? (Pass){0} : recognize_known(passes, input_find(kind->name));
    if (is_named(kind))
        TRY(recognize_named(passes, kind, passes->layer, pass, error));
    // A file that has only such passes shows no view layer to choose.
    return is_named(kind) && !pass->count
               ? recognize_named(passes, kind, *passes->layer ? "" : NULL, pass, error)
               : CEL_OK;
}

Pass passes_indirect_light(const Passes *passes) {
    return recognize_known(passes, INDIRECT_LIGHT);
}

static bool spells(const char *name, const char *text, size_t length) {
    return strlen(name) == length && strncasecmp(name, text, length) == 0;
}

// Whether `text` is `rest` with the channel's layer before it, or without it in the chosen layer.
static bool names_in_layer(const Passes *passes, const ChannelName *name, const char *text,
                           size_t length) {
    const char *layer = name->layer;
    return spells(name->whole, text, length) ||
           (strcmp(layer, passes->layer) == 0 && spells(name->pass, text, length));
}

static int find_channel(const Passes *passes, const char *text, size_t length) {
    for (int i = 0; i < passes->header->channel_count; i++) {
        const ChannelName *name = &passes->names[i];
        size_t last = strlen(name->component);
        if ((*name->channel && spells(name->channel, text, length)) ||
            (length > last && text[length - last - 1] == '.' &&
             spells(name->component, text + length - last, last) &&
             names_in_layer(passes, name, text, length - last - 1)))
            return i;
    }
    return -1;
}

Pass passes_lookup(const Passes *passes, const InputKind *kind, const char *name) {
    Pass pass = {0};
    for (int i = 0; i < passes->header->channel_count; i++) {
        const ChannelName *found = &passes->names[i];
        if (pass.count ? strcmp(found->whole, name) == 0 && strcmp(pass.name, name) != 0
                       : names_in_layer(passes, found, name, strlen(name))) {
            pass = gather(passes, kind, i); // of two that differ in case, the exact one
            rank_of(found, input_find(kind->name), &pass.traits);
        }
    }
    if (pass.count)
        return pass;
    snprintf(pass.name, sizeof pass.name, "%s", name);
    for (size_t length; *name; name += length + (name[length] == ',')) {
        length = strcspn(name, ",");
        int channel = find_channel(passes, name, length);
        if (channel < 0 || pass.count == COUNT_OF(pass.channels))
            return (Pass){0};
        pass.channels[pass.count++] = channel;
    }
    return pass;
}

Pass passes_plain(const Passes *passes, const InputKind *kind) {
    int count = passes->header->channel_count;
    Pass pass = passes_lookup(passes, kind, "rgba");
    if (!pass.count && is_vector(kind))
        pass = passes_lookup(passes, kind, "X,Y,Z");
    int first = 0;
    while (first < count && !*passes->names[first].channel)
        first++;
    bool single = first < count;
    for (int i = first; i < count; i++)
        single &= !*passes->names[i].channel ||
                  strcmp(passes->names[i].whole, passes->names[first].whole) == 0;
    return !pass.count && single ? gather(passes, kind, first) : pass;
}

// ---- Layers and lists ----

typedef const char *NamePart(const ChannelName *name);

static const char *whole_of(const ChannelName *name) {
    return name->whole;
}

static const char *whole_if_unused(const ChannelName *name) {
    return name->used ? "" : name->whole;
}

static const char *view_layer_of(const ChannelName *name) {
    return is_surface_pass(name) ? name->layer : "";
}

// Appends the different values, other than "", and returns how many there are.
static int list_distinct(const Passes *passes, NamePart *part_of, Text *text, const char **last) {
    const char *seen[MAX_CHANNELS];
    int count = 0;
    for (int i = 0; i < passes->header->channel_count; i++) {
        const char *value = part_of(&passes->names[i]);
        bool is_new = *value != '\0';
        for (int j = 0; j < count && is_new; j++)
            is_new = strcmp(seen[j], value) != 0;
        if (!is_new)
            continue;
        text_printf(text, "%s%s", count ? ", " : "", value);
        *last = seen[count++] = value;
    }
    return count;
}

void passes_list(const Passes *passes, Text *text) {
    const char *last = NULL;
    if (list_distinct(passes, whole_of, text, &last) == 0)
        text_printf(text, "no channels but deep or subsampled ones");
}

void passes_list_unused(Passes *passes, const Pass *used, int count, Text *text) {
    for (const Pass *pass = used; pass < used + count; pass++)
        for (int i = 0; pass->count && i < passes->header->channel_count; i++)
            passes->names[i].used |=
                strcmp(passes->names[i].whole, passes->names[*pass->channels].whole) == 0;
    const char *last = NULL;
    list_distinct(passes, whole_if_unused, text, &last);
}

static cel_status choose_layer(Passes *passes, const char *layer, cel_error *error) {
    for (int i = 0; layer && i < passes->header->channel_count; i++)
        if (strcmp(passes->names[i].layer, layer) == 0) {
            passes->layer = passes->names[i].layer;
            return CEL_OK;
        }
    Text layers = {0};
    int count = list_distinct(passes, view_layer_of, &layers, &passes->layer);
    const char *list = layers.data ? layers.data : "none";
    cel_status status = CEL_OK;
    if (layer)
        status = FAIL(error, CEL_ERROR_FILE, "%s has no view layer '%s'; it has %s",
                      passes->header->path, layer, list);
    else if (count > 1)
        status =
            FAIL(error, CEL_ERROR_FILE, "%s has several view layers; pass --layer with one of %s",
                 passes->header->path, list);
    text_free(&layers);
    return status;
}

// A channel of no view serves them all, but for one that has its own.
static void name_channels(Passes *passes) {
    const ExrHeader *header = passes->header;
    int first_part = -1;
    for (int shared = 0; shared < 2; shared++)
        for (int i = 0; i < header->channel_count; i++) {
            PlainChannel plain = view_of_channel(header, i);
            bool shown = plain.view ? !shared && strcmp(plain.view, passes->view) == 0 : shared;
            for (int j = 0; shown && shared && passes->view && j < header->channel_count; j++)
                shown = header->channels[j].part != header->channels[i].part ||
                        strcmp(passes->names[j].channel, plain.channel) != 0;
            if (!shown)
                continue;
            if (first_part < 0)
                first_part = header->channels[i].part;
            memcpy(passes->names[i].channel, plain.channel, sizeof plain.channel);
            split_name(&passes->names[i], plain.channel, plain.part,
                       header->channels[i].part == first_part);
        }
}

static bool has_any(const Passes *passes, const char *patterns) {
    for (int i = 0; i < passes->header->channel_count; i++)
        if (is_called(&passes->names[i], patterns))
            return true;
    return false;
}

// A compositor drops the renderer's attributes, but keeps its names.
static bool is_diffuse_lit(const Passes *passes, const ExrFile *file) {
    return has_any(passes, "diffuse") && !exr_has_attributes(file, "vrayInfo/") &&
           (exr_has_attributes(file, "arnold/") ||
            has_any(passes, "N|P|direct|indirect|diffuse_direct|diffuse_indirect|specular_direct|"
                            "transmission|coat"));
}

cel_status passes_open(Passes *passes, const ExrFile *file, const char *layer, const char *view,
                       cel_error *error) {
    const ExrHeader *header = exr_header(file);
    *passes = (Passes){.file = file, .header = header, .layer = ""};
    if (header->channel_count > MAX_CHANNELS)
        return FAIL(error, CEL_ERROR_LIMIT, "%s has %d channels; the limit is %d", header->path,
                    header->channel_count, MAX_CHANNELS);
    TRY(view_choose(header, view, &passes->view, error));
    passes->names = calloc((size_t)header->channel_count + 1, sizeof *passes->names);
    if (!passes->names)
        return FAIL_MEMORY(error);
    name_channels(passes);
    passes->lit_diffuse = is_diffuse_lit(passes, file);
    return choose_layer(passes, layer, error);
}

void passes_free(Passes *passes) {
    free(passes->names);
    *passes = (Passes){0};
}
