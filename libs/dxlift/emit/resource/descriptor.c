#include "emit/resource/descriptor.h"

enum {
    CSE_ELEMENTS = CSE_HANDLE | 1 << 8
};

struct image_layout image_layout(unsigned dimension)
{
    static const struct image_layout layouts[] = {
            [DXLIFT_DIMENSION_BUFFER] = {SpvDimBuffer, 1, 1, false},
            [DXLIFT_DIMENSION_1D] = {SpvDim1D, 1, 1, false},
            [DXLIFT_DIMENSION_2D] = {SpvDim2D, 2, 2, false},
            [DXLIFT_DIMENSION_2D_MS] = {SpvDim2D, 2, 2, false},
            [DXLIFT_DIMENSION_3D] = {SpvDim3D, 3, 3, false},
            [DXLIFT_DIMENSION_CUBE] = {SpvDimCube, 3, 2, false},
            [DXLIFT_DIMENSION_1D_ARRAY] = {SpvDim1D, 1, 1, true},
            [DXLIFT_DIMENSION_2D_ARRAY] = {SpvDim2D, 2, 2, true},
            [DXLIFT_DIMENSION_2D_MS_ARRAY] = {SpvDim2D, 2, 2, true},
            [DXLIFT_DIMENSION_CUBE_ARRAY] = {SpvDimCube, 3, 2, true},
            [DXLIFT_DIMENSION_RAW] = {SpvDimBuffer, 1, 1, false},
            [DXLIFT_DIMENSION_STRUCTURED] = {SpvDimBuffer, 1, 1, false},
    };

    return layouts[dimension];
}

SpvImageFormat image_format(const struct emitter *e, const struct bound_resource *bound)
{
    uint32_t flags = bound->info.flags;
    bool needs_format = is_raw_or_structured(bound->dimension) || flags & DXLIFT_RESOURCE_ATOMIC
            || (flags & DXLIFT_RESOURCE_READ
                    && !has_feature(e, DXLIFT_FEATURE_READ_WITHOUT_FORMAT));

    if (!is_storage_image(bound) || !needs_format)
        return SpvImageFormatUnknown;
    if (bound->type == TYPE_F32)
        return SpvImageFormatR32f;
    return bound->type == TYPE_I32 ? SpvImageFormatR32i : SpvImageFormatR32ui;
}

static uint32_t image_type(struct emitter *e, const struct bound_resource *bound)
{
    struct image_layout layout = image_layout(bound->dimension);
    bool is_storage = is_storage_image(bound);

    if (layout.dim == SpvDimBuffer)
        require(e, is_storage ? CAP_IMAGE_BUFFER : CAP_SAMPLED_BUFFER);
    else if (layout.dim == SpvDim1D)
        require(e, is_storage ? CAP_IMAGE_1D : CAP_SAMPLED_1D);
    else if (bound->dimension == DXLIFT_DIMENSION_CUBE_ARRAY)
        require(e, CAP_CUBE_ARRAY);
    return spv_image(&e->spv,
            (struct spv_image){.type = bound->type,
                    .dim = layout.dim,
                    .format = (uint8_t)image_format(e, bound),
                    .arrayed = layout.is_array,
                    .multisampled = is_multisampled(bound->dimension),
                    .storage = is_storage});
}

static unsigned element_width(const struct bound_resource *bound)
{
    return holds_constants(bound->info.resource_class) ? 4 : 1;
}

static uint32_t elements_type(struct emitter *e, const struct bound_resource *bound)
{
    unsigned width = element_width(bound);

    if (!bound->row.width)
        return spv_array(&e->spv, spv_type(&e->spv, bound->type, width),
                bound->vectors + bound->padding, 4 * width);
    if (bound->entry->kind == DXLIFT_BIND_ADDRESS)
        use_feature(e, DXLIFT_FEATURE_SCALAR_LAYOUT);
    return spv_array(&e->spv, row_type(e, bound->row, true), 0, bound->info.size);
}

static bool is_by_address(const struct bound_resource *bound)
{
    return bound->entry->kind == DXLIFT_BIND_ADDRESS
            || bound->entry->kind == DXLIFT_BIND_ADDRESS_TABLE;
}

