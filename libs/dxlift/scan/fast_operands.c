/* Decodes and checks the operands of an instruction. Nearly all in real programs are a literal, or
 * a temp, a constant, an input, an output or a 2D texture with plain numbers, and those take a
 * fast path here that does at once what decode_operand() and check_operand() would. */
#include "scan/scanner.h"

/* The bits of an operand token that do not select components. */
#define FORM_BITS 0xfffff003u
#define FORM(type, index_count) ((index_count) << 20 | (type) << 12 | 2)
#define SCALAR_LITERAL (OPERAND_IMMEDIATE32 << 12 | 1)
#define BARE_SAMPLER (1 << 20 | OPERAND_SAMPLER << 12)
#define VECTOR_LITERAL FORM(OPERAND_IMMEDIATE32, 0)
#define SIGN_MODIFIER_BITS 0xc0u

/* ROLE_RESULT or ROLE_VALUE, or else ROLE_NONE: doubles and interpolated inputs need more checks.
 */
static inline unsigned role_of(char letter)
{
    static const uint8_t roles[128] = {
#define LETTER(letter, role, type, extent)                                                         \
    [letter] = ROLE_##role                                                                         \
            * ((ROLE_##role == ROLE_RESULT || ROLE_##role == ROLE_VALUE)                           \
                    && HOLDS_##type != HOLDS_DOUBLE && (letter) != 'n'),
#include "dxbc/letters.def"
#undef LETTER
    };

    return roles[(unsigned char)letter];
}

static ALWAYS_INLINE void set_register(
        struct operand *operand, enum operand_type type, uint32_t number, uint32_t ref)
{
    operand->index[0] = number;
    operand->index[1] = operand->index[2] = 0;
    operand->index_count = 1;
    operand->type = (uint8_t)type;
    operand->ssa_index = NOT_SSA;
    operand->ref = (uint16_t)ref;
}

static ALWAYS_INLINE const uint8_t *take_literal(
        const uint8_t *at, size_t count, struct operand *operand)
{
    const uint32_t words[4] = {read_u32(at), read_u32(at + 4 * (1 % count)),
            read_u32(at + 4 * (2 % count)), read_u32(at + 4 * (3 % count))};

    set_register(operand, OPERAND_IMMEDIATE32, 0, 0);
    memcpy(operand->literal, words, sizeof(words));
    operand->selection = (struct swizzled_mask){15, SWIZZLE_IDENTITY};
    return at + 4 * count;
}

static ALWAYS_INLINE const uint8_t *take_constant(
        struct scanner *s, const uint8_t *at, struct operand *operand)
{
    uint32_t number = read_u32(at), vector = read_u32(at + 4);
    uint32_t index = number < LOW_RESOURCES ? s->low_resources[DXLIFT_CLASS_CBV][number] : 0;
    struct resource *resource;

    if (!index || vector >= MAX_CONSTANT_VECTORS || s->shader->register_index)
        return NULL;
    resource = &s->shader->resources[index - 1];
    resource->info.flags |= DXLIFT_RESOURCE_READ | DXLIFT_RESOURCE_USED;
    resource->extent = max_u32(resource->extent, vector + 1);
    set_register(operand, OPERAND_CONSTANT_BUFFER, number, index - 1);
    operand->index[1] = vector;
    operand->index_count = 2;
    return at + 8;
}

/* Only in vertex and pixel shaders do these take the fast path. */
static ALWAYS_INLINE bool take_varying(struct scanner *s, const struct inst *inst, char letter,
        uint32_t kind, uint32_t number, struct operand *operand)
{
    if (s->stage > DXLIFT_STAGE_VERTEX)
        return false;
    if (kind == FORM(OPERAND_INPUT, 1) && role_of(letter) == ROLE_VALUE && number < IO_REGISTERS) {
        set_register(operand, OPERAND_INPUT, number, 0);
        s->shader->inputs.used[number] |=
                (uint8_t)swizzle_mask(operand->swizzle, source_mask(inst, letter));
        return true;
    }
    if (kind != FORM(OPERAND_OUTPUT, 1) || role_of(letter) != ROLE_RESULT || number >= MAX_TARGETS)
        return false;
    set_register(operand, OPERAND_OUTPUT, number, number);
    operand->ssa_index = (uint8_t)number;
    s->shader->outputs.used[number] |= operand->mask;
    return true;
}

static ALWAYS_INLINE bool is_fast_temp(uint32_t token, uint32_t number)
{
    return (token & FORM_BITS) == FORM(OPERAND_TEMP, 1) && number < NOT_SSA - REG_FIRST_TEMP;
}

static ALWAYS_INLINE void take_temp(struct scanner *s, uint32_t number, struct operand *operand)
{
    set_register(operand, OPERAND_TEMP, number, REG_FIRST_TEMP + number);
    operand->ssa_index = (uint8_t)(REG_FIRST_TEMP + number);
    s->last_temp = max_u32(s->last_temp, REG_FIRST_TEMP + number);
    s->fast_temps = max_u32(s->fast_temps, number + 1);
}

/* The texture or the sampler of an instruction that samples, before model 5.1. */
static ALWAYS_INLINE bool take_sampled(struct scanner *s, const struct inst *inst, char letter,
        uint32_t token, uint32_t number, struct operand *operand)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    bool is_texture = letter == 't' && (token & FORM_BITS) == FORM(OPERAND_RESOURCE, 1);
    struct dxlift_resource *resource;
    uint32_t index;

    if ((!is_texture && (letter != 'p' || token != BARE_SAMPLER)) || number >= LOW_RESOURCES
            || info->class != CLASS_SAMPLE || info->dst_count != 1 || s->shader->register_index)
        return false;
    index = s->low_resources[is_texture ? DXLIFT_CLASS_SRV : DXLIFT_CLASS_SAMPLER][number];
    if (!index)
        return false;
    resource = &s->shader->resources[index - 1].info;
    if (is_texture && resource->dimension != DXLIFT_DIMENSION_2D)
        return false;
    resource->flags |= DXLIFT_RESOURCE_USED | (is_texture ? DXLIFT_RESOURCE_READ : 0);
    set_register(operand, is_texture ? OPERAND_RESOURCE : OPERAND_SAMPLER, number, index - 1);
    if (!is_texture)
        operand->selection = (struct swizzled_mask){.mask = 1};
    return true;
}

/* Returns the operand's end, or NULL if it has no fast path. Then only `operand` has changed. */
static ALWAYS_INLINE const uint8_t *take_fast_operand(struct scanner *s, const struct inst *inst,
        char letter, const uint8_t *at, const uint8_t *end, struct operand *operand)
{
    uint32_t token = read_u32(at), number;

    at += 4;
    if (token & TOKEN_EXTENDED) {
        if ((read_u32(at) & ~SIGN_MODIFIER_BITS) != 1 || end - at < 8)
            return NULL;
        operand->modifiers = *at >> 6;
        token -= TOKEN_EXTENDED;
        at += 4;
    }
    number = read_u32(at);
    operand->selection = vector_selection(token);
    if (UNLIKELY(!is_selection(operand->selection)))
        return NULL;

    if (role_of(letter) == ROLE_VALUE) {
        if ((token & FORM_BITS) == FORM(OPERAND_CONSTANT_BUFFER, 2) && end - at >= 8)
            return take_constant(s, at, operand);
        if (token == SCALAR_LITERAL)
            return take_literal(at, 1, operand);
        if (token == VECTOR_LITERAL && end - at >= 16)
            return take_literal(at, 4, operand);
    }
    if (role_of(letter) && is_fast_temp(token, number)) {
        take_temp(s, number, operand);
        return at + 4;
    }
    if (!role_of(letter))
        return take_sampled(s, inst, letter, token, number, operand) ? at + 4 : NULL;
    return take_varying(s, inst, letter, token & FORM_BITS, number, operand) ? at + 4 : NULL;
}

static NO_INLINE const uint8_t *take_any_operand(struct scanner *s, const struct inst *inst,
        char letter, const uint8_t *at, const uint8_t *end, struct operand *operand)
{
    s->offset = inst->offset;
    at = decode_operand(&s->shader->program, at, end, operand, s->arena);
    return at && check_operand(s, inst, operand, letter) ? at : NULL;
}

static NO_INLINE const uint8_t *take_operand(struct scanner *s, const struct inst *inst,
        char letter, const uint8_t *at, const uint8_t *end, struct operand *operand)
{
    const uint8_t *next;

    operand->relative = NULL;
    operand->modifiers = 0;
    next = !FAST_PATHS || end - at < 8 ? NULL
                                       : take_fast_operand(s, inst, letter, at, end, operand);

    return next ? next : take_any_operand(s, inst, letter, at, end, operand);
}

HOT_INLINE bool take_operands(
        struct scanner *s, const struct inst *inst, const uint8_t *at, const uint8_t *end)
{
    const char *letter = opcode_info(inst->opcode)->operands;
    struct operand *operand = inst->operands;

    for (; *letter; letter++, operand++) {
        /* Three in four are a temp with no modifier. */
        if (FAST_PATHS && end - at >= 8) {
            uint32_t token = read_u32(at), number = read_u32(at + 4);
            struct swizzled_mask selection = vector_selection(token);

            if (((token & FORM_BITS) == FORM(OPERAND_TEMP, 1)) & (number < s->fast_temps)
                    && role_of(*letter) && is_selection(selection)) {
                *operand = (struct operand){.index = {number},
                        .index_count = 1,
                        .selection = selection,
                        .type = OPERAND_TEMP,
                        .ssa_index = (uint8_t)(REG_FIRST_TEMP + number),
                        .ref = (uint16_t)(REG_FIRST_TEMP + number)};
                at += 8;
                continue;
            }
        }
        at = take_operand(s, inst, *letter, at, end, operand);
        if (!at)
            return false;
    }
    return true;
}
