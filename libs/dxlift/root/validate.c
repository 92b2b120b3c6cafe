/* Direct3D 12's rules for a root signature. */
#include <stdio.h>

#include "root/root.h"

#define ROOT_FIRST_RESERVED_SPACE 0xfffffff0u
#define ROOT_MIN_LOD_BIAS (-16.0f)
#define ROOT_MAX_LOD_BIAS 15.99f

enum {
    ROOT_MAX_COST = 64, /* In 32-bit words of root arguments. */
    ROOT_MAX_ANISOTROPY = 16,

    ROOT_ADDRESS_WRAP = 1,
    ROOT_ADDRESS_CLAMP = 3,
    ROOT_ADDRESS_BORDER = 4,
    ROOT_ADDRESS_MIRROR_ONCE = 5,
    ROOT_COMPARISON_NEVER = 1,
    ROOT_COMPARISON_ALWAYS = 8,
    ROOT_BORDER_BLACK_UINT = 3,
    ROOT_BORDER_WHITE_UINT = 4,
};

/* D3D12_FILTER is made of these fields. */
enum root_filter {
    ROOT_FILTER_MIP_LINEAR = 0x1,
    ROOT_FILTER_MIN_MAG_LINEAR = 0x14,
    ROOT_FILTER_ANISOTROPIC = 0x40,
    ROOT_FILTER_REDUCTION = 0x180,
    ROOT_FILTER_COMPARISON = 0x80, /* One of the reductions. */
};

/* Names the entry under test, for messages. */
struct root_checker {
    uint32_t version;
    const char *kind;
    uint32_t index;
    uint32_t range; /* Or DXLIFT_NONE. */
    struct diag *diag;
};

static bool root_require(
        const struct root_checker *c, bool holds, const char *otherwise, uint32_t value)
{
    char range[24] = "";

    if (holds)
        return true;
    if (c->range != DXLIFT_NONE)
        (void)snprintf(range, sizeof(range), ", range %u", c->range);
    return diag_fail(c->diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
            value > 9 ? "%s %u%s: %s (%#x)" : "%s %u%s: %s (%u)", c->kind, c->index, range,
            otherwise, value);
}

static bool root_check_visibility(const struct root_checker *c, uint32_t visibility)
{
    return root_require(c, visibility < ROOT_VISIBILITY_COUNT, "unknown visibility", visibility);
}

static bool root_check_space(const struct root_checker *c, uint32_t space)
{
    return root_require(c, space < ROOT_FIRST_RESERVED_SPACE,
            "the register space is reserved for the system", space);
}

static bool root_at_most_one(uint32_t bits)
{
    return !(bits & (bits - 1));
}

static bool root_check_descriptor_flags(
        const struct root_checker *c, uint32_t flags, uint32_t allowed)
{
    bool conflict = !root_at_most_one(flags & ROOT_DATA_FLAGS)
            || !root_at_most_one(flags & ROOT_DESCRIPTORS_FLAGS)
            || (flags & ROOT_DESCRIPTORS_VOLATILE && flags & ROOT_DATA_STATIC);

    return root_require(c, !flags || root_has_descriptor_flags(c->version),
                   "flags need version 1.1", flags)
            && root_require(c, !(flags & ~allowed), "flags that do not apply", flags & ~allowed)
            && root_require(c, !conflict, "flags that contradict each other", flags);
}

static bool root_check_range(const struct root_checker *c, const struct dxlift_root_range *range)
{
    bool is_sampler = range->resource_class == DXLIFT_CLASS_SAMPLER;

    return root_require(c, range->resource_class <= DXLIFT_CLASS_SAMPLER, "unknown type",
                   range->resource_class)
            && root_require(c, range->count != 0, "the count must be at least 1", range->count)
            && root_require(c,
                    range->count == DXLIFT_UNBOUNDED
                            || range->count - 1 <= UINT32_MAX - range->first_register,
                    "the count runs past the last register", range->count)
            && root_check_space(c, range->space)
            && root_check_descriptor_flags(
                    c, range->flags, ROOT_DESCRIPTORS_FLAGS | (is_sampler ? 0 : ROOT_DATA_FLAGS));
}