static void choose_pointee(struct emitter *e, struct bound_resource *bound)
{
    unsigned access = declared_access(e, bound);

    if (is_by_address(bound) || bound->descriptor == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER
            || bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_BUFFER)
        bound->elements = elements_type(e, bound);
    if (is_by_address(bound)) {
        require(e, CAP_ADDRESSES);
        bound->storage = SpvStorageClassPhysicalStorageBuffer;
        bound->pointee = spv_block(&e->spv, bound->elements, 0, SpvDecorationBlock, access);
    } else if (bound->descriptor == DXLIFT_DESCRIPTOR_UNIFORM_BUFFER) {
        bound->storage = SpvStorageClassUniform;
        bound->pointee = spv_block(&e->spv, bound->elements, 0, SpvDecorationBlock, 0);
    } else if (bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_BUFFER) {
        bound->storage = storage_buffer_class(e);
        bound->pointee = storage_block(e, bound->elements, access);
    } else if (bound->descriptor != DXLIFT_DESCRIPTOR_NONE) {
        bound->storage = SpvStorageClassUniformConstant;
        bound->pointee = bound->descriptor == DXLIFT_DESCRIPTOR_SAMPLER ? spv_sampler(&e->spv)
                                                                        : image_type(e, bound);
    }
}

static uint32_t address_table_type(struct emitter *e)
{
    return spv_array(&e->spv, spv_type(&e->spv, TYPE_U32, 2), 0, 8);
}

static uint32_t declare_address_table(struct emitter *e, const struct dxlift_binding *entry)
{
    struct spv *b = &e->spv;

    if (entry->flags & DXLIFT_BINDING_INDIRECT_TABLE)
        return spv_variable(b, SpvStorageClassUniform,
                spv_block(b, spv_type(b, TYPE_U32, 2), 0, SpvDecorationBlock, 0), 0);
    return spv_variable(b, storage_buffer_class(e),
            storage_block(e, address_table_type(e), ACCESS_NO_WRITE), 0);
}

