/* Operands, and the instructions that only compute registers from them. */
#include "machine.h"
#include "operations.h"

static uint32_t operand_index(struct machine *m, const struct operand *operand, unsigned dimension)
{
    const struct operand *relative = relative_index(operand, dimension);

    return operand->index[dimension] + (relative ? read_scalar(m, relative) : 0);
}

/* NULL where a store goes nowhere and a load gives 0. */
static uint32_t *locate(struct machine *m, const struct operand *operand)
{
    uint32_t number = operand->index[0];

    if (operand->type == OPERAND_TEMP && number < m->temp_count)
        return m->temps[number];
    if (operand->type == OPERAND_INDEXABLE_TEMP && number < ARRAY_COUNT
            && m->array_lengths[number]) {
        uint32_t element = operand_index(m, operand, 1);

        return element < m->array_lengths[number] ? m->arrays[number][element] : NULL;
    }
    if (operand->type != OPERAND_NULL)
        stop(m, OUTCOME_REFUSED);
    return NULL;
}

static const uint32_t *locate_constant(struct machine *m, const struct operand *operand)
{
    size_t row = operand_index(m, operand, 1);
    uint32_t slot = operand->index[0];

    if (slot >= BUFFER_SLOTS || !m->has_constants[slot])
        stop(m, OUTCOME_REFUSED);
    else if (row >= m->memory->constants[slot].count / 4)
        stop(m, OUTCOME_UNDEFINED);
    else
        return &m->memory->constants[slot].words[4 * row];
    return NULL;
}

static struct vector read_immediate_buffer(struct machine *m, uint32_t row)
{
    struct vector value = {{0}};

    if (!m->immediate_buffer) {
        stop(m, OUTCOME_REFUSED);
    } else if (row < m->immediate_buffer->words.count / 4) {
        for (unsigned i = 0; i < 4; i++)
            value.words[i] = inst_word(&m->program, m->immediate_buffer, 4 * row + i);
    }
    return value;
}

static struct vector read_register(struct machine *m, const struct operand *source)
{
    struct vector value = {{0}};
    const uint32_t *words;

    switch (source->type) {
    case OPERAND_THREAD_ID:
    case OPERAND_THREAD_IN_GROUP:
    case OPERAND_THREAD_INDEX:
        return (struct vector){{m->invocation}};
    case OPERAND_GROUP_ID:
        return value;
    case OPERAND_IMMEDIATE_BUFFER:
        return read_immediate_buffer(m, operand_index(m, source, 0));
    case OPERAND_IMMEDIATE32:
    case OPERAND_IMMEDIATE64:
        words = source->literal;
        break;
    case OPERAND_CONSTANT_BUFFER:
        words = locate_constant(m, source);
        break;
    default:
        words = locate(m, source);
    }
    if (words)
        memcpy(value.words, words, sizeof(value.words));
    return value;
}

struct vector read_source(struct machine *m, const struct operand *source)
{
    struct vector plain = read_register(m, source);
    struct vector swizzled;

    for (unsigned i = 0; i < 4; i++)
        swizzled.words[i] = plain.words[swizzle_component(source->swizzle, i)];
    return swizzled;
}

uint32_t read_scalar(struct machine *m, const struct operand *source)
{
    return read_source(m, source).words[0];
}

static unsigned write_mask(const struct operand *destination)
{
    return destination->type == OPERAND_NULL ? 0 : destination->mask;
}

static void write_masked(uint32_t *words, unsigned mask, struct vector value)
{
    for (unsigned i = 0; words && i < 4; i++) {
        if (mask >> i & 1)
            words[i] = value.words[i];
    }
}

void write_result(struct machine *m, const struct operand *destination, struct vector value)
{
    write_masked(locate(m, destination), write_mask(destination), value);
}

static void require_defined(struct machine *m, bool defined)
{
    if (!defined)
        stop(m, OUTCOME_UNDEFINED);
}

static uint64_t read_lane(struct machine *m, const struct operand *source, char type, size_t lane)
{
    struct vector value = read_source(m, source);
    uint64_t bits = is_wide(type)
            ? value.words[2 * lane] | (uint64_t)value.words[2 * lane + 1] << 32
            : value.words[lane];

    require_defined(m, apply_modifiers(type, source->modifiers, &bits));
    return bits;
}

/* The lane whose result a component takes. From doubles, 32-bit results fill the mask in order. */
static unsigned lane_of(const struct operation *operation, unsigned mask, unsigned component)
{
    if (is_wide(operation->results[0]))
        return component / 2;
    if (is_wide(operation->sources[0]))
        return mask_count(mask & mask_of(component)) % 2;
    return component;
}

static struct vector compute_result(struct machine *m, const struct inst *inst, unsigned result)
{
    const struct operation *operation = find_operation(inst->opcode);
    const struct operand *sources = inst->operands + strlen(operation->results);
    unsigned mask = write_mask(&inst->operands[result]);
    char type = operation->results[result];
    struct vector value = {{0}};

    for (unsigned c = 0; c < 4; c++) {
        uint64_t in[4] = {0}, out[2] = {0};

        if (!(mask >> c & 1))
            continue;
        for (unsigned i = 0; operation->sources[i]; i++)
            in[i] = read_lane(m, &sources[i], operation->sources[i], lane_of(operation, mask, c));
        require_defined(m, compute(inst->opcode, in, out));
        if (inst->token & TOKEN_SATURATE)
            require_defined(m, saturate(type, &out[result]));
        value.words[c] = (uint32_t)(out[result] >> (is_wide(type) && c % 2 ? 32 : 0));
    }
    return value;
}

/* Both results, and both places, come from the registers as they were. */
static void execute_two_results(struct machine *m, const struct inst *inst)
{
    struct vector values[2] = {compute_result(m, inst, 0), compute_result(m, inst, 1)};
    uint32_t *places[2] = {locate(m, &inst->operands[0]), locate(m, &inst->operands[1])};
    unsigned masks[2] = {write_mask(&inst->operands[0]), write_mask(&inst->operands[1])};

    require_defined(m, !places[0] || places[0] != places[1] || !(masks[0] & masks[1]));
    write_masked(places[0], masks[0], values[0]);
    write_masked(places[1], masks[1], values[1]);
}

static void execute_dot(struct machine *m, const struct inst *inst, unsigned count)
{
    uint64_t a[4], b[4], sum = 0;
    struct vector value;

    for (unsigned i = 0; i < count; i++) {
        a[i] = read_lane(m, &inst->operands[1], 'f', i);
        b[i] = read_lane(m, &inst->operands[2], 'f', i);
    }
    require_defined(m, compute_dot(count, a, b, &sum));
    if (inst->token & TOKEN_SATURATE)
        require_defined(m, saturate('f', &sum));
    for (unsigned i = 0; i < 4; i++)
        value.words[i] = (uint32_t)sum;
    write_result(m, &inst->operands[0], value);
}

void execute_arithmetic(struct machine *m, const struct inst *inst)
{
    const struct operation *operation = find_operation(inst->opcode);

    if (inst->opcode >= OP_DP2 && inst->opcode <= OP_DP4)
        execute_dot(m, inst, 2u + inst->opcode - OP_DP2);
    else if (!operation)
        stop(m, OUTCOME_REFUSED);
    else if (operation->results[1])
        execute_two_results(m, inst);
    else
        write_result(m, &inst->operands[0], compute_result(m, inst, 0));
}
