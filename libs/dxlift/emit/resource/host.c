#include "emit/resource/host.h"

SpvStorageClass storage_buffer_class(const struct emitter *e)
{
    return e->spv.version >= SPV_VERSION_1_3 ? SpvStorageClassStorageBuffer
                                             : SpvStorageClassUniform;
}

uint32_t storage_block(struct emitter *e, uint32_t member, unsigned access)
{
    return spv_block(&e->spv, member, 0,
            e->spv.version >= SPV_VERSION_1_3 ? SpvDecorationBlock : SpvDecorationBufferBlock,
            access);
}

void use_binding(struct emitter *e, uint32_t variable, const struct dxlift_used_binding *binding)
{
    e->resource.used_bindings[e->resource.used_binding_count++] = *binding;
    if (!variable)
        return;
    SPV_DECORATE(&e->spv, variable, SpvDecorationDescriptorSet, binding->set);
    SPV_DECORATE(&e->spv, variable, SpvDecorationBinding, binding->binding);
}

static uint32_t declare_host_buffer(struct emitter *e, struct dxlift_descriptor_slot slot,
        enum dxlift_descriptor_type type, uint32_t block, const char *name)
{
    uint32_t variable = spv_variable(&e->spv,
            type == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER ? SpvStorageClassUniform
                                                     : storage_buffer_class(e),
            block, 0);

    use_binding(e, variable,
            &(struct dxlift_used_binding){.resource_class = DXLIFT_NONE,
                    .resource = DXLIFT_NONE,
                    .entry = DXLIFT_NONE,
                    .descriptor_type = type,
                    .set = slot.set,
                    .binding = slot.binding,
                    .descriptor_count = 1});
    e->resource.host_buffer_count++;
    name_variable(e, variable, name, DXLIFT_NONE);
    return variable;
}

void claim_push_data(struct emitter *e, uint32_t offset, uint32_t size)
{
    ASSERT(!e->resource.push_variable);
    if (!size)
        return;
    e->resource.push_first =
            e->resource.push_end ? min_u32(e->resource.push_first, offset) : offset;
    e->resource.push_end = max_u32(e->resource.push_end, offset + size);
}

const struct dxlift_parameter *parameter_of(const struct emitter *e, enum host_parameter which)
{
    static const struct dxlift_parameter absent;
    const struct dxlift_options *options = e->options;
    uint32_t index = (uint32_t)which - PARAMETER_HEAP_LIMIT;

    if (which >= PARAMETER_HEAP_LIMIT)
        return index < options->parameter_count ? &options->parameters[index] : &absent;
    if (which == PARAMETER_SAMPLE_COUNT)
        return &options->sample_count;
    return which == PARAMETER_LAYER_COUNT ? &options->layer_count : &options->viewport_count;
}

bool has_parameter(const struct emitter *e, enum host_parameter which)
{
    return parameter_of(e, which)->source != DXLIFT_PARAMETER_DEFAULT;
}

void claim_parameter(struct emitter *e, enum host_parameter which)
{
    const struct dxlift_parameter *parameter = parameter_of(e, which);

    if (parameter->source == DXLIFT_PARAMETER_PUSH_DATA)
        claim_push_data(e, parameter->offset, 4);
}

void claim_parameters(struct emitter *e)
{
    uint32_t flags = e->shader->info.flags;
    bool has_views = (STAGES_VS | STAGES_DS | STAGES_GS) >> e->stage & 1
            && has_parameter(e, PARAMETER_VIEW_VIEWPORTS);

    if (flags & DXLIFT_SHADER_READS_SAMPLE_COUNT)
        claim_parameter(e, PARAMETER_SAMPLE_COUNT);
    if (flags & DXLIFT_SHADER_WRITES_LAYER)
        claim_parameter(e, PARAMETER_LAYER_COUNT);
    if (flags & DXLIFT_SHADER_WRITES_VIEWPORT || has_views)
        claim_parameter(e, PARAMETER_VIEWPORT_COUNT);
    if (e->stage == DXLIFT_STAGE_HULL)
        claim_parameter(e, PARAMETER_MAX_TESS_FACTOR);
    if (has_views) {
        claim_parameter(e, PARAMETER_VIEW_IDS);
        claim_parameter(e, PARAMETER_VIEW_VIEWPORTS);
    }
}

