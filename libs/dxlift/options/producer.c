#include "options/producer.h"

#include <spirv/unified1/spirv.h>

#include "options/refuse.h"
#include "scan/stage_io.h"

enum {
    MAX_LOCATIONS = MAX_PATCH_LOCATION + IO_REGISTERS
};

static bool can_precede(uint32_t producer, uint32_t consumer)
{
    static const uint8_t consumers[] = {[DXLIFT_STAGE_VERTEX] = STAGES_HS | STAGES_GS | STAGES_PS,
            [DXLIFT_STAGE_GEOMETRY] = STAGES_PS,
            [DXLIFT_STAGE_HULL] = STAGES_DS,
            [DXLIFT_STAGE_DOMAIN] = STAGES_GS | STAGES_PS};

    return producer < ARRAY_SIZE(consumers) && consumers[producer] >> consumer & 1;
}

static bool is_sound_builtin(const struct dxlift_varying *output, uint32_t stage)
{
    bool is_patch = output->flags & DXLIFT_VARYING_PATCH;
    unsigned end = output->first_component + output->component_count;

    if (output->builtin == SpvBuiltInTessLevelOuter || output->builtin == SpvBuiltInTessLevelInner)
        return is_patch && end <= (output->builtin == SpvBuiltInTessLevelOuter ? 4u : 2u);
    if (output->builtin == SpvBuiltInClipDistance || output->builtin == SpvBuiltInCullDistance)
        return stage != DXLIFT_STAGE_HULL && end <= MAX_DISTANCES
                && output->component_count == mask_count(output->register_mask);
    return output->builtin != DXLIFT_NONE && stage != DXLIFT_STAGE_HULL;
}

static bool is_sound_output(const struct dxlift_varying *output, uint32_t stage)
{
    unsigned mask = output->register_mask;

    if (!output->component_count || output->vertex_count > MAX_PATCH_POINTS
            || (output->flags & DXLIFT_VARYING_PATCH && stage != DXLIFT_STAGE_HULL))
        return false;
    if (output->reg == DXLIFT_NONE)
        return output->location == DXLIFT_NONE;
    if (output->reg >= IO_REGISTERS || !mask || mask > 15 || mask != mask_span(mask))
        return false;
    if (output->location == DXLIFT_NONE)
        return is_sound_builtin(output, stage);
    return output->builtin == DXLIFT_NONE && output->location < MAX_LOCATIONS
            && output->component_count == mask_count(mask)
            && output->first_component + output->component_count <= 4;
}

bool check_producer(const struct dxlift_stage_io *producer, uint32_t consumer, struct diag *diag)
{
    static const char names[][9] = {"pixel", "vertex", "geometry", "hull", "domain", "compute"};
    uint8_t taken[MAX_LOCATIONS] = {0};

    if (producer->stage >= ARRAY_SIZE(names) || consumer >= ARRAY_SIZE(names))
        return REFUSE("a report of inputs and outputs names an unknown stage");
    if (!can_precede(producer->stage, consumer))
        return REFUSE("a %s shader cannot come directly before a %s shader", names[producer->stage],
                names[consumer]);
    if ((producer->output_count && !producer->outputs)
            || producer->output_count > MAX_REPORTED_VARYINGS)
        return REFUSE("the stage before has a count of %u outputs that cannot be right",
                producer->output_count);
    for (uint32_t i = 0; i < producer->output_count; i++) {
        const struct dxlift_varying *output = &producer->outputs[i];
        unsigned mask;

        if (!reaches_next_stage(producer, i))
            continue;
        if (!is_sound_output(output, producer->stage))
            return REFUSE("output %u of the stage before has a member out of range", i);
        if (output->location == DXLIFT_NONE)
            continue;
        mask = mask_of(output->component_count) << output->first_component;
        if (taken[output->location] & mask)
            return REFUSE("output %u of the stage before overlaps another in location %u", i,
                    output->location);
        taken[output->location] |= (uint8_t)mask;
    }
    return true;
}

bool check_attributes(const struct dxlift_options *options, struct diag *diag)
{
    uint32_t taken = 0;

    if ((options->attribute_count && !options->attributes)
            || options->attribute_count > MAX_REPORTED_VARYINGS)
        return REFUSE(
                "`attributes` has a count of %u that cannot be right", options->attribute_count);
    for (uint32_t i = 0; i < options->attribute_count; i++) {
        const struct dxlift_vertex_attribute *attribute = &options->attributes[i];
        uint32_t bit = attribute->location < IO_REGISTERS ? 1u << attribute->location : 0;

        if (!attribute->component_type || attribute->component_type > DXLIFT_COMPONENT_FLOAT
                || attribute->reserved[0] || attribute->reserved[1])
            return REFUSE("attribute %u has an unknown type or sets a reserved member", i);
        if (taken & bit)
            return REFUSE("two attributes are at location %u", attribute->location);
        taken |= bit;
    }
    return true;
}
