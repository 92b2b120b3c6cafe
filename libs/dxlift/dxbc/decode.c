#include "dxbc/decode.h"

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

static NO_INLINE bool decode_modifiers(struct decoder *d, struct operand *operand)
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

static bool decode_nested(struct decoder *d, struct operand *operand, unsigned nesting);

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
    return decode_nested(d, index, nesting + 1);
}

static NO_INLINE bool decode_indices(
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

static ALWAYS_INLINE bool read_operand_tokens(
        struct decoder *d, struct operand *operand, unsigned nesting)
{
    uint32_t token;

    if (!next_token(d, &token))
        return false;
    *operand = (struct operand){
            .type = (uint8_t)(token >> 12), .form = token & 15, .ssa_index = NOT_SSA};
    operand->selection = token & 2 ? vector_selection(token) : (struct swizzled_mask){.mask = 1};
    if (UNLIKELY(operand->type >= OPERAND_TYPE_LIMIT))
        return bad_encoding(d, "unknown operand type");
    if (UNLIKELY((token & 3) == 3 || !is_selection(operand->selection)))
        return bad_encoding(d, "unknown way of selecting components");

    if (token & TOKEN_EXTENDED && !decode_modifiers(d, operand))
        return false;
    if (operand->type == OPERAND_IMMEDIATE32 || operand->type == OPERAND_IMMEDIATE64)
        return token >> 20 & 3 ? bad_encoding(d, "a literal has an index")
                               : decode_literal(d, operand);
    operand->index_count = token >> 20 & 3;
    if (bit_field(token, 22, 9) || (size_t)(d->end - d->at) < 4 * (size_t)operand->index_count)
        return decode_indices(d, operand, token, nesting);
    for (unsigned i = 0; i < (token >> 20 & 3); i++, d->at += 4)
        operand->index[i] = read_u32(d->at);
    return true;
}

static bool decode_nested(struct decoder *d, struct operand *operand, unsigned nesting)
{
    return read_operand_tokens(d, operand, nesting);
}

const uint8_t *decode_operand(const struct program *program, const uint8_t *at, const uint8_t *end,
        struct operand *operand, struct arena *arena)
{
    struct decoder d = {program->container, at, end, arena};

    return read_operand_tokens(&d, operand, 0) ? d.at : NULL;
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
    unsigned opcode = token & 0xff;

    return opcode == OP_CUSTOMDATA
            || (token & TOKEN_EXTENDED && opcode_info(opcode)->traits & TRAIT_LONG_START);
}

static ALWAYS_INLINE bool has_plain_start(uint32_t token)
{
    return !(token & TOKEN_EXTENDED) && !(opcode_info(token & 0xff)->traits & TRAIT_LONG_START);
}

HOT_INLINE const uint8_t *skip_inst(const uint8_t *at)
{
    uint32_t token = read_u32(at);
    bool is_long = UNLIKELY(!has_plain_start(token)) && has_length_token(token);

    return at + 4 * (size_t)(is_long ? read_u32(at + 4) : bit_field(token, 24, 7));
}

static NO_INLINE const uint8_t *measure_unusual_inst(
        const struct program *program, const uint8_t *at, struct diag *diag)
{
    uint32_t token = read_u32(at);
    unsigned opcode = bit_field(token, 0, 11);
    size_t offset = (size_t)(at - program->container);
    size_t left = (size_t)(program->end - at) / 4;
    size_t length = bit_field(token, 24, 7);

    if (has_length_token(token))
        length = left >= 2 && read_u32(at + 4) >= 2 ? read_u32(at + 4) : 0;
    if (opcode >= OPCODE_LIMIT || opcode_info(opcode)->class == CLASS_UNKNOWN)
        diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, offset, "unknown opcode %u", opcode);
    else if (!length || length > left)
        diag_fail(diag, DXLIFT_ERROR_INVALID_SHADER, offset,
                "%s: its length is 0 or runs past the program's end", opcode_name(opcode));
    else
        return at + 4 * length;
    return NULL;
}

