// Reading values from text.
#include "style/value.h"

#include "base/srgb.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Removes a finite number from the front of `rest`.
static bool take_number(Span *rest, float *number) {
    if (rest->length == 0)
        return false;
    const char *end = NULL;
    double parsed = parse_number(rest->start, &end);
    size_t length = (size_t)(end - rest->start);
    if (length == 0 || length > rest->length || !(fabs(parsed) <= FLT_MAX))
        return false;
    *number = (float)parsed + 0.0f; // no negative zero
    *rest = span_from(*rest, length);
    return true;
}

bool read_number(Span span, float *number) {
    return take_number(&span, number) && span.length == 0;
}

static bool push(ParamValue *value, float number) {
    if (value->count == COUNT_OF(value->values))
        return false;
    value->values[value->count++] = number;
    return true;
}

// Numbers between spaces or commas.
static bool parse_numbers(Span text, ParamValue *value) {
    while (text.length) {
        Span group = take_until(&text, ',');
        do {
            float number = 0;
            if (!read_number(take_word(&group), &number) || !push(value, number))
                return false;
        } while (group.length);
    }
    return true;
}

// "rrggbb", or "rgb" as in CSS.
static bool parse_hex(Span digits, ParamValue *value) {
    if ((digits.length != 6 && digits.length != 3) ||
        strspn(digits.start, "0123456789abcdefABCDEF") != digits.length)
        return false;
    size_t step = digits.length / 3;
    for (size_t i = 0; i < digits.length; i += step) {
        char pair[] = {digits.start[i], digits.start[i + step - 1], '\0'};
        if (!push(value, (float)srgb_to_linear((double)strtol(pair, NULL, 16) / 255)))
            return false;
    }
    return true;
}

static bool parse_color(Span text, ParamValue *value) {
    if (span_skip(&text, "#"))
        return parse_hex(text, value);
    int first = value->count;
    if (!parse_numbers(text, value))
        return false;
    if (value->count == first + 1)
        for (int copy = 0; copy < 2; copy++)
            push(value, value->values[first]);
    return value->count == first + 3;
}

// Commas part the colours, but one that starts with `#` needs none.
static bool parse_colors(Span text, ParamValue *value) {
    while (text.length) {
        Span group = take_until(&text, ',');
        do {
            Span color = group;
            if (group.length && group.start[0] == '#') {
                color = take_word(&group);
            } else {
                const char *hash = memchr(group.start, '#', group.length);
                color.length = hash ? (size_t)(hash - group.start) : group.length;
                group = span_from(group, color.length);
            }
            if (!parse_color(span_trim(color), value))
                return false;
            group = span_trim(group);
        } while (group.length);
    }
    return true;
}

static bool parse_width(Span text, ParamValue *value) {
    value->count = WIDTH_UNITS;
    do {
        float number = 0;
        if (!take_number(&text, &number))
            return false;
        text = span_trim(text);
        int unit = span_skip(&text, "px")      ? 0
                   : span_skip(&text, "%")     ? 1
                   : span_skip(&text, "world") ? 2
                                               : -1;
        if (unit < 0 ? number != 0 : value->values[unit] != 0)
            return false;
        if (unit >= 0)
            value->values[unit] = number;
        span_skip(&text, ",");
        text = span_trim(text);
    } while (text.length);
    return true;
}

static bool parse_bool(Span text, ParamValue *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (span_is(text, words[i]))
            return push(value, (float)(i % 2));
    return false;
}

static bool parse_choice(const char *choices, Span text, ParamValue *value) {
    char name[NAME_SIZE];
    if (!read_name(text, name))
        return false;
    Span rest = span_of(choices);
    for (int i = 0; rest.length; i++)
        if (span_is(take_until(&rest, '|'), name))
            return push(value, (float)i);
    return false;
}

static bool parse_as_type(const Param *param, Span text, ParamValue *value) {
    switch (param->type) {
    case CEL_PARAM_COLOR:
        return parse_color(text, value);
    case CEL_PARAM_COLORS:
        return parse_colors(text, value);
    case CEL_PARAM_WIDTH:
        return parse_width(text, value);
    case CEL_PARAM_BOOL:
        return parse_bool(text, value);
    case CEL_PARAM_CHOICE:
        return parse_choice(param->choices, text, value);
    default:
        return parse_numbers(text, value);
    }
}

// "0,5" could be one number or two, so it is neither. "1,2,3" and "0.5,1" are lists.
static cel_status refuse_decimal_comma(const Param *param, Span text, cel_error *error) {
    while (text.length) {
        Span word = take_word(&text);
        word.length -= span_ends_with(word, ",");
        Span fraction = word, whole = take_until(&fraction, ',');
        if (fraction.length && is_digit(fraction.start[0]) && !span_has(fraction, ',') &&
            !span_has(word, '.') && !span_has(word, '#') && !span_has(whole, '%') &&
            (whole.length == 0 || !is_letter(whole.start[whole.length - 1])))
            return FAIL(error, CEL_ERROR_STYLE, "%s: '%.*s' has a decimal comma; write %.*s.%.*s%s",
                        param->key, SHOWN(word), SHOWN(whole), SHOWN(fraction),
                        param_types[param->type].is_list ? ", or a space after the comma" : "");
    }
    return CEL_OK;
}

cel_status value_parse(const Param *param, Span text, ParamValue *value, cel_error *error) {
    *value = (ParamValue){0};
    text = span_trim(text);
    TRY(refuse_decimal_comma(param, text, error));
    if (parse_as_type(param, text, value))
        return CEL_OK;
    float number = 0;
    if (param->type == CEL_PARAM_WIDTH && read_number(text, &number))
        return FAIL(error, CEL_ERROR_STYLE,
                    "%s: %.*s needs a unit; write %.*spx, %.*s%% of the height or %.*sworld",
                    param->key, SHOWN(text), SHOWN(text), SHOWN(text), SHOWN(text));
    return FAIL(error, CEL_ERROR_STYLE, "%s takes %s, not '%.*s'", param->key,
                param->choices ? param->choices : param_types[param->type].expected, SHOWN(text));
}
