#include "values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "dxlift.h"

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
static bool read_decimal(const char *text, size_t length, uint32_t *number)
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
    /* "all" asks for the plainest module, and does not refuse every shader that has a UAV. */
    if (features != UINT64_MAX)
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

const char *parse_parameter(const char *text, void *parameter)
{
    struct dxlift_parameter *p = parameter;
    size_t length = strcspn(text, ":");
    bool ok = false;

    *p = (struct dxlift_parameter){.value = 1};
    if (!text[length]) {
        p->source = DXLIFT_PARAMETER_LITERAL;
        ok = !parse_count(text, &p->value);
    } else if (is_word(text, length, "spec")) {
        p->source = DXLIFT_PARAMETER_SPECIALIZATION;
        ok = !parse_number(text + length + 1, &p->id);
    } else if (is_word(text, length, "push")) {
        p->source = DXLIFT_PARAMETER_PUSH_DATA;
        ok = !parse_number(text + length + 1, &p->offset);
    }
    return ok ? NULL : "a whole number from 1, spec:ID or push:OFFSET";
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