/* Arrays in a uniform buffer have a stride of 16, so there the words are held as vectors. */
static void declare_push_data(struct emitter *e)
{
    struct spv *b = &e->spv;
    uint32_t member;

    if (e->options->use_push_buffer) {
        e->resource.push_first = 0;
        e->resource.push_end = (e->resource.push_end + 15) & ~15u;
        member = spv_array(b, spv_type(b, TYPE_U32, 4), e->resource.push_end / 16, 16);
        e->resource.push_variable =
                declare_host_buffer(e, e->options->push_buffer, DXLIFT_DESCRIPTOR_UNIFORM_BUFFER,
                        spv_block(b, member, 0, SpvDecorationBlock, 0), "push");
    } else {
        member = spv_array(b, spv_type(b, TYPE_U32, 1),
                (e->resource.push_end - e->resource.push_first) / 4, 4);
        e->resource.push_variable = spv_variable(b, SpvStorageClassPushConstant,
                spv_block(b, member, e->resource.push_first, SpvDecorationBlock, 0), 0);
        name_variable(e, e->resource.push_variable, "push", DXLIFT_NONE);
    }
}

static struct component load_word(
        struct emitter *e, SpvStorageClass storage, const uint32_t *chain, size_t count)
{
    uint32_t pointer = access_chain(e, storage, spv_type(&e->spv, TYPE_U32, 1), chain, count);

    return component_of(load_value(e, pointer, TYPE_U32, 1), 0);
}

struct component load_push_word(struct emitter *e, uint32_t offset, struct component index)
{
    bool in_buffer = e->options->use_push_buffer != 0;
    SpvStorageClass storage = in_buffer ? SpvStorageClassUniform : SpvStorageClassPushConstant;
    uint32_t chain[4] = {0};
    uint32_t id;

    ASSERT(offset >= e->resource.push_first && offset < e->resource.push_end);
    if (!e->resource.push_variable)
        declare_push_data(e);
    index = index_add(e, index, literal((offset - e->resource.push_first) / 4));
    chain[0] = e->resource.push_variable;
    chain[1] = spv_u32(&e->spv, 0);
    chain[2] = u32_id(e, in_buffer ? index_shift_right(e, index, 2) : index);
    if (in_buffer)
        chain[3] = u32_id(e, index_and(e, index, 3));

    id = cse_find(e, CSE_PUSH_WORD, key_of(chain[2], chain[3]));
    if (!id)
        id = cse_insert(e, CSE_PUSH_WORD, key_of(chain[2], chain[3]),
                load_word(e, storage, chain, 3 + (size_t)in_buffer).id);
    return component_of(make_value(id, TYPE_U32, 1), 0);
}

static uint32_t specialization(struct emitter *e, const struct dxlift_parameter *parameter)
{
    uint32_t i = 0;

    while (i < e->resource.specialization_count
            && e->resource.specialization_ids[i] != parameter->id)
        i++;
    if (i == e->resource.specialization_count) {
        e->resource.specialization_ids[e->resource.specialization_count++] = parameter->id;
        e->resource.specializations[i] = spv_define(&e->spv, SECTION_GLOBALS, SpvOpSpecConstant,
                spv_type(&e->spv, TYPE_U32, 1), WORDS(parameter->value));
        SPV_DECORATE(&e->spv, e->resource.specializations[i], SpvDecorationSpecId, parameter->id);
    }
    return e->resource.specializations[i];
}