static bool root_check_table(struct root_checker c, const struct dxlift_root_parameter *table)
{
    const uint64_t full = (uint64_t)UINT32_MAX + 1;
    uint64_t end = 0;

    for (c.range = 0; c.range < table->range_count; c.range++) {
        const struct dxlift_root_range *range = &table->ranges[c.range];
        uint64_t start = range->offset == DXLIFT_ROOT_APPEND ? end : range->offset;
        bool mixed = (range->resource_class == DXLIFT_CLASS_SAMPLER)
                != (table->ranges[0].resource_class == DXLIFT_CLASS_SAMPLER);

        end = range->count == DXLIFT_UNBOUNDED ? full : start + range->count;
        if (!root_check_range(&c, range)
                || !root_require(&c, !mixed, "samplers cannot share a table with another type",
                        range->resource_class)
                || !root_require(&c, start < full,
                        "after an unbounded range, the offset must be explicit", range->offset)
                || !root_require(
                        &c, end <= full, "the count runs past the end of a table", range->count))
            return false;
    }
    return true;
}

static bool root_check_parameter(
        const struct root_checker *c, const struct dxlift_root_parameter *parameter)
{
    if (!root_check_visibility(c, parameter->visibility))
        return false;
    if (parameter->type == DXLIFT_ROOT_TABLE)
        return root_check_table(*c, parameter);
    return root_check_space(c, parameter->space)
            && (parameter->type == DXLIFT_ROOT_CONSTANTS
                    || root_check_descriptor_flags(c, parameter->flags, ROOT_DATA_FLAGS));
}

/* The comparison counts only under a filter that uses it. */
static bool root_check_filter(const struct root_checker *c, const struct dxlift_static_sampler *s)
{
    uint32_t mode = s->filter & ~(uint32_t)(ROOT_FILTER_REDUCTION | ROOT_FILTER_MIP_LINEAR);
    bool anisotropic = mode == (ROOT_FILTER_ANISOTROPIC | ROOT_FILTER_MIN_MAG_LINEAR);
    bool compares = (s->filter & ROOT_FILTER_REDUCTION) == ROOT_FILTER_COMPARISON;

    return root_require(c, anisotropic || !(mode & ~(uint32_t)ROOT_FILTER_MIN_MAG_LINEAR),
                   "unknown filter", s->filter)
            && root_require(c, s->max_anisotropy <= ROOT_MAX_ANISOTROPY,
                    "the anisotropy is over 16", s->max_anisotropy)
            && root_require(c,
                    !compares
                            || (s->comparison >= ROOT_COMPARISON_NEVER
                                    && s->comparison <= ROOT_COMPARISON_ALWAYS),
                    "unknown comparison", s->comparison);
}

static bool root_check_address_mode(const struct root_checker *c, uint32_t mode)
{
    return root_require(c, mode >= ROOT_ADDRESS_WRAP && mode <= ROOT_ADDRESS_MIRROR_ONCE,
            "unknown address mode", mode);
}

static bool root_check_lod(const struct root_checker *c, float lod)
{
    return root_require(c, (float_bits(lod) & 0x7fffffff) <= 0x7f800000,
            "a level-of-detail limit is NaN", float_bits(lod));
}

static bool root_clamps(uint32_t address_mode)
{
    return address_mode == ROOT_ADDRESS_CLAMP || address_mode == ROOT_ADDRESS_BORDER;
}

static bool root_suits_unnormalized(const struct dxlift_static_sampler *s)
{
    uint32_t mode = s->filter & ~(uint32_t)ROOT_FILTER_REDUCTION;

    return (mode == 0 || mode == ROOT_FILTER_MIN_MAG_LINEAR)
            && (s->filter & ROOT_FILTER_REDUCTION) != ROOT_FILTER_COMPARISON && s->min_lod == 0
            && s->max_lod == 0 && root_clamps(s->address_u) && root_clamps(s->address_v);
}

