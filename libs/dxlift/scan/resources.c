/* The tables of resources and of shared memory. */
#include "scan/scanner.h"

enum {
    UAV_COHERENT = 1 << 16,
    UAV_RASTERIZER_ORDERED = 1 << 17,
    SAMPLER_MODE_COMPARISON = 1,
    RETURN_TYPE_CONTINUED = 8, /* The upper half of a double. */
    MAX_STRIDE = 1 << 24,
    MAX_SHARED_SIZE = 1 << 20,
};

static const struct {
    uint8_t operand_type;
    uint8_t instance_registers; /* How many a class instance can select from. */
    char prefix[3];
} resource_classes[] = {
        [DXLIFT_CLASS_SRV] = {OPERAND_RESOURCE, 128, "t"},
        [DXLIFT_CLASS_UAV] = {OPERAND_UAV, 0, "u"},
        [DXLIFT_CLASS_CBV] = {OPERAND_CONSTANT_BUFFER, 14, "cb"},
        [DXLIFT_CLASS_SAMPLER] = {OPERAND_SAMPLER, 16, "s"},
};

/* Returns its index plus 1, or 0 on failure. */
static uint32_t add_resource(struct scanner *s, const struct dxlift_resource *info)
{
    struct shader *shader = s->shader;

    if (shader->resource_count == MAX_RESOURCES)
        return OVER_LIMIT(s, MAX_RESOURCES, "resources");
    shader->resources = arena_extend(
            s->arena, shader->resources, shader->resource_count, sizeof(*shader->resources));
    if (!shader->resources)
        return 0;
    shader->resources[shader->resource_count] = (struct resource){.info = *info};
    return ++shader->resource_count;
}

/* Holds the index plus 1 of the resource that operands call `number`, or 0. */
static uint32_t *resource_place(struct scanner *s, uint32_t class, uint32_t number)
{
    return number < LOW_RESOURCES
            ? &s->low_resources[class][number]
            : map_place(&s->names, NAME_OPERAND + resource_classes[class].operand_type, number);
}

static bool check_stride(struct scanner *s, uint32_t stride)
{
    return (stride && stride % 4 == 0 && stride <= MAX_STRIDE)
            || REJECT(s, "a stride of %u bytes is not a multiple of 4 from 4 to %d", stride,
                    MAX_STRIDE);
}

static bool set_texel_type(
        struct scanner *s, struct dxlift_resource *info, uint32_t dimension, uint32_t return_type)
{
    bool is_uav = info->resource_class == DXLIFT_CLASS_UAV;

    if (!dimension || dimension > DXLIFT_DIMENSION_CUBE_ARRAY
            || (is_uav && (is_cube(dimension) || is_multisampled(dimension))))
        return REJECT(
                s, "dimension %u is not one of a typed %s", dimension, is_uav ? "UAV" : "SRV");
    if (!return_type || return_type > RETURN_TYPE_CONTINUED)
        return REJECT(s, "unknown return type %u", return_type);
    info->dimension = dimension;
    info->return_type = min_u32(return_type, DXLIFT_RETURN_DOUBLE);
    return true;
}

/* `word` is the one after the operand. */
static bool describe_resource(
        struct scanner *s, const struct inst *inst, uint32_t word, struct dxlift_resource *info)
{
    switch (inst->opcode) {
    case OP_DCL_CONSTANT_BUFFER:
        info->size = 16
                * min_u32(s->shader->register_index ? word : inst->operands[0].index[1],
                        MAX_CONSTANT_VECTORS);
        return true;
    case OP_DCL_SAMPLER:
        if (bit_field(inst->token, TOKEN_CONTROL_SHIFT, 4) == SAMPLER_MODE_COMPARISON)
            info->flags |= DXLIFT_RESOURCE_COMPARISON;
        return true;
    case OP_DCL_RESOURCE:
    case OP_DCL_UAV_TYPED:
        if (!set_texel_type(s, info, bit_field(inst->token, TOKEN_CONTROL_SHIFT, 5), word & 15))
            return false;
        if (is_multisampled(info->dimension))
            info->sample_count = bit_field(inst->token, 16, 7);
        return true;
    case OP_DCL_RESOURCE_RAW:
    case OP_DCL_UAV_RAW:
        info->dimension = DXLIFT_DIMENSION_RAW;
        return true;
    default:
        info->dimension = DXLIFT_DIMENSION_STRUCTURED;
        info->size = word;
        return check_stride(s, word);
    }
}