static struct component load_buffer_length(struct emitter *e, enum host_parameter which)
{
    const struct dxlift_parameter *parameter = parameter_of(e, which);
    struct spv *b = &e->spv;
    uint32_t word = spv_type(b, TYPE_U32, 1);
    uint32_t *variable = &e->resource.parameters[which];

    if (!*variable)
        *variable = declare_host_buffer(e, parameter->buffer, DXLIFT_DESCRIPTOR_STORAGE_BUFFER,
                storage_block(e, spv_array(b, word, 0, parameter->value), ACCESS_NO_WRITE),
                "parameter");
    return component_of(
            make_value(SPV_OP(b, SpvOpArrayLength, word, *variable, 0), TYPE_U32, 1), 0);
}

struct component load_parameter(struct emitter *e, enum host_parameter which)
{
    const struct dxlift_parameter *parameter = parameter_of(e, which);

    e->resource.loaded_parameters |= 1u << which;
    switch (parameter->source) {
    case DXLIFT_PARAMETER_LITERAL:
        return literal(parameter->value);
    case DXLIFT_PARAMETER_SPECIALIZATION:
        return component_of(make_value(specialization(e, parameter), TYPE_U32, 1), 0);
    case DXLIFT_PARAMETER_PUSH_DATA:
        return load_push_word(e, parameter->offset, literal(0));
    case DXLIFT_PARAMETER_UNIFORM_BUFFER:
        if (!e->resource.parameters[which]) {
            uint32_t block = spv_block(&e->spv, spv_type(&e->spv, TYPE_U32, 1), parameter->offset,
                    SpvDecorationBlock, 0);

            e->resource.parameters[which] = declare_host_buffer(
                    e, parameter->buffer, DXLIFT_DESCRIPTOR_UNIFORM_BUFFER, block, "parameter");
        }
        return load_word(e, SpvStorageClassUniform,
                WORDS(e->resource.parameters[which], spv_u32(&e->spv, 0)));
    case DXLIFT_PARAMETER_BUFFER_LENGTH:
        return load_buffer_length(e, which);
    default:
        return literal(1);
    }
}

struct component load_view_word(struct emitter *e, struct component element, unsigned word)
{
    struct spv *b = &e->spv;
    uint32_t index = u32_id(e, element);
    uint32_t id;

    if (!e->resource.offset_variable) {
        uint32_t views = spv_array(b, spv_type(b, TYPE_U32, 4), 0, 16);

        e->resource.offset_variable =
                declare_host_buffer(e, e->options->offset_buffer, DXLIFT_DESCRIPTOR_STORAGE_BUFFER,
                        storage_block(e, views, ACCESS_NO_WRITE), "offsets");
    }
    id = cse_find(e, CSE_OFFSETS, index);
    if (!id) {
        uint32_t member = spv_u32(b, 0);
        uint32_t pointer = access_chain(e, storage_buffer_class(e), spv_type(b, TYPE_U32, 4),
                WORDS(e->resource.offset_variable, member, index));

        id = cse_insert(e, CSE_OFFSETS, index, load_value(e, pointer, TYPE_U32, 4).id);
    }
    return component_of(make_value(id, TYPE_U32, 4), word);
}

size_t host_report_size(const struct emitter *e)
{
    return e->resource.used_binding_count * sizeof(*e->resource.used_bindings)
            + 4 * (size_t)e->resource.specialization_count;
}

void write_host_report(const struct emitter *e, struct dxlift_module *module, uint8_t *block)
{
    size_t bindings_size = e->resource.used_binding_count * sizeof(*e->resource.used_bindings);

    module->bindings = memcpy(block, e->resource.used_bindings, bindings_size);
    module->binding_count = e->resource.used_binding_count;
    module->specialization_ids = memcpy(block + bindings_size, e->resource.specialization_ids,
            4 * (size_t)e->resource.specialization_count);
    module->specialization_id_count = e->resource.specialization_count;
    if (e->resource.push_variable) {
        module->push_offset = e->resource.push_first;
        module->push_size = e->resource.push_end - e->resource.push_first;
    }
}
