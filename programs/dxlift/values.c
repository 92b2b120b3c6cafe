#include "values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "terms.h"

bool is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && !strncmp(text, word, length);
}

uint64_t bit_named(const char *text, size_t length, const char *(*name_of)(uint64_t bit))
{
    uint64_t bit = 1;

    while (bit && !(name_of(bit) && is_word(text, length, name_of(bit))))
        bit <<= 1;
    return bit;
}

/* Not strtoul(), which takes signs and spaces, and wraps "-1" around. */
bool read_decimal(const char *text, size_t length, uint32_t *number)
{
    uint64_t value = 0;

    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        value = value * 10 + (uint64_t)(text[i] - '0');
        if (value > UINT32_MAX)
            return false;
    }
    *number = (uint32_t)value;
    return length > 0;
}

bool read_name(const char *text, size_t length, struct name_table table, uint32_t *value)
{
    for (*value = 0; *value < table.count; ++*value) {
        if (table.names[*value] && is_word(text, length, table.names[*value]))
            return true;
    }
    return false;
}

/* Returns how many of the at most `room` numbers there were, or 0 for a mistake. */
static size_t read_numbers(const char *text, char separator, uint32_t *numbers, size_t room)
{
    const char separators[] = {separator, 0};
    size_t count = 0;

    do {
        size_t length = strcspn(text, separators);

        if (count == room || !read_decimal(text, length, &numbers[count++]))
            return 0;
        text += length;
    } while (*text++);
    return count;
}

/* The union of a comma-separated list's items, or 0 if `bits_of` gives 0 for one of them. */
static uint64_t read_list(const char *text, uint64_t (*bits_of)(const char *item, size_t length))
{
    uint64_t all = 0;

    do {
        size_t length = strcspn(text, ",");
        uint64_t bits = bits_of(text, length);

        if (!bits)
            return 0;
        all |= bits;
        text += length;
    } while (*text++);
    return all;
}

const char *parse_flag(const char *text, void *flag)
{
    (void)text;
    *(bool *)flag = true;
    return NULL;
}

const char *parse_string(const char *text, void *string)
{
    const char **member = string;

    if (*member)
        return "this option only once";
    *member = text;
    return *text ? NULL : "a name";
}

const char *parse_number(const char *text, void *number)
{
    return read_decimal(text, strlen(text), number) ? NULL : "a whole number";
}

const char *parse_count(const char *text, void *count)
{
    return parse_number(text, count) || !*(uint32_t *)count ? "a whole number from 1" : NULL;
}

const char *parse_positive_float(const char *text, void *number)
{
    char *end;
    float value = strtof(text, &end);

    *(float *)number = value;
    return !*end && value > 0 && value <= FLT_MAX ? NULL : "a number above 0";
}

const char *parse_target(const char *text, void *target)
{
    static const char *const names[] = {
            "vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4"};

    for (uint32_t i = 0; i < sizeof(names) / sizeof(*names); i++) {
        if (!strcmp(text, names[i])) {
            *(uint32_t *)target = DXLIFT_TARGET_VULKAN_1_0 + i;
            return NULL;
        }
    }
    return "one of vulkan1.0 to vulkan1.4";
}

static uint64_t feature_bits(const char *item, size_t length)
{
    return is_word(item, length, "all") ? UINT64_MAX : bit_named(item, length, dxlift_feature_name);
}

static const char expected_feature[] = "a feature that --help lists, or all";

const char *parse_without(const char *text, void *options)
{
    uint64_t features = read_list(text, feature_bits);
    struct dxlift_options *o = options;

    o->missing_features |= features & ~DXLIFT_GRANTABLE_FEATURES;
    o->granted_features &= ~features;
    o->denied_features |= features & DXLIFT_GRANTABLE_FEATURES;
    return features ? NULL : expected_feature;
}

const char *parse_with(const char *text, void *options)
{
    uint64_t features = read_list(text, feature_bits);
    struct dxlift_options *o = options;

    /* To take back a --without must not bring in features that few devices have. */
    if (features != UINT64_MAX || !o->missing_features)
        o->granted_features |= features & DXLIFT_GRANTABLE_FEATURES;
    o->missing_features &= ~features;
    o->denied_features &= ~features;
    return features ? NULL : expected_feature;
}

static uint64_t layout_bits(const char *item, size_t length)
{
    if (is_word(item, length, "heaps"))
        return DXLIFT_ROOT_LAYOUT_HEAPS;
    return is_word(item, length, "addresses") ? DXLIFT_ROOT_LAYOUT_ADDRESSES : 0;
}

const char *parse_layout(const char *text, void *flags)
{
    uint32_t bits = (uint32_t)read_list(text, layout_bits);

    *(uint32_t *)flags |= bits;
    return bits ? NULL : "heaps, addresses or heaps,addresses";
}

