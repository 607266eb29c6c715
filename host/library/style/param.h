// Finding and changing the parameters of a style.
#ifndef CEL_STYLE_PARAM_H
#define CEL_STYLE_PARAM_H

#include "style/selector.h"

// What a key names: a parameter, or one of its overrides.
typedef struct {
    Param *param;
    bool is_override;
    Selector selector;
} Target;

// The index of a parameter, or NO_PARAM.
int param_find(const cel_style *style, Span key);
// Fills `error` for a key that is not there, and names the nearest.
void param_refuse_key(const cel_style *style, Span key, cel_error *error);

cel_status target_find(const cel_style *style, Span key, Target *target, cel_error *error);
// Narrows `target` to the override that `text` names, such as "id3" or "material Skin*".
cel_status target_narrow(Target *target, Span text, cel_error *error);
// `anchor` is as in path_resolve. A failure changes nothing.
cel_status target_set(cel_style *style, const Target *target, Span text, const char *anchor,
                      cel_error *error);

bool has_overrides(const Param *param, OverrideKind kind);
bool style_has_overrides(const cel_style *style, OverrideKind kind);
// NULL if the parameter has none with that very selector.
Override *param_override(const Param *param, const Selector *selector);
// For a style that is still being loaded: it raises no revision.
cel_status target_remove_override(const Target *target, cel_error *error);

// Whether the value is the one that its stage declares.
bool param_is_default(const Param *param);
// Whether it has another value, or an override.
bool param_is_set(const Param *param);
// Whether the stage is dormant, and none of the parameters that wake it is set.
bool is_asleep(const cel_style *style, const Stage *stage);
// `param` can be freed after a failure too.
cel_status param_copy(Param *param, const Param *from, cel_error *error);
void param_free(Param *param);

#endif
