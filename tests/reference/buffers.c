/* Raw and structured buffers, shared memory and atomics. */
#include "integer.h"
#include "machine.h"

enum {
    /* Values of word_use.how. An atomic whose order does not matter uses its opcode. */
    USE_READ = OPCODE_LIMIT,
    USE_EXCLUSIVE,

    SEVERAL_INVOCATIONS = UINT16_MAX,
};

struct address {
    struct view *view; /* NULL after a failure. */
    uint64_t offset;   /* In bytes, as is `end`. */
    uint64_t end;      /* Of the structure, or of a raw buffer. */
};

static bool names_buffer(const struct operand *operand)
{
    return operand->index[0] < BUFFER_SLOTS
            && (operand->type == OPERAND_RESOURCE || operand->type == OPERAND_UAV
                    || operand->type == OPERAND_SHARED_MEMORY);
}

static struct view *view_slot(struct machine *m, const struct operand *operand)
{
    if (operand->type == OPERAND_RESOURCE)
        return &m->srvs[operand->index[0]];
    return &(operand->type == OPERAND_UAV ? m->uavs : m->shared)[operand->index[0]];
}

static struct word_buffer *shared_buffer(struct machine *m, const struct inst *inst)
{
    struct word_buffer *buffer = &m->shared_memory[inst->operands[0].index[0]];
    uint64_t size = inst_word(&m->program, inst, 0);

    if (inst->opcode == OP_DCL_TGSM_STRUCTURED)
        size *= inst_word(&m->program, inst, 1);
    if (size > sizeof(buffer->words))
        stop(m, OUTCOME_REFUSED);
    else
        buffer->count = (uint32_t)size / 4;
    return buffer;
}

bool declare_buffer(struct machine *m, const struct inst *inst)
{
    bool structured = inst->opcode == OP_DCL_UAV_STRUCTURED
            || inst->opcode == OP_DCL_TGSM_STRUCTURED || inst->opcode == OP_DCL_RESOURCE_STRUCTURED;
    struct view *view;

    if (inst->opcode < OP_DCL_UAV_RAW || inst->opcode > OP_DCL_RESOURCE_STRUCTURED
            || !names_buffer(&inst->operands[0]))
        return false;
    view = view_slot(m, &inst->operands[0]);
    view->stride = structured ? inst_word(&m->program, inst, 0) : 0;
    if (inst->operands[0].type == OPERAND_RESOURCE)
        view->buffer = &m->memory->views[inst->operands[0].index[0]];
    else if (inst->operands[0].type == OPERAND_UAV)
        view->buffer = &m->memory->uavs[inst->operands[0].index[0]];
    else
        view->buffer = shared_buffer(m, inst);
    return true;
}

/* A raw buffer takes `first` as its offset; a structured one takes an index and an offset. */
static struct address find_address(
        struct machine *m, const struct operand *resource, uint64_t first, uint64_t second)
{
    struct view *view;

    if (!names_buffer(resource) || !view_slot(m, resource)->buffer) {
        stop(m, OUTCOME_REFUSED);
        return (struct address){0};
    }
    view = view_slot(m, resource);
    if (!view->stride)
        return (struct address){view, first, UINT64_MAX};
    return (struct address){view, first * view->stride + second, (first + 1) * view->stride};
}

static struct address read_address(
        struct machine *m, const struct operand *resource, const struct operand *parts, bool two)
{
    uint32_t first = read_scalar(m, &parts[0]);

    return find_address(m, resource, first, two ? read_scalar(m, &parts[1]) : 0);
}

/* Invocations may share a word only if all of them read it, or all apply one commuting atomic. */
static bool note_use(struct word_use *use, uint32_t invocation, unsigned how)
{
    if (!use->how) {
        *use = (struct word_use){(uint16_t)how, (uint16_t)invocation};
    } else if (use->invocation == invocation) {
        if (use->how != how)
            use->how = USE_EXCLUSIVE;
    } else {
        use->invocation = SEVERAL_INVOCATIONS;
        return use->how == how && how != USE_EXCLUSIVE;
    }
    return true;
}

/* Past the end, the result rests on the device's robustness, so that counts as undefined. */
static uint32_t *use_word(struct machine *m, struct address address, uint64_t word, unsigned how)
{
    uint64_t offset = address.offset + 4 * word;

    if (address.view && offset % 4 == 0 && offset < address.end
            && offset / 4 < address.view->buffer->count
            && note_use(&address.view->uses[offset / 4], m->invocation, how))
        return &address.view->buffer->words[offset / 4];
    stop(m, OUTCOME_UNDEFINED);
    return NULL;
}

static void execute_load(struct machine *m, const struct inst *inst, bool structured)
{
    const struct operand *resource = &inst->operands[structured ? 3 : 2];
    struct address address = read_address(m, resource, &inst->operands[1], structured);
    struct vector value = {{0}};

    for (unsigned i = 0; i < 4; i++) {
        const uint32_t *word = inst->operands[0].mask >> i & 1
                ? use_word(m, address, swizzle_component(resource->swizzle, i), USE_READ)
                : NULL;

        value.words[i] = word ? *word : 0;
    }
    write_result(m, &inst->operands[0], value);
}

static void execute_store(struct machine *m, const struct inst *inst, bool structured)
{
    struct address address = read_address(m, &inst->operands[0], &inst->operands[1], structured);
    struct vector value = read_source(m, &inst->operands[structured ? 3 : 2]);

    for (unsigned i = 0; i < mask_count(inst->operands[0].mask); i++) {
        uint32_t *word = use_word(m, address, i, USE_EXCLUSIVE);

        if (word)
            *word = value.words[i];
    }
}

static void execute_atomic(struct machine *m, const struct inst *inst, bool returns)
{
    bool compares = inst->opcode == OP_ATOMIC_CMP_STORE || inst->opcode == OP_IMM_ATOMIC_CMP_EXCH;
    const struct operand *operands = inst->operands + returns;
    struct vector parts = read_source(m, &operands[1]);
    struct address address = find_address(m, &operands[0], parts.words[0], parts.words[1]);
    uint32_t comparand = read_scalar(m, &operands[2]);
    uint32_t value = read_scalar(m, &operands[2 + compares]);
    uint32_t *word = use_word(m, address, 0, returns || compares ? USE_EXCLUSIVE : inst->opcode);
    uint32_t old;

    if (!word)
        return;
    old = *word;
    *word = compute_atomic(inst->opcode, old, comparand, value);
    if (returns)
        write_result(m, &inst->operands[0], (struct vector){{old, old, old, old}});
}

bool execute_buffer_access(struct machine *m, const struct inst *inst)
{
    unsigned opcode = inst->opcode;

    if (opcode == OP_LD_RAW || opcode == OP_LD_STRUCTURED)
        execute_load(m, inst, opcode == OP_LD_STRUCTURED);
    else if (opcode == OP_STORE_RAW || opcode == OP_STORE_STRUCTURED)
        execute_store(m, inst, opcode == OP_STORE_STRUCTURED);
    else if (opcode >= OP_ATOMIC_AND && opcode <= OP_ATOMIC_UMIN)
        execute_atomic(m, inst, false);
    else if (opcode >= OP_IMM_ATOMIC_IADD && opcode <= OP_IMM_ATOMIC_UMIN)
        execute_atomic(m, inst, true);
    else
        return false;
    return true;
}