static bool root_check_sampler_flags(
        const struct root_checker *c, const struct dxlift_static_sampler *s)
{
    return root_require(c, !s->flags || root_has_sampler_flags(c->version),
                   "flags need version 1.2", s->flags)
            && root_require(c, s->flags <= (ROOT_SAMPLER_UINT_BORDER | ROOT_SAMPLER_UNNORMALIZED),
                    "unknown flags", s->flags)
            && root_require(c,
                    !(s->flags & ROOT_SAMPLER_UINT_BORDER)
                            || s->border_color >= ROOT_BORDER_BLACK_UINT,
                    "the integer border flag needs an integer colour", s->border_color)
            && root_require(c,
                    !(s->flags & ROOT_SAMPLER_UNNORMALIZED) || root_suits_unnormalized(s),
                    "non-normalised coordinates need a plain filter, level 0 and clamping",
                    s->flags);
}

static bool root_check_sampler(const struct root_checker *c, const struct dxlift_static_sampler *s)
{
    return root_check_visibility(c, s->visibility) && root_check_space(c, s->space)
            && root_check_filter(c, s) && root_check_address_mode(c, s->address_u)
            && root_check_address_mode(c, s->address_v) && root_check_address_mode(c, s->address_w)
            && root_require(c,
                    s->mip_lod_bias >= ROOT_MIN_LOD_BIAS && s->mip_lod_bias <= ROOT_MAX_LOD_BIAS,
                    "the level-of-detail bias is not between -16 and 15.99",
                    float_bits(s->mip_lod_bias))
            && root_check_lod(c, s->min_lod) && root_check_lod(c, s->max_lod)
            && root_require(c, s->border_color <= ROOT_BORDER_WHITE_UINT, "unknown border colour",
                    s->border_color)
            && root_check_sampler_flags(c, s);
}

static bool root_check_flags(uint32_t flags, struct diag *diag)
{
    if (flags & ~(uint32_t)ROOT_FLAGS_KNOWN)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                "unknown root signature flags (%#x)", flags & ~(uint32_t)ROOT_FLAGS_KNOWN);
    if (flags & ROOT_FLAG_LOCAL && flags != ROOT_FLAG_LOCAL)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                "a local root signature takes no other flags (%#x)", flags);
    return true;
}

static bool root_check_cost(const struct dxlift_root_signature *signature, struct diag *diag)
{
    uint64_t cost = 0;

    /* Its arguments lie in a shader table, where there is no limit. */
    if (signature->flags & ROOT_FLAG_LOCAL)
        return true;
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        const struct dxlift_root_parameter *parameter = &signature->parameters[i];

        if (parameter->type == DXLIFT_ROOT_CONSTANTS)
            cost += parameter->value_count;
        else
            cost += parameter->type == DXLIFT_ROOT_TABLE ? 1 : 2;
    }
    return cost <= ROOT_MAX_COST
            || diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                    "the root arguments take %.0f words; the limit is %d", (double)cost,
                    ROOT_MAX_COST);
}

bool root_check_description(const struct dxlift_root_signature *signature, struct arena *arena)
{
    struct root_checker c = {.range = DXLIFT_NONE, .diag = arena->diag};

    if (!root_check_structure(signature, c.diag) || !root_check_flags(signature->flags, c.diag))
        return false;
    c.version = signature->version;
    c.kind = "parameter";
    for (c.index = 0; c.index < signature->parameter_count; c.index++) {
        if (!root_check_parameter(&c, &signature->parameters[c.index]))
            return false;
    }
    c.kind = "static sampler";
    for (c.index = 0; c.index < signature->sampler_count; c.index++) {
        if (!root_check_sampler(&c, &signature->samplers[c.index]))
            return false;
    }
    return root_check_overlaps(signature, arena);
}

bool root_validate(const struct dxlift_root_signature *signature, struct arena *arena)
{
    return root_check_description(signature, arena) && root_check_cost(signature, arena->diag);
}

enum dxlift_result dxlift_root_signature_validate(const struct dxlift_root_signature *signature,
        const struct dxlift_options *options, struct dxlift_error *error)
{
    struct root_call call;

    if (root_call_start(&call, options, signature, error))
        root_validate(signature, &call.arena);
    return root_call_finish(&call, error);
}