static uint32_t declared_class(unsigned opcode)
{
    if (opcode == OP_DCL_CONSTANT_BUFFER)
        return DXLIFT_CLASS_CBV;
    if (opcode == OP_DCL_SAMPLER)
        return DXLIFT_CLASS_SAMPLER;
    return opcode >= OP_DCL_UAV_TYPED && opcode <= OP_DCL_UAV_STRUCTURED ? DXLIFT_CLASS_UAV
                                                                         : DXLIFT_CLASS_SRV;
}

static bool read_register_range(
        struct scanner *s, const struct inst *inst, struct dxlift_resource *info)
{
    const struct operand *operand = &inst->operands[0];
    bool is_constants = info->resource_class == DXLIFT_CLASS_CBV;
    uint32_t space_word = is_constants ? 1 : opcode_info(inst->opcode)->detail;

    if (operand->type != resource_classes[info->resource_class].operand_type || operand->relative
            || operand->index_count != (s->shader->register_index ? 3u : 1u + is_constants))
        return REJECT(s, "the operand is not a %s# register in this shader model's form",
                resource_classes[info->resource_class].prefix);
    info->first_register = operand->index[s->shader->register_index];
    info->count = 1;
    if (!s->shader->register_index)
        return true;

    if (inst->words.count <= space_word)
        return REJECT(s, "the declaration has no register space");
    if (operand->index[2] < operand->index[1])
        return REJECT(s, "the range ends at %u, before its start at %u", operand->index[2],
                operand->index[1]);
    info->space = inst_word(&s->shader->program, inst, space_word);
    info->count = operand->index[2] == DXLIFT_UNBOUNDED ? DXLIFT_UNBOUNDED
                                                        : operand->index[2] - operand->index[1] + 1;
    return true;
}

static bool redeclare_resource(
        struct scanner *s, struct dxlift_resource *old, struct dxlift_resource *info, uint32_t id)
{
    if (info->resource_class == DXLIFT_CLASS_CBV)
        old->size = info->size = max_u32(old->size, info->size);
    return !memcmp(old, info, sizeof(*info))
            || REJECT(s, "%s%u is declared twice, in different ways",
                    resource_classes[info->resource_class].prefix, id);
}

bool declare_resource(struct scanner *s, const struct inst *inst)
{
    const struct operand *operand = &inst->operands[0];
    struct dxlift_resource info = {.resource_class = declared_class(inst->opcode)};
    uint32_t word = inst->words.count ? inst_word(&s->shader->program, inst, 0) : 0;
    uint32_t *index;

    if (!read_register_range(s, inst, &info) || !describe_resource(s, inst, word, &info))
        return false;
    if (info.resource_class == DXLIFT_CLASS_UAV && inst->token & UAV_COHERENT)
        info.flags |= DXLIFT_RESOURCE_COHERENT;
    if (info.resource_class == DXLIFT_CLASS_UAV && inst->token & UAV_RASTERIZER_ORDERED) {
        if (s->stage != DXLIFT_STAGE_PIXEL)
            return REJECT(s, "only a pixel shader can have a rasterizer-ordered view");
        info.flags |= DXLIFT_RESOURCE_RASTERIZER_ORDERED;
        s->shader->info.flags |= DXLIFT_SHADER_RASTERIZER_ORDERED;
    }

    index = resource_place(s, info.resource_class, operand->index[0]);
    if (*index)
        return redeclare_resource(
                s, &s->shader->resources[*index - 1].info, &info, operand->index[0]);
    *index = add_resource(s, &info);
    return *index != 0;
}

bool declare_shared_memory(struct scanner *s, const struct inst *inst)
{
    struct shader *shader = s->shader;
    const struct operand *operand = &inst->operands[0];
    bool is_raw = inst->opcode == OP_DCL_TGSM_RAW;
    uint32_t stride = inst_word(&shader->program, inst, 0); /* Or the size, if it is raw. */
    uint32_t length = is_raw ? 1 : inst_word(&shader->program, inst, 1);
    uint32_t *index;

    if (operand->type != OPERAND_SHARED_MEMORY || operand->index_count != 1 || operand->relative)
        return REJECT(s, "the operand is not a g# register");
    if (!stride || stride % 4 || !length)
        return REJECT(s, "shared memory must be a whole number of words, and not empty");
    if ((uint64_t)stride * length > MAX_SHARED_SIZE - shader->info.shared_memory_size)
        return OVER_LIMIT(s, MAX_SHARED_SIZE, "bytes of shared memory");
    if (shader->shared_count == MAX_ARRAYS)
        return OVER_LIMIT(s, MAX_ARRAYS, "blocks of shared memory");
    index = map_place(&s->names, NAME_OPERAND + OPERAND_SHARED_MEMORY, operand->index[0]);
    if (*index)
        return REJECT(s, "g%u is declared twice", operand->index[0]);

    shader->shared =
            arena_extend(s->arena, shader->shared, shader->shared_count, sizeof(*shader->shared));
    if (!shader->shared)
        return false;
    shader->shared[shader->shared_count] = (struct shared_memory){.number = operand->index[0],
            .length = is_raw ? stride / 4 : length,
            .stride = is_raw ? 0 : stride / 4};
    shader->info.shared_memory_size += stride * length;
    *index = ++shader->shared_count;
    return true;
}

