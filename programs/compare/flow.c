#include "flow.h"

#include <string.h>

enum {
    MAX_NESTING = 64,
    /* Four results for each of two destinations, and four loads for each operand. */
    NODES_PER_LINE = 8 + 4 * MAX_OPERANDS,
    /* A flag crosses one loop's back edge in each sweep. */
    SWEEPS = 4,
    PASS_ALL = USE_STORED_FLOAT - 1
};

static const char float_results[] =
        "add mul mad div min max frc exp log rcp rsq sqrt sincos round_ne round_ni round_pi "
        "round_z dp2 dp3 dp4 deriv_rtx deriv_rty deriv_rtx_coarse deriv_rty_coarse deriv_rtx_fine "
        "deriv_rty_fine ";
static const char other_float_readers[] = "eq ne lt ge f32tof16 ftod lod dadd dmul ddiv "
                                          "dfma drcp dmin dmax deq dne dlt dge dtof dtoi dtou ";
static const char logic[] = "and or xor not ";
static const char bit_readers[] = "ushr ishr ubfe ibfe bfrev countbits firstbit_lo firstbit_hi "
                                  "firstbit_shi msad ";
static const char size_keepers[] = "mov iadd add ishl ushr imin umin min utof itof ftou ftoi ";
static const char extent_readers[] = "ult uge ilt ige lt ge imul umul imad umad ";
static const char two_results[] = "sincos imul umul udiv uaddc usubb swapc ";
static const char loop_exits[] = "breakc_z breakc_nz retc_z retc_nz ";
static const char tests[] = "if_z if_nz continuec_z continuec_nz discard_z discard_nz callc_z "
                            "callc_nz ";

struct tracer {
    struct node *nodes;
    uint32_t count;
    uint32_t *temps; /* The node in each component. */
    /* For each open `if`, its condition; for each open loop, its first node. */
    uint32_t conditions[MAX_NESTING], loop_starts[MAX_NESTING];
    unsigned if_depth, loop_depth;
};

static uint32_t add_node(struct tracer *t, struct node node)
{
    t->nodes[t->count] = node;
    return t->count++;
}

static bool is_literal(const struct operand *operand)
{
    return !strcmp(operand->file, "l");
}

static uint32_t read_temp(struct tracer *t, uint32_t component, uint32_t flags)
{
    struct node *node = &t->nodes[t->temps[component]];

    node->use.flags |= flags;
    node->last_read = t->count;
    return t->temps[component];
}

static uint32_t read_source(
        struct tracer *t, const struct operand *operand, unsigned component, uint32_t flags)
{
    struct node load = {.use.flags = flags, .word = operand->swizzle[component]};

    if (operand->relative != DXLIFT_NONE) {
        uint32_t rows = t->nodes[read_temp(t, operand->relative, USE_INTEGER)].factor;

        load.step = 4 * (rows && rows < 4096 ? rows : 1);
    }
    if (!strcmp(operand->file, "r"))
        return read_temp(t, 4 * operand->number + load.word, flags);
    if (starts_with(operand->file, "vthread"))
        return add_node(t, (struct node){.is_position = true});
    if (!is_among(operand->file, "cb v "))
        return 0;
    load.file = operand->file[0];
    load.number = load.file == 'c' ? operand->number : 0;
    load.word += 4 * (operand->offset + operand->number - load.number);
    return add_node(t, load);
}

/* A compiler leaves no write unread, so a value that is overwritten unread reaches its readers by
 * another path. One that a loop reads and then overwrites comes round again. */
static void write_temp(struct tracer *t, uint32_t component, uint32_t id)
{
    uint32_t old = t->temps[component];
    uint32_t loop_start = t->loop_depth ? t->loop_starts[(t->loop_depth - 1) % MAX_NESTING] : 0;

    if (!t->nodes[old].last_read)
        t->nodes[id].other_path = old;
    else if (old && old < loop_start && t->nodes[old].last_read >= loop_start)
        t->nodes[old].other_path = id;
    t->temps[component] = id;
}

static bool is_texture_read(const char *opcode)
{
    return starts_with(opcode, "sample") || starts_with(opcode, "gather4");
}