HOT_INLINE const uint8_t *measure_inst(
        const struct program *program, const uint8_t *at, struct diag *diag)
{
    uint32_t token = read_u32(at);
    size_t size = 4 * (size_t)bit_field(token, 24, 7);
    const struct opcode_info *info = opcode_info(token & 0xff);

    if (UNLIKELY(bit_field(token, 8, 3) || info->class == CLASS_UNKNOWN
                || info->traits & TRAIT_LONG_START || size - 1 >= (size_t)(program->end - at)))
        return measure_unusual_inst(program, at, diag);
    return at + size;
}

bool check_inst_count(const struct program *program, uint32_t count, struct diag *diag)
{
    return count <= MAX_INSTRUCTIONS
            || diag_fail(diag, DXLIFT_ERROR_LIMIT, (size_t)(program->first - program->container),
                    "the program is over the limit of %d instructions", MAX_INSTRUCTIONS);
}

/* The tokens between an instruction's first and its operands. Returns their end, or NULL. */
static NO_INLINE const uint8_t *decode_long_start(const struct program *program, const uint8_t *at,
        const uint8_t *end, struct inst *inst, struct arena *arena)
{
    struct decoder d = {program->container, at, end, arena};

    if (has_length_token(inst->token))
        d.at += 4;
    else if (inst->token & TOKEN_EXTENDED && !decode_extensions(&d, inst))
        return NULL;
    return inst->opcode != OP_FCALL || next_token(&d, &inst->call_site) ? d.at : NULL;
}

HOT_INLINE const uint8_t *decode_start(const struct program *program, const uint8_t *at,
        const uint8_t *end, struct inst *inst, struct operand *operands, struct arena *arena)
{
    uint32_t token = read_u32(at);

    *inst = (struct inst){.operands = operands,
            .token = token,
            .offset = (uint32_t)(at - program->container),
            .opcode = (uint8_t)token};
    return UNLIKELY(!has_plain_start(token)) ? decode_long_start(program, at + 4, end, inst, arena)
                                             : at + 4;
}

HOT_INLINE bool decode_inst(const struct program *program, const uint8_t *at, const uint8_t *end,
        struct inst *inst, struct operand *operands, struct arena *arena)
{
    const struct opcode_info *info = opcode_info(*at);

    at = decode_start(program, at, end, inst, operands, arena);
    for (unsigned i = 0; at && i < info->operand_count; i++)
        at = decode_operand(program, at, end, &operands[i], arena);
    if (!at)
        return false;

    /* Tokens left over in other instructions are padding, which FXC writes after samplepos. */
    if (info->class != CLASS_DECLARE)
        return true;
    inst->words.offset = (uint32_t)(at - program->container);
    inst->words.count = (uint32_t)(end - at) / 4;
    return inst->words.count >= info->detail
            || diag_fail(arena->diag, DXLIFT_ERROR_INVALID_SHADER, inst->words.offset,
                    "the declaration is too short");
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

bool decode_header(struct program *program, const struct container *container, struct diag *diag)
{
    *program = (struct program){.container = container->data};
    if (!container_require_code(container, diag)
            || !decode_version(program, &container->code, diag))
        return false;
    program->first = container->code.data + 8;
    program->end = container->code.data + 4 * (size_t)program->token_count;
    return true;
}

bool decode_program(struct program *program, const struct container *container, struct arena *arena)
{
    const uint8_t *at;

    if (!decode_header(program, container, arena->diag))
        return false;
    for (at = program->first; at && at != program->end; program->count++)
        at = measure_inst(program, at, arena->diag);
    if (!at || !check_inst_count(program, program->count, arena->diag))
        return false;
    program->insts = arena_alloc(arena, program->count * sizeof(*program->insts));
    if (!program->insts)
        return false;

    at = program->first;
    for (uint32_t i = 0; i < program->count; i++, at = skip_inst(at)) {
        struct operand *operands =
                arena_alloc(arena, opcode_info(*at)->operand_count * sizeof(*operands));

        if (!operands
                || !decode_inst(program, at, skip_inst(at), &program->insts[i], operands, arena))
            return diag_prefix(arena->diag, opcode_name(*at));
    }
    return true;
}