static bool describe_from_instruction(
        struct scanner *s, const struct inst *inst, struct dxlift_resource *info)
{
    uint32_t dimension = bit_field(inst->resource_dimension, 6, 5);

    if (dimension == DXLIFT_DIMENSION_STRUCTURED)
        info->size = bit_field(inst->resource_dimension, 11, 12);
    if (dimension != DXLIFT_DIMENSION_RAW && dimension != DXLIFT_DIMENSION_STRUCTURED)
        return set_texel_type(s, info, dimension, bit_field(inst->return_type, 6, 4));
    info->dimension = dimension;
    return dimension == DXLIFT_DIMENSION_RAW || check_stride(s, info->size);
}

/* Before model 5.1 only a class instance computes a register, which then has no declaration. All
 * that it might be become one range, typed by the instruction. */
static uint32_t instance_resource(struct scanner *s, const struct inst *inst, uint32_t class)
{
    struct dxlift_resource info = {.resource_class = class,
            .count = resource_classes[class].instance_registers,
            .flags = DXLIFT_RESOURCE_OF_INSTANCE};
    uint32_t *index;

    if (!info.count)
        return REJECT(s, "a UAV's register cannot be computed before shader model 5.1");
    if (class == DXLIFT_CLASS_SRV && !describe_from_instruction(s, inst, &info))
        return 0;
    index = map_place(&s->names, NAME_INSTANCE_RESOURCE,
            class | info.dimension << 4 | info.return_type << 8 | info.size << 12);
    if (!*index)
        *index = add_resource(s, &info);
    return *index;
}

/* Patched game shaders use what they never declare. A sampler needs no description, and a load or a
 * sample of model 5 repeats that of its resource. */
static COLD uint32_t undeclared_resource(
        struct scanner *s, const struct inst *inst, const struct operand *operand, uint32_t class)
{
    struct dxlift_resource info = {
            .resource_class = class, .first_register = operand->index[0], .count = 1};
    bool is_view = class == DXLIFT_CLASS_SRV || class == DXLIFT_CLASS_UAV;
    uint32_t index;

    if (s->shader->register_index || class == DXLIFT_CLASS_CBV
            || (is_view && !inst->resource_dimension))
        return REJECT(s, "%s%u is not declared", resource_classes[class].prefix, operand->index[0]);
    if (is_view && !describe_from_instruction(s, inst, &info))
        return 0;
    diag_warn(s->arena->diag, DXLIFT_WARNING_UNDECLARED_RESOURCE);
    index = add_resource(s, &info);
    *resource_place(s, class, operand->index[0]) = index;
    return index;
}

static uint32_t find_resource(
        struct scanner *s, const struct inst *inst, const struct operand *operand, uint32_t class)
{
    unsigned register_index = s->shader->register_index;
    const char *prefix = resource_classes[class].prefix;
    uint32_t index;

    if (operand->index_count != 1 + register_index + (class == DXLIFT_CLASS_CBV))
        return REJECT(s, "a %s# operand has %u indices", prefix, operand->index_count);
    if (relative_index(operand, 0))
        return register_index ? REJECT(s, "the id of a %s# range cannot be computed", prefix)
                              : instance_resource(s, inst, class);
    index = *resource_place(s, class, operand->index[0]);
    return index ? index : undeclared_resource(s, inst, operand, class);
}

static void note_reach(struct scanner *s, const struct operand *operand, struct resource *resource)
{
    unsigned which = s->shader->register_index;
    uint32_t distance = operand->index[which] - resource->info.first_register;

    if (relative_index(operand, which)) {
        resource->reach = DXLIFT_UNBOUNDED;
        return;
    }
    /* FXC accepts a register outside its range, so find_element() clamps it. */
    if (operand->index[which] < resource->info.first_register || distance >= resource->info.count)
        diag_warn(s->arena->diag, DXLIFT_WARNING_REGISTER_OUTSIDE_RANGE);
    resource->reach = max_u32(resource->reach, min_u32(distance, resource->info.count - 1) + 1);
}