static uint32_t declare_descriptors(struct emitter *e, const struct bound_resource *bound)
{
    struct spv *b = &e->spv;
    uint32_t type = bound->pointee;
    uint32_t variable;

    if (bound->entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        return declare_address_table(e, bound->entry);
    if (bound->array_size == DXLIFT_UNBOUNDED)
        require(e, CAP_RUNTIME_ARRAY);
    if (bound->array_size)
        type = spv_array(b, type, bound->array_size == DXLIFT_UNBOUNDED ? 0 : bound->array_size, 0);
    variable = spv_variable(b, bound->storage, type, 0);
    if (is_storage_image(bound))
        spv_decorate_access(b, variable, declared_access(e, bound));
    /* SPIR-V takes variables to be apart unless they say otherwise (SPIR-V §2.18.2). */
    if (is_aliased(e, bound))
        SPV_DECORATE(b, variable, SpvDecorationAliased);
    return variable;
}

static void settle_access(struct emitter *e, struct bound_resource *bound)
{
    bound->access = (uint8_t)access_of(e, bound);
    if (!(bound->access & ACCESS_NO_WRITE))
        require_stores(e);
    if (image_format(e, bound) != SpvImageFormatUnknown && !is_raw_or_structured(bound->dimension)
            && !(bound->info.flags & DXLIFT_RESOURCE_ATOMIC))
        warn(e, DXLIFT_WARNING_ASSUMED_FORMAT);
}

/* Each run of registers that one entry serves is a binding of its own in the report. */
static void report_pieces(
        struct emitter *e, const struct bound_resource *bound, struct dxlift_used_binding used)
{
    uint32_t variable = bound->variable;

    for (uint32_t first = 0, end; first < bound->info.count; first = end) {
        const struct entry_request *piece = &bound->pieces[first];

        for (end = first + 1; end < bound->info.count && bound->pieces[end].entry == piece->entry;)
            end++;
        if (!piece->entry)
            continue;
        used.first_register = first;
        used.count = end - first;
        used.entry = (uint32_t)(piece->entry - e->options->bindings);
        used.element = piece_element(piece);
        use_binding(e, variable, &used);
        variable = 0;
    }
}

static NO_INLINE void declare_bound(struct emitter *e, struct bound_resource *bound)
{
    const struct dxlift_resource *info = &bound->info;
    const struct dxlift_used_binding used = {.resource_class = info->resource_class,
            .space = info->space,
            .first_register = info->first_register,
            .count = info->count,
            .resource = bound->public_index,
            .entry = e->options->bindings ? (uint32_t)(bound->entry - e->options->bindings)
                                          : DXLIFT_NONE,
            .descriptor_type = bound->descriptor,
            .set = bound->set,
            .binding = bound->binding,
            .element = bound->element,
            .descriptor_count = max_u32(bound->array_size, 1)};

    bound->is_declared = true;
    if (info->resource_class == DXLIFT_CLASS_UAV || info->resource_class == DXLIFT_CLASS_COUNTER)
        settle_access(e, bound);
    else
        bound->access = ACCESS_NO_WRITE | (info->flags & DXLIFT_RESOURCE_READ ? 0 : ACCESS_NO_READ);
    choose_pointee(e, bound);
    if (bound->descriptor != DXLIFT_DESCRIPTOR_NONE) {
        bound->variable = declare_descriptors(e, bound);
        name_variable(e, bound->variable, class_prefix(info->resource_class), info->first_register);
    }
    bound->is_single = bound->variable && !bound->array_size && !is_by_address(bound);
    if (bound->pieces)
        report_pieces(e, bound, used);
    else
        use_binding(e, bound->variable, &used);
}

static void index_descriptors(struct emitter *e, struct descriptor *descriptor, bool is_non_uniform)
{
    static const struct {
        uint8_t dynamic;
        uint8_t non_uniform;
    } indexing[] = {
            [DXLIFT_DESCRIPTOR_SAMPLER] = {CAP_DYNAMIC_SAMPLED_IMAGE,
                    CAP_NON_UNIFORM_SAMPLED_IMAGE},
            [DXLIFT_DESCRIPTOR_SAMPLED_IMAGE] = {CAP_DYNAMIC_SAMPLED_IMAGE,
                    CAP_NON_UNIFORM_SAMPLED_IMAGE},
            [DXLIFT_DESCRIPTOR_STORAGE_IMAGE] = {CAP_DYNAMIC_STORAGE_IMAGE,
                    CAP_NON_UNIFORM_STORAGE_IMAGE},
            [DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER] = {CAP_DYNAMIC_UNIFORM_TEXELS,
                    CAP_NON_UNIFORM_UNIFORM_TEXELS},
            [DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER] = {CAP_DYNAMIC_STORAGE_TEXELS,
                    CAP_NON_UNIFORM_STORAGE_TEXELS},
            [DXLIFT_DESCRIPTOR_UNIFORM_BUFFER] = {CAP_DYNAMIC_UNIFORM_BUFFER,
                    CAP_NON_UNIFORM_UNIFORM_BUFFER},
            [DXLIFT_DESCRIPTOR_STORAGE_BUFFER] = {CAP_DYNAMIC_STORAGE_BUFFER,
                    CAP_NON_UNIFORM_STORAGE_BUFFER},
    };
    unsigned type = descriptor->bound->descriptor;

    descriptor->index = u32_id(e, descriptor->element);
    if (is_literal(descriptor->element))
        return;
    if (is_non_uniform)
        require(e, indexing[type].non_uniform);
    /* Any index but a constant needs this one, even a non-uniform index
     * (VUID-StandaloneSpirv-SampledImageArrayDynamicIndexing-10128). */
    require(e, indexing[type].dynamic);
    if (!is_non_uniform)
        return;
    require(e, CAP_NON_UNIFORM);
    /* A copy, since the index may be shared and an id takes a decoration only once. */
    descriptor->index =
            SPV_OP(&e->spv, SpvOpCopyObject, spv_type(&e->spv, TYPE_U32, 1), descriptor->index);
    descriptor->is_non_uniform = true;
    mark_non_uniform(e, true, descriptor->index);
}

struct descriptor find_descriptor(
        struct emitter *e, struct bound_resource *bound, struct descriptor_index which)
{
    struct descriptor descriptor = {.bound = bound};

    if (!bound->is_declared)
        declare_bound(e, bound);
    descriptor.base = bound->variable;
    if (bound->array_size || bound->entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        descriptor.element = find_element(e, bound, which);
    if (bound->array_size)
        index_descriptors(e, &descriptor,
                (which.is_non_uniform || has_switch(e, DXLIFT_SWITCH_NON_UNIFORM))
                        && !is_literal(which.computed) && bound->registers > 1);
    else if (is_by_address(bound))
        descriptor.base = bound->info.resource_class == DXLIFT_CLASS_COUNTER
                ? 0
                : address_pointer(e, &descriptor, load_address(e, &descriptor));
    return descriptor;
}

static struct value load_table_address(struct emitter *e, const struct descriptor *descriptor)
{
    const struct dxlift_binding *entry = descriptor->bound->entry;
    struct spv *b = &e->spv;
    struct component index = index_multiply(e, descriptor->element, max_u32(entry->size / 8, 1));
    struct value address = make_value(0, TYPE_U32, 2);
    uint32_t type = type_of(e, address);
    uint32_t chain[3] = {descriptor->bound->variable, spv_u32(b, 0)};
    uint32_t table;

    chain[2] = u32_id(e, index_add(e, index, literal(entry->table_offset / 8)));
    if (!(entry->flags & DXLIFT_BINDING_INDIRECT_TABLE))
        return load_value(e, access_chain(e, storage_buffer_class(e), type, chain, 3), TYPE_U32, 2);

    address = load_value(e, access_chain(e, SpvStorageClassUniform, type, chain, 2), TYPE_U32, 2);
    table = spv_block(b, address_table_type(e), 0, SpvDecorationBlock, ACCESS_NO_WRITE);
    chain[0] = SPV_OP(b, SpvOpBitcast, spv_pointer(b, SpvStorageClassPhysicalStorageBuffer, table),
            address.id);
    return load_memory(e, access_chain(e, SpvStorageClassPhysicalStorageBuffer, type, chain, 3),
            address, (struct memory_operands){{SpvMemoryAccessAlignedMask, 8}, 2});
}

struct value load_address(struct emitter *e, const struct descriptor *descriptor)
{
    const struct dxlift_binding *entry = descriptor->bound->entry;
    struct component words[2];

    if (entry->kind == DXLIFT_BIND_ADDRESS_TABLE)
        return load_table_address(e, descriptor);
    words[0] = load_push_word(e, entry->push_offset, literal(0));
    words[1] = load_push_word(e, entry->push_offset, literal(1));
    return compose(e, words, 2, TYPE_U32);
}

uint32_t address_pointer(
        struct emitter *e, const struct descriptor *descriptor, struct value address)
{
    uint32_t type = spv_pointer(&e->spv, descriptor->bound->storage, descriptor->bound->pointee);
    uint64_t key = key_of(type, address.id);
    uint32_t id = cse_find(e, CSE_HANDLE, key);

    return id ? id
              : cse_insert(e, CSE_HANDLE, key, SPV_OP(&e->spv, SpvOpBitcast, type, address.id));
}

uint32_t mark_non_uniform(struct emitter *e, bool is_non_uniform, uint32_t id)
{
    if (is_non_uniform)
        SPV_DECORATE(&e->spv, id, SpvDecorationNonUniform);
    return id;
}

uint32_t descriptor_pointer(struct emitter *e, const struct descriptor *descriptor)
{
    const struct bound_resource *bound = descriptor->bound;

    if (!descriptor->index)
        return descriptor->base;
    return mark_non_uniform(e, descriptor->is_non_uniform,
            access_chain(
                    e, bound->storage, bound->pointee, WORDS(descriptor->base, descriptor->index)));
}

uint32_t load_handle(struct emitter *e, const struct descriptor *descriptor)
{
    uint64_t key = key_of(descriptor->base, descriptor->index);
    uint32_t id = cse_find(e, CSE_HANDLE, key);

    if (id)
        return id;
    id = SPV_OP(&e->spv, SpvOpLoad, descriptor->bound->pointee, descriptor_pointer(e, descriptor));
    return cse_insert(e, CSE_HANDLE, key, mark_non_uniform(e, descriptor->is_non_uniform, id));
}

static NO_INLINE uint32_t point_at_elements(struct emitter *e, const struct descriptor *descriptor)
{
    const struct bound_resource *bound = descriptor->bound;
    uint32_t chain[3] = {descriptor->base, descriptor->index};
    size_t count = descriptor->index ? 2 : 1;

    chain[count++] = spv_u32(&e->spv, 0);
    return mark_non_uniform(e, descriptor->is_non_uniform,
            access_chain(e, bound->storage, bound->elements, chain, count));
}

/* Drivers fetch the descriptor anew for each chain that starts at the variable, and must then find
 * that they are all equal. So the accesses share the chain's first part. */
HOT_INLINE uint32_t elements_pointer(struct emitter *e, const struct descriptor *descriptor)
{
    uint64_t key = key_of(descriptor->base, descriptor->index);
    uint32_t id = cse_find(e, CSE_ELEMENTS, key);

    return id ? id : cse_insert(e, CSE_ELEMENTS, key, point_at_elements(e, descriptor));
}

HOT_INLINE uint32_t element_pointer(
        struct emitter *e, const struct descriptor *descriptor, uint32_t index)
{
    struct bound_resource *bound = descriptor->bound;
    struct spv *b = &e->spv;
    uint32_t elements = elements_pointer(e, descriptor);

    if (UNLIKELY(!bound->element_type))
        bound->element_type =
                spv_pointer(b, bound->storage, spv_type(b, bound->type, element_width(bound)));
    return mark_non_uniform(e, descriptor->is_non_uniform,
            SPV_OP(b, SpvOpAccessChain, bound->element_type, elements, index));
}

struct value load_constants(struct emitter *e, const struct descriptor *descriptor, uint32_t index)
{
    const struct bound_resource *bound = descriptor->bound;
    struct value value = make_value(0, bound->type, 4);
    uint32_t pointer = element_pointer(e, descriptor, index);

    if (bound->storage == SpvStorageClassPhysicalStorageBuffer)
        return load_memory(e, pointer, value, buffer_operands(e, bound, false, 16));
    return value_like(value, SPV_OP(&e->spv, SpvOpLoad, declared_type(e, value), pointer));
}