/* The forms with a colon. `fallback` is what a specialisation constant defaults to. */
static bool read_parameter(const char *text, uint32_t fallback, struct dxlift_parameter *p)
{
    size_t length = strcspn(text, ":");
    uint32_t n[3] = {0, fallback};
    size_t count = text[length] ? read_numbers(text + length + 1, ':', n, ARRAY_SIZE(n)) : 0;

    if (is_word(text, length, "spec") && (count == 1 || count == 2))
        *p = (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_SPECIALIZATION, .id = n[0], .value = n[1]};
    else if (is_word(text, length, "push") && count == 1)
        *p = (struct dxlift_parameter){.source = DXLIFT_PARAMETER_PUSH_DATA, .offset = n[0]};
    else if (is_word(text, length, "buffer") && count == 3)
        *p = (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_UNIFORM_BUFFER, .buffer = {n[0], n[1]}, .offset = n[2]};
    else if (is_word(text, length, "length") && count == 3)
        *p = (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_BUFFER_LENGTH, .buffer = {n[0], n[1]}, .value = n[2]};
    else
        return false;
    return true;
}

#define OR_SOURCE ", spec:ID, push:OFFSET or another source that dxlift(1) lists"

const char *parse_parameter(const char *text, void *parameter)
{
    struct dxlift_parameter *p = parameter;

    *p = (struct dxlift_parameter){.source = DXLIFT_PARAMETER_LITERAL};
    return !parse_count(text, &p->value) || read_parameter(text, 1, p)
            ? NULL
            : "a whole number from 1" OR_SOURCE;
}

const char *parse_word_parameter(const char *text, void *parameter)
{
    struct dxlift_parameter *p = parameter;

    *p = (struct dxlift_parameter){.source = DXLIFT_PARAMETER_LITERAL};
    return !parse_number(text, &p->value) || read_parameter(text, 0, p)
            ? NULL
            : "a whole number" OR_SOURCE;
}

const char *parse_tess_factor(const char *text, void *settings)
{
    struct settings *s = settings;

    return read_parameter(text, 0, &s->parameters[DXLIFT_INDEX_MAX_TESS_FACTOR])
                    || !parse_positive_float(text, &s->options.max_tess_factor)
            ? NULL
            : "a number above 0" OR_SOURCE;
}

const char *parse_slot(const char *text, void *slot)
{
    uint32_t numbers[2];

    if (read_numbers(text, ':', numbers, 2) != 2)
        return "SET:BINDING";
    *(struct dxlift_descriptor_slot *)slot =
            (struct dxlift_descriptor_slot){numbers[0], numbers[1]};
    return NULL;
}

const char *parse_push_buffer(const char *text, void *options)
{
    struct dxlift_options *o = options;

    o->use_push_buffer = 1;
    return parse_slot(text, &o->push_buffer);
}

const char *parse_primitive(const char *text, void *primitive)
{
    uint32_t *value = primitive;

    if (!strncmp(text, "patch:", 6) && !parse_count(text + 6, value) && *value <= 32) {
        *value += DXLIFT_PRIMITIVE_PATCH_1 - 1;
        return NULL;
    }
    return read_name(text, strlen(text), primitive_names, value) && *value
            ? NULL
            : "point, line, triangle, line-adjacency, triangle-adjacency or patch:N";
}

const char *parse_strides(const char *text, void *strides)
{
    return read_numbers(text, ',', strides, 4) ? NULL : "one to four numbers, such as 16,32";
}

const char *parse_stream(const char *text, void *stream)
{
    *(uint32_t *)stream = DXLIFT_NONE;
    return !strcmp(text, "none") || (!parse_number(text, stream) && *(uint32_t *)stream < 4)
            ? NULL
            : "0 to 3, or none";
}

const char *parse_swizzle(const char *text, void *swizzles)
{
    static const char components[] = "xyzw";
    uint8_t(*targets)[4] = swizzles;

    if (strlen(text) != 6 || text[0] < '0' || text[0] > '7' || text[1] != '='
            || strspn(text + 2, components) != 4)
        return "a render target from 0 to 7 and four components, such as 0=wxyz";
    for (size_t i = 0; i < 4; i++)
        targets[text[0] - '0'][i] =
                (uint8_t)(DXLIFT_SWIZZLE_X + (strchr(components, text[2 + i]) - components));
    return NULL;
}

static uint64_t register_bit(const char *item, size_t length)
{
    uint32_t number;

    return read_decimal(item, length, &number) && number < 32 ? UINT64_C(1) << number : 0;
}

const char *parse_registers(const char *text, void *mask)
{
    uint32_t bits = (uint32_t)read_list(text, register_bit);

    *(uint32_t *)mask |= bits;
    return bits ? NULL : "register numbers from 0 to 31, such as 1,3";
}