struct resource *use_resource(
        struct scanner *s, const struct inst *inst, struct operand *operand, uint32_t flags)
{
    static const uint8_t classes[] = {[OPERAND_RESOURCE] = DXLIFT_CLASS_SRV,
            [OPERAND_UAV] = DXLIFT_CLASS_UAV,
            [OPERAND_CONSTANT_BUFFER] = DXLIFT_CLASS_CBV,
            [OPERAND_SAMPLER] = DXLIFT_CLASS_SAMPLER};
    uint32_t index = find_resource(s, inst, operand, classes[operand->type]);

    if (!index)
        return NULL;
    operand->ref = (uint16_t)(index - 1);
    if (s->shader->register_index || operand->relative)
        note_reach(s, operand, &s->shader->resources[index - 1]);
    s->shader->resources[index - 1].info.flags |= flags | DXLIFT_RESOURCE_USED;
    return &s->shader->resources[index - 1];
}

/* A constant buffer that the host fills, rather than the game. */
static bool add_host_constants(struct scanner *s, uint32_t class, uint32_t size, uint32_t *index)
{
    struct dxlift_resource info = {.resource_class = class,
            .count = 1,
            .size = (size + 15) & ~15u,
            .flags = DXLIFT_RESOURCE_USED | DXLIFT_RESOURCE_READ | DXLIFT_RESOURCE_DYNAMIC
                    | DXLIFT_RESOURCE_READ_AS_BITS};

    *index = add_resource(s, &info) - 1;
    return *index != DXLIFT_NONE;
}

/* `offset` is NULL for an instruction that sees only words. `mask` holds those that it accesses. */
static void note_offset(struct shader *shader, const struct operand *memory,
        const struct operand *offset, unsigned mask)
{
    bool is_shared = memory->type == OPERAND_SHARED_MEMORY;
    uint32_t stride = is_shared ? shader->shared[memory->ref].stride
                                : shader->resources[memory->ref].info.size / 4;

    if (offset && offset->type == OPERAND_IMMEDIATE32 && !offset->modifiers
            && offset->literal[0] / 4 + bit_length(mask) <= stride)
        return;
    if (is_shared)
        shader->shared[memory->ref].needs_words = true;
    else
        shader->resources[memory->ref].needs_words = true;
}

/* After the scan, since a store's offset is decoded after its resource. */
static void note_structured_accesses(struct shader *shader)
{
    for (uint32_t i = 0; i < shader->program.count; i++) {
        const struct inst *inst = &shader->program.insts[i];
        const struct operand *operands = inst->operands;
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (inst->opcode == OP_LD_STRUCTURED || inst->opcode == OP_LD_STRUCTURED_S) {
            const struct operand *memory = &operands[info->operand_count - 1];

            note_offset(shader, memory, memory - 1,
                    swizzle_mask(memory->swizzle, max_u32(operands[0].mask, 1)));
        } else if (inst->opcode == OP_STORE_STRUCTURED) {
            note_offset(shader, operands, &operands[2], operands->mask);
        } else if (info->class == CLASS_ATOMIC) {
            note_offset(shader, &operands[info->dst_count - 1], NULL, 1);
        } else if (info->class == CLASS_BUFFER_SIZE) {
            note_offset(shader, &operands[1], NULL, 1);
        }
    }
}

static bool has_structures(const struct shader *shader)
{
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        if (shader->resources[i].info.dimension == DXLIFT_DIMENSION_STRUCTURED)
            return true;
    }
    return shader->shared_count != 0;
}

bool finish_resources(struct scanner *s)
{
    struct shader *shader = s->shader;

    if (has_structures(shader))
        note_structured_accesses(shader);
    if (shader->info.interface_slots
            && !add_host_constants(s, DXLIFT_CLASS_INSTANCES, 8 * shader->info.interface_slots,
                    &shader->instances_resource))
        return false;
    /* Last, so that binding it or not leaves the automatic numbers of the others alone. */
    return shader->info.immediate_size <= SMALL_IMMEDIATE_SIZE
            || add_host_constants(s, DXLIFT_CLASS_IMMEDIATE, shader->info.immediate_size,
                    &shader->immediate_resource);
}
