#include "dxbc/decode.h"

#define TOKEN_EXTENDED 0x80000000u

struct decoder {
    const uint8_t *container;
    const uint8_t *at;
    const uint8_t *end; /* Of the current instruction. */
    struct arena *arena;
};

static COLD bool bad_encoding(const struct decoder *d, const char *what)
{
    return diag_fail(d->arena->diag, DXLIFT_ERROR_INVALID_SHADER, (size_t)(d->at - d->container),
            "%s", what);
}

static ALWAYS_INLINE bool next_token(struct decoder *d, uint32_t *token)
{
    if (UNLIKELY(d->at == d->end)) {
        *token = 0;
        return bad_encoding(d, "the instruction ends inside an operand");
    }
    *token = read_u32(d->at);
    d->at += 4;
    return true;
}

static bool decode_modifiers(struct decoder *d, struct operand *operand)
{
    uint32_t token;

    do {
        if (!next_token(d, &token))
            return false;
        if (bit_field(token, 0, 6) > 1 || (token & 1 && bit_field(token, 6, 8) > 3))
            return bad_encoding(d, "unknown operand modifier");
        if (token & 1)
            operand->modifiers = (uint8_t)(bit_field(token, 6, 2)
                    | (bit_field(token, 17, 1) ? MODIFIER_NON_UNIFORM : 0)
                    | bit_field(token, 14, 3) << MODIFIER_PRECISION_SHIFT);
    } while (token & TOKEN_EXTENDED);
    return true;
}

static bool decode_literal(struct decoder *d, struct operand *operand)
{
    size_t count = (operand->form & 3) == 2 ? 4 : operand->type == OPERAND_IMMEDIATE64 ? 2 : 1;

    if ((operand->form & 3) == 0)
        return bad_encoding(d, "a literal has no components");
    if ((size_t)(d->end - d->at) < 4 * count)
        return bad_encoding(d, "the instruction ends inside a literal");
    for (size_t i = 0; i < 4; i++)
        operand->literal[i] = read_u32(d->at + 4 * (i & (count - 1)));
    d->at += 4 * count;
    operand->mask = 15;
    operand->swizzle = SWIZZLE_IDENTITY;
    return true;
}

static bool decode_operand(struct decoder *d, struct operand *operand, unsigned nesting);

static bool decode_relative(
        struct decoder *d, struct operand *operand, unsigned dimension, unsigned nesting)
{
    struct operand *index;

    if (nesting == MAX_INDEX_NESTING)
        return bad_encoding(d, "indices are nested too deeply");
    if (!operand->relative)
        operand->relative = arena_zalloc(d->arena, sizeof(*operand->relative));
    index = arena_alloc(d->arena, sizeof(*index));
    if (!operand->relative || !index)
        return false;
    operand->relative->of[dimension] = index;
    return decode_operand(d, index, nesting + 1);
}

static bool decode_indices(
        struct decoder *d, struct operand *operand, uint32_t token, unsigned nesting)
{
    enum {
        NUMBER,
        WIDE_NUMBER,
        REGISTER,
        NUMBER_AND_REGISTER,
        WIDE_NUMBER_AND_REGISTER
    };

    for (unsigned i = 0; i < operand->index_count; i++) {
        unsigned form = bit_field(token, 22 + 3 * i, 3);
        uint32_t high = 0;

        if (form > WIDE_NUMBER_AND_REGISTER)
            return bad_encoding(d, "unknown form of index");
        if ((form == WIDE_NUMBER || form == WIDE_NUMBER_AND_REGISTER) && !next_token(d, &high))
            return false;
        if (high)
            return bad_encoding(d, "an index does not fit in 32 bits");
        if (form != REGISTER && !next_token(d, &operand->index[i]))
            return false;
        if (form >= REGISTER && !decode_relative(d, operand, i, nesting))
            return false;
    }
    return true;
}

static bool decode_operand(struct decoder *d, struct operand *operand, unsigned nesting)
{
    enum {
        FORM_MASK = 2,
        FORM_SWIZZLE = 6,
        FORM_SELECT = 10
    };
    uint32_t token;

    if (!next_token(d, &token))
        return false;
    *operand = (struct operand){.type = (uint8_t)(token >> 12), .form = token & 0xfff, .mask = 1};
    if (UNLIKELY(operand->type >= OPERAND_TYPE_LIMIT))
        return bad_encoding(d, "unknown operand type");

    if ((token & 15) == FORM_SWIZZLE) {
        operand->mask = 15;
        operand->swizzle = (uint8_t)(token >> 4);
    } else if ((token & 15) == FORM_MASK) {
        operand->mask = token >> 4 & 15;
        operand->swizzle = SWIZZLE_IDENTITY;
    } else if ((token & 15) == FORM_SELECT) {
        operand->mask = (uint8_t)(1 << (token >> 4 & 3));
        operand->swizzle = (uint8_t)((token >> 4 & 3) * 0x55);
    } else if (UNLIKELY(token & 2)) {
        return bad_encoding(d, "unknown way of selecting components");
    }

    if (token & TOKEN_EXTENDED && !decode_modifiers(d, operand))
        return false;
    if (operand->type == OPERAND_IMMEDIATE32 || operand->type == OPERAND_IMMEDIATE64)
        return token >> 20 & 3 ? bad_encoding(d, "a literal has an index")
                               : decode_literal(d, operand);
    operand->index_count = token >> 20 & 3;
    return decode_indices(d, operand, token, nesting);
}