/* How an instruction reads its source number `n`. */
static uint32_t use_of_source(const char *opcode, unsigned n)
{
    if (is_among(opcode, "movc swapc dmovc "))
        return n ? 0 : USE_CONDITION;
    if (is_among(opcode, "mov dmov "))
        return 0;
    if (starts_with(opcode, "gather4_po") && n == 1)
        return USE_INTEGER;
    if (is_among(opcode, "ftoi ftou "))
        return USE_FLOAT | USE_TRUNCATED;
    if (is_among(opcode, float_results) || is_among(opcode, other_float_readers)
            || is_texture_read(opcode))
        return USE_FLOAT;
    if (is_among(opcode, logic) || is_among(opcode, bit_readers))
        return USE_BITS;
    return strcmp(opcode, "f16tof32") ? USE_INTEGER : USE_HALVES;
}

/* The words of a buffer or a texture that a load or a store names. Only a structure has several. */
static struct node memory_node(
        const struct instruction *inst, const struct operand *resource, unsigned component)
{
    struct node node = {.file = resource->file[0], .number = resource->number, .step = 1};
    const struct operand *offset = resource + (resource == inst->operands ? 2 : -1);

    if (strstr(inst->opcode, "_structured") && is_literal(offset)) {
        node.word = offset->literal[0] / 4 + component;
        node.step = 0;
    }
    return node;
}

static void note_literal(struct tracer *t, const char *opcode, struct node *node, uint32_t literal)
{
    if (is_among(opcode, "imul umul imad umad ") && !node->factor)
        node->factor = literal;
    if (!strcmp(opcode, "ishl"))
        node->factor = 1u << literal % 32;
    if (is_among(opcode, logic))
        node->passes = USE_LOOP_EXIT | USE_HALVES;
    for (unsigned i = 0; i < 2 && is_among(opcode, "eq ne ieq ine "); i++) {
        t->nodes[node->sources[i]].use.flags |= USE_EQUALITY;
        t->nodes[node->sources[i]].use.literal = literal;
    }
}

/* Threads past a size return at once, and a narrow pitch makes them write over each other. */
static void note_position(struct tracer *t, const char *opcode, struct node *node)
{
    struct node *a = &t->nodes[node->sources[0]], *b = &t->nodes[node->sources[1]];

    if (is_among(opcode, size_keepers) && !a->is_position && !b->is_position)
        node->passes |= USE_EXTENT;
    if (is_among(opcode, size_keepers) || is_among(opcode, "imul umul imad umad bfi "))
        node->is_position =
                a->is_position || b->is_position || t->nodes[node->sources[2]].is_position;
    if (is_among(opcode, extent_readers) && a->is_position != b->is_position)
        (a->is_position ? b : a)->use.flags |= USE_EXTENT;
}

/* For an instruction that works on each component by itself. */
static struct node compute_node(
        struct tracer *t, const struct instruction *inst, unsigned first, unsigned component)
{
    const char *opcode = inst->opcode;
    bool moves = is_among(opcode, "mov movc swapc dmov dmovc ");
    struct node node = {.passes = moves || is_among(opcode, logic) ? PASS_ALL : USE_LOOP_EXIT,
            .is_float = is_among(opcode, float_results) || is_among(opcode, "itof utof f16tof32 ")};
    unsigned count = inst->operand_count - first;

    if (is_among(opcode, bit_readers))
        node.passes |= USE_HALVES;
    for (unsigned n = 0; n < count && n < MAX_NODE_SOURCES; n++) {
        uint32_t use = use_of_source(opcode, n);
        uint32_t source = read_source(t, &inst->operands[first + n], component, use);

        if (use == USE_CONDITION)
            continue;
        node.sources[n] = source;
        node.is_float |= node.passes == PASS_ALL && t->nodes[source].is_float;
    }
    for (unsigned n = first; n < inst->operand_count; n++) {
        if (is_literal(&inst->operands[n]))
            note_literal(t, opcode, &node, inst->operands[n].literal[component]);
    }
    note_position(t, opcode, &node);
    return node;
}

static void read_whole_sources(struct tracer *t, const struct instruction *inst, unsigned first)
{
    for (unsigned n = first; n < inst->operand_count; n++) {
        for (unsigned component = 0; component < 4; component++)
            read_source(t, &inst->operands[n], component, use_of_source(inst->opcode, n - first));
    }
}

