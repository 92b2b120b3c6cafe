#include "parameters.h"

#include <math.h>
#include <string.h>

enum {
    PIXEL_STAGE = 1 << DXLIFT_STAGE_PIXEL,
    POSITION_STAGES =
            1 << DXLIFT_STAGE_VERTEX | 1 << DXLIFT_STAGE_DOMAIN | 1 << DXLIFT_STAGE_GEOMETRY
};

struct reader {
    struct parameters *parameters;
    uint32_t free_id; /* The first specialisation id after all that the client uses. */
    bool has_point_size;
    bool has_variable_limit;
    float min_point_size;
    float max_point_size;
};

static struct dxlift_parameter native_parameter(const struct abi_parameter *parameter)
{
    const uint32_t *words = parameter->words;

    switch (parameter->kind) {
    case ABI_KIND_LITERAL:
        return (struct dxlift_parameter){.source = DXLIFT_PARAMETER_LITERAL, .value = words[0]};
    case ABI_KIND_SPECIALIZATION:
        return (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_SPECIALIZATION, .value = 1, .id = words[0]};
    case ABI_KIND_BUFFER:
        return (struct dxlift_parameter){.source = DXLIFT_PARAMETER_UNIFORM_BUFFER,
                .buffer = {words[0], words[1]},
                .offset = words[2]};
    default:
        return (struct dxlift_parameter){.source = DXLIFT_PARAMETER_DEFAULT};
    }
}

/* Returns whether the parameter is a literal. */
static bool read_float(const struct abi_parameter *parameter, float *value)
{
    if (parameter->kind != ABI_KIND_LITERAL)
        return false;
    memcpy(value, parameter->words, sizeof(*value));
    return true;
}

static void expect_neutral(
        struct reader *r, const struct abi_parameter *parameter, uint32_t neutral, uint32_t stages)
{
    if (parameter->kind != ABI_KIND_LITERAL || parameter->words[0] != neutral)
        r->parameters->fixed_function_stages |= stages;
}

static void read_parameter(struct reader *r, const struct abi_parameter *parameter)
{
    if (parameter->kind == ABI_KIND_SPECIALIZATION) {
        uint32_t end = parameter->words[0] + (parameter->type == ABI_TYPE_VEC4 ? 4 : 1);

        if (end > r->free_id)
            r->free_id = end;
    }

    switch (parameter->name) {
    case ABI_PARAMETER_SAMPLE_COUNT:
        r->parameters->sample_count = native_parameter(parameter);
        break;
    case ABI_PARAMETER_POINT_SIZE:
        r->has_point_size = true;
        if (!read_float(parameter, &r->parameters->point_size))
            r->parameters->fixed_function_stages |= POSITION_STAGES;
        break;
    case ABI_PARAMETER_POINT_SIZE_MIN:
        r->has_variable_limit |= !read_float(parameter, &r->min_point_size);
        break;
    case ABI_PARAMETER_POINT_SIZE_MAX:
        r->has_variable_limit |= !read_float(parameter, &r->max_point_size);
        break;
    case ABI_PARAMETER_ALPHA_TEST:
        expect_neutral(r, parameter, ABI_COMPARE_ALWAYS, PIXEL_STAGE);
        break;
    case ABI_PARAMETER_POINT_SPRITE:
    case ABI_PARAMETER_FOG_MODE:
        expect_neutral(r, parameter, 0, PIXEL_STAGE);
        break;
    case ABI_PARAMETER_CLIP_PLANE_MASK:
    case ABI_PARAMETER_FOG_SOURCE:
        expect_neutral(r, parameter, 0, POSITION_STAGES);
        break;
    default: /* The others only qualify those above, or apply to shader models 1 to 3. */
        break;
    }
}

/* dxlift writes a fixed, positive size. */
static void clamp_point_size(struct reader *r)
{
    float size = r->parameters->point_size;

    if (size < r->min_point_size)
        size = r->min_point_size;
    if (size > r->max_point_size)
        size = r->max_point_size;
    if (size > 0 && isfinite(size) && !r->has_variable_limit)
        r->parameters->point_size = size;
    else {
        r->parameters->point_size = 1;
        r->parameters->fixed_function_stages |= POSITION_STAGES;
    }
}

void read_parameters(struct call *call)
{
    struct parameters *parameters = &call->parameters;
    struct reader r = {.parameters = parameters, .max_point_size = INFINITY};

    *parameters = (struct parameters){.point_size = 1};
    if (call->parameter_list) {
        for (uint32_t i = 0; i < call->parameter_list->count; i++)
            read_parameter(&r, &call->parameter_list->items[i]);
    } else {
        for (uint32_t i = 0; i < call->target->parameter_count; i++) {
            const struct abi_short_parameter *item = &call->target->parameters[i];

            read_parameter(
                    &r, &(struct abi_parameter){item->name, item->kind, item->type, {item->word}});
        }
    }

    if (r.has_point_size)
        clamp_point_size(&r);
    if (parameters->sample_count.source == DXLIFT_PARAMETER_DEFAULT)
        parameters->sample_count = (struct dxlift_parameter){
                .source = DXLIFT_PARAMETER_SPECIALIZATION, .value = 1, .id = r.free_id};
}