static bool decode_extensions(struct decoder *d, struct inst *inst)
{
    uint32_t token;

    do {
        if (!next_token(d, &token))
            return false;
        switch (bit_field(token, 0, 6)) {
        case 0:
            break;
        case 1:
            inst->sample_controls = token & ~TOKEN_EXTENDED;
            break;
        case 2:
            inst->resource_dimension = token & ~TOKEN_EXTENDED;
            break;
        case 3:
            inst->return_type = token & ~TOKEN_EXTENDED;
            break;
        default:
            return bad_encoding(d, "unknown extended opcode token");
        }
    } while (token & TOKEN_EXTENDED);
    return true;
}

/* Custom data and long class linkage instructions keep their length in the second token. */
static inline bool has_length_token(uint32_t token)
{
    unsigned opcode = bit_field(token, 0, 11);

    return opcode == OP_CUSTOMDATA
            || (token & TOKEN_EXTENDED
                    && (opcode == OP_FCALL
                            || (opcode >= OP_DCL_FUNCTION_BODY && opcode <= OP_DCL_INTERFACE)));
}

/* In tokens; 0 if the instruction at `at` is too short or does not end by `end`. */
static ALWAYS_INLINE size_t inst_length(const uint8_t *at, const uint8_t *end)
{
    uint32_t token = read_u32(at);
    size_t left = (size_t)(end - at) / 4;
    size_t length = bit_field(token, 24, 7);

    if (UNLIKELY(has_length_token(token)))
        length = left >= 2 && read_u32(at + 4) >= 2 ? read_u32(at + 4) : 0;
    return length <= left ? length : 0;
}

static bool decode_inst(struct decoder *d, struct inst *inst, const struct opcode_info *info)
{
    if (UNLIKELY(has_length_token(inst->token)))
        d->at += 4;
    else if (inst->token & TOKEN_EXTENDED && !decode_extensions(d, inst))
        return false;
    if (inst->opcode == OP_FCALL && !next_token(d, &inst->call_site))
        return false;

    inst->operands = arena_alloc(d->arena, info->operand_count * sizeof(*inst->operands));
    if (!inst->operands)
        return false;
    for (unsigned i = 0; i < info->operand_count; i++) {
        if (!decode_operand(d, &inst->operands[i], 0))
            return false;
    }

    /* Tokens left over in other instructions are padding, which FXC writes after samplepos. */
    if (info->class != CLASS_DECLARE)
        return true;
    inst->words.offset = (uint32_t)(d->at - d->container);
    inst->words.count = (uint32_t)(d->end - d->at) / 4;
    return inst->words.count >= info->detail || bad_encoding(d, "the declaration is too short");
}

static bool decode_version(struct program *program, const struct chunk *code, struct diag *diag)
{
    uint32_t version;

    if (code->size < 8)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, code->offset,
                "the program ends inside its header");
    version = read_u32(code->data);
    program->token_count = read_u32(code->data + 4);
    program->stage = (uint8_t)(version >> 16);
    program->major = (uint8_t)bit_field(version, 4, 4);
    program->minor = (uint8_t)bit_field(version, 0, 4);

    if (version >> 16 > DXLIFT_STAGE_COMPUTE)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, code->offset,
                "program type %#x is not a shader stage", version >> 16);
    if (program->major < 4 || program->major > 5 || program->minor > 1)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, code->offset,
                "shader model %u.%u is not one of 4.0, 4.1, 5.0 and 5.1", program->major,
                program->minor);
    if (program->token_count < 2 || program->token_count > code->size / 4)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, code->offset + 4,
                "the program states %u tokens, but its chunk holds %u", program->token_count,
                code->size / 4);
    return true;
}

/* Also checks what the second walk relies on: that each opcode is known and each length fits. */
static bool count_insts(struct decoder *d, uint32_t *count)
{
    for (const uint8_t *at = d->at; at != d->end; ++*count) {
        unsigned opcode = bit_field(read_u32(at), 0, 11);
        size_t length = inst_length(at, d->end);
        size_t offset = (size_t)(at - d->container);

        if (UNLIKELY(opcode >= OPCODE_LIMIT || opcode_info(opcode)->class == CLASS_UNKNOWN))
            return diag_fail(d->arena->diag, DXLIFT_ERROR_INVALID_SHADER, offset,
                    "unknown opcode %u", opcode);
        if (UNLIKELY(!length))
            return diag_fail(d->arena->diag, DXLIFT_ERROR_INVALID_SHADER, offset,
                    "%s: its length is 0 or runs past the program's end", opcode_name(opcode));
        if (UNLIKELY(*count == MAX_INSTRUCTIONS))
            return diag_fail(d->arena->diag, DXLIFT_ERROR_LIMIT, offset,
                    "the program is over the limit of %d instructions", MAX_INSTRUCTIONS);
        at += 4 * length;
    }
    return true;
}

bool decode_program(struct program *program, const struct container *container, struct arena *arena)
{
    struct decoder d = {.container = container->data, .arena = arena};
    const uint8_t *end;

    *program = (struct program){.container = container->data};
    if (!container_require_code(container, arena->diag)
            || !decode_version(program, &container->code, arena->diag))
        return false;
    d.at = container->code.data + 8;
    d.end = end = container->code.data + 4 * (size_t)program->token_count;
    if (!count_insts(&d, &program->count))
        return false;
    program->insts = arena_alloc(arena, program->count * sizeof(*program->insts));
    if (!program->insts)
        return false;

    for (struct inst *inst = program->insts; d.at != end; inst++, d.at = d.end) {
        *inst = (struct inst){.token = read_u32(d.at), .offset = (uint32_t)(d.at - d.container)};
        inst->opcode = (uint8_t)inst->token;
        d.end = d.at + 4 * inst_length(d.at, end);
        d.at += 4;
        if (!decode_inst(&d, inst, opcode_info(inst->opcode)))
            return diag_prefix(arena->diag, opcode_name(inst->opcode));
    }
    return true;
}