static void trace_result(struct tracer *t, const struct instruction *inst)
{
    const char *opcode = inst->opcode;
    bool has_status = !strcmp(opcode + strlen(opcode) - 2, "_s");
    unsigned first = is_among(opcode, two_results) || has_status ? 2 : 1;
    const struct operand *resource = NULL;
    uint32_t results[4] = {0};
    uint8_t mask = 0;

    if (inst->operand_count <= first && !starts_with(opcode, "imm_atomic"))
        return;
    for (unsigned n = 0; n < inst->operand_count; n++) {
        if (is_among(inst->operands[n].file, "t u g "))
            resource = &inst->operands[n];
        else if (n < first && strcmp(inst->operands[n].file, "null"))
            mask |= inst->operands[n].mask;
    }
    if (resource || starts_with(opcode, "dp"))
        read_whole_sources(t, inst, first);
    for (unsigned c = 0; c < 4; c++) {
        struct node node = {.is_float = true};

        if (!(mask >> c & 1))
            continue;
        if (resource) {
            node = memory_node(inst, resource, resource->swizzle[c]);
            node.is_float = is_texture_read(opcode) && !starts_with(opcode, "gather4");
        } else if (!starts_with(opcode, "dp")) {
            node = compute_node(t, inst, first, c);
        }
        results[c] = add_node(t, node);
    }
    for (const struct operand *dst = inst->operands; dst < inst->operands + first; dst++) {
        for (unsigned c = 0; c < 4 && !strcmp(dst->file, "r"); c++) {
            if (dst->mask >> c & 1)
                write_temp(t, 4 * dst->number + c, results[c]);
        }
    }
}

static void trace_store(struct tracer *t, const struct instruction *inst)
{
    const struct operand *value = &inst->operands[inst->operand_count - 1];

    for (unsigned c = 0; c < 4; c++) {
        struct node store = memory_node(inst, inst->operands, c);

        read_source(t, &inst->operands[1], c, USE_INTEGER);
        if (!(inst->operands[0].mask >> c & 1) || is_literal(value))
            continue;
        store.use.flags = t->nodes[read_source(t, value, c, 0)].is_float ? USE_STORED_FLOAT
                                                                         : USE_STORED_OTHER;
        add_node(t, store);
    }
}

static void trace_instruction(struct tracer *t, const struct instruction *inst)
{
    const char *opcode = inst->opcode;

    if (is_among(opcode, loop_exits)) {
        read_source(t, inst->operands, 0, USE_CONDITION | USE_LOOP_EXIT);
    } else if (is_among(opcode, tests)) {
        uint32_t condition = read_source(t, inst->operands, 0, USE_CONDITION);

        if (starts_with(opcode, "if"))
            t->conditions[t->if_depth++ % MAX_NESTING] = condition;
    } else if (!strcmp(opcode, "break") && t->if_depth) {
        t->nodes[t->conditions[(t->if_depth - 1) % MAX_NESTING]].use.flags |= USE_LOOP_EXIT;
    } else if (!strcmp(opcode, "endif") && t->if_depth) {
        t->if_depth--;
    } else if (!strcmp(opcode, "loop")) {
        t->loop_starts[t->loop_depth++ % MAX_NESTING] = t->count;
    } else if (!strcmp(opcode, "endloop") && t->loop_depth) {
        t->loop_depth--;
    } else if (!strcmp(opcode, "switch")) {
        read_source(t, inst->operands, 0, USE_INTEGER | USE_LOOP_EXIT); /* Cases are small too. */
    } else if (starts_with(opcode, "atomic_")) {
        read_whole_sources(t, inst, 1);
    } else if (starts_with(opcode, "store_")) {
        trace_store(t, inst);
    } else if (inst->operand_count > 1 && !starts_with(opcode, "dcl_")) {
        trace_result(t, inst);
    }
}

static void inherit(struct node *source, const struct node *reader, uint32_t passes)
{
    source->use.flags |= reader->use.flags & passes;
    if (reader->use.flags & passes & USE_EQUALITY)
        source->use.literal = reader->use.literal;
}

const struct node *trace_flow(struct gpu *gpu, const struct listing *listing, uint32_t *count)
{
    /* Pages that no node reaches are never touched. */
    struct tracer t = {.nodes = gpu_allocate(
                               gpu, (1 + listing->line_count * NODES_PER_LINE) * sizeof(*t.nodes)),
            .count = 1,
            .temps = gpu_allocate(gpu, 4 * listing->temp_count * sizeof(*t.temps))};
    struct instruction instruction;

    for (const char *cursor = listing->text; read_instruction(&cursor, &instruction);)
        trace_instruction(&t, &instruction);
    for (unsigned sweep = 0; sweep < SWEEPS; sweep++) {
        for (const struct node *node = t.nodes + t.count - 1; node > t.nodes; node--) {
            for (unsigned i = 0; i < MAX_NODE_SOURCES; i++)
                inherit(&t.nodes[node->sources[i]], node, node->passes);
            inherit(&t.nodes[node->other_path], node, PASS_ALL);
        }
    }
    *count = t.count;
    return t.nodes;
}
