/* A whole random program: its inputs, its declarations and its routines. */
#include <stdlib.h>

#include "generator.h"

enum {
    SLOT_REGISTERS = 96, /* The translator keeps r0 to r95 as SSA values. */
    /* A crowded program also uses all of these, and so more registers than have slots. */
    FIRST_CROWD = MAX_POOL,
    CROWD_END = 105,
};

struct plan {
    unsigned subroutines;
    unsigned shared_registers; /* How many of the pool the subroutines may write. */
    bool crowded;
};

static void choose_weights(struct generator *g)
{
    static const uint8_t usual[FAMILY_COUNT] = {[FAMILY_MOVE] = 8,
            [FAMILY_INTEGER] = 4,
            [FAMILY_BITS] = 3,
            [FAMILY_NARROW] = 3,
            [FAMILY_PAIR] = 1,
            [FAMILY_FLOAT] = 6,
            [FAMILY_CONVERT] = 3,
            [FAMILY_LOGIC] = 6,
            [FAMILY_DOUBLE] = 8,
            [FAMILY_LOAD] = 2,
            [FAMILY_STORE] = 2,
            [FAMILY_ATOMIC] = 2,
            [FAMILY_IF] = 5,
            [FAMILY_LOOP] = 6,
            [FAMILY_SWITCH] = 2,
            [FAMILY_JUMP] = 5,
            [FAMILY_CALL] = 5};

    for (unsigned i = 0; i < FAMILY_COUNT; i++) {
        bool rare = i == FAMILY_DOUBLE || i == FAMILY_ATOMIC;
        bool absent = i != FAMILY_MOVE && i != FAMILY_CALL && chance(g, rare ? 75 : 20);

        g->weights[i] = absent ? 0 : (uint8_t)(usual[i] << random_below(g, 2));
    }
}

static void choose_pool(struct generator *g, bool crowded)
{
    /* Around the ends of the words of a register set, and of the slots. */
    static const unsigned bases[] = {6, 14, 30, 62, SLOT_REGISTERS - 3, SLOT_REGISTERS - 1, 4091};
    unsigned base = !crowded && chance(g, 25) ? PICK(g, bases) : 0;

    g->pool_size = 2 + random_below(g, MAX_POOL - 1);
    for (unsigned i = 0; i < g->pool_size; i++)
        g->pool[i].number = i && base ? base + i : i;
}

static void add_rows(
        struct generator *g, struct word_buffer *buffer, enum kind kind, unsigned count)
{
    for (; count; count--, buffer->count += 4)
        random_row(g, kind, &buffer->words[buffer->count]);
}

static void fill_memory(struct generator *g, struct memory *memory)
{
    *memory = (struct memory){0};
    for (unsigned row = 0; row < ROW_COUNT; row++)
        add_rows(g, &memory->constants[0], row, 2);
    for (unsigned row = 0; row < ROW_COUNT * INVOCATIONS; row++)
        add_rows(g, &memory->views[0], row % ROW_COUNT, 1);
    add_rows(g, &memory->views[1], KIND_BITS, SCRATCH_SIZE / 16 * INVOCATIONS);
    memory->uavs[0].count = RESULT_STRIDE / 4 * INVOCATIONS;
    memory->uavs[1].count = COMMON_OFFSET / 4 + COMMUTING_ATOMICS;
    for (unsigned i = 0; i < MAX_BUFFER_WORDS; i++)
        memory->uavs[0].words[i] = memory->uavs[1].words[i] = FILLER;
}

static void declare_immediate_buffer(struct generator *g)
{
    struct text rows[ROW_COUNT];

    for (unsigned i = 0; i < ROW_COUNT; i++) {
        uint32_t row[4];

        random_row(g, i, row);
        rows[i] = format("{0x%x, 0x%x, 0x%x, 0x%x}", row[0], row[1], row[2], row[3]);
    }
    add_line(g, "dcl_immediateConstantBuffer {%s, %s, %s, %s}", rows[0].chars, rows[1].chars,
            rows[2].chars, rows[3].chars);
}

static void add_declarations(struct generator *g, const struct plan *plan)
{
    add_line(g, "cs_5_0");
    add_line(g, "dcl_globalFlags %senableDoublePrecisionFloatOps | enable11_1DoubleExtensions",
            chance(g, 50) ? "refactoringAllowed | " : "");
    declare_immediate_buffer(g);
    add_line(g, "dcl_constantbuffer cb0[%d], dynamicIndexed", 2 * ROW_COUNT);
    add_line(g, "dcl_resource_structured t0, %d", 16 * ROW_COUNT);
    add_line(g, "dcl_resource_raw t1");
    add_line(g, "dcl_uav_structured u0, %d", RESULT_STRIDE);
    add_line(g, "dcl_uav_raw u1");
    add_line(g, "dcl_input vThreadID.x");
    add_line(g, "dcl_temps %u", plan->crowded ? CROWD_END : g->pool[g->pool_size - 1].number + 1);
    add_line(g, "dcl_indexableTemp x0[4], 4");
    add_line(g, "dcl_indexableTemp x1[3], 2");
    if (g->has_shared_memory) {
        add_line(g, "dcl_tgsm_raw g0, %d", SCRATCH_SIZE * INVOCATIONS);
        add_line(g, "dcl_tgsm_structured g1, %d, %d", SCRATCH_SIZE, INVOCATIONS);
    }
    add_line(g, "dcl_thread_group %d, 1, 1", INVOCATIONS);
}

/* Some registers and components stay unwritten. */
static void add_first_values(struct generator *g)
{
    for (unsigned i = 0; i < g->pool_size; i++) {
        enum kind kind = g->weights[FAMILY_DOUBLE] && chance(g, 40) ? KIND_DOUBLE
                                                                    : random_below(g, KIND_DOUBLE);
        unsigned mask = chance(g, 80) ? 15 : random_mask(g);
        struct destination into = {
                format("r%u.%s", g->pool[i].number, mask_text(mask).chars), &g->pool[i], mask};

        if (chance(g, 75)) {
            add_input_load(g, into, kind);
        } else if (chance(g, 60)) {
            add_line(g, "mov %s, %s", into.text.chars, literal(g, kind).chars);
            note_kind(&into, kind);
        }
    }
}

/* Each register takes from the next, so every one is live around the loop and after it. */
static void add_crowded_loop(struct generator *g, struct scope scope)
{
    add_line(g, "iadd r%d.y, vThreadID.x, l(1)", FIRST_CROWD);
    add_line(g, "loop");
    add_line(g, "mov r%d.x, r0.x", CROWD_END - 1);
    for (unsigned i = FIRST_CROWD; i < CROWD_END - 1; i++)
        add_line(g, "iadd r%u.x, r%u.x, r%u.x", i, i + 1, i % 8 ? i : i % g->pool_size);
    add_line(g, "ushr r%d.y, r%d.y, l(1)", FIRST_CROWD, FIRST_CROWD);
    add_line(g, "breakc_z r%d.y", FIRST_CROWD);
    scope.can_break = scope.can_continue = true;
    add_statements(g, scope, 4);
    add_line(g, "endloop");
    for (unsigned i = FIRST_CROWD + 1; i < CROWD_END; i++)
        add_line(g, "imad r%d.x, r%d.x, l(3), r%u.x", FIRST_CROWD, FIRST_CROWD, i);
    add_line(g, "store_structured u0.x, vThreadID.x, l(%d), r%d.x", OTHER_RESULTS_OFFSET,
            FIRST_CROWD);
}

static void add_main(struct generator *g, const struct plan *plan)
{
    struct scope scope = {
            .callees = plan->subroutines, .first_counter = plan->shared_registers, .is_main = true};

    g->writable = g->pool_size;
    add_first_values(g);
    if (plan->crowded)
        add_crowded_loop(g, scope);
    add_statements(g, scope, 8 + random_below(g, plan->crowded || plan->subroutines ? 8 : 18));
    for (unsigned i = 0; i < g->pool_size; i++) {
        if (!i || chance(g, 90))
            add_result_store(g, i);
    }
    if (g->has_arrays && !plan->crowded)
        add_line(g, "store_structured u0.xyzw, vThreadID.x, l(%d), x0[%u].xyzw",
                OTHER_RESULTS_OFFSET, random_below(g, 4));
    add_line(g, "ret");
}

static void add_subroutines(struct generator *g, const struct plan *plan)
{
    g->writable = plan->shared_registers;
    for (unsigned i = 0; i < plan->subroutines; i++) {
        add_line(g, "label l%u", i);
        add_statements(g, (struct scope){.depth = 2, .callees = i}, 1 + random_below(g, 5));
        add_line(g, "ret");
    }
}

static void write_program(struct generator *g)
{
    struct plan plan = {.crowded = chance(g, 1)};

    choose_weights(g);
    choose_pool(g, plan.crowded);
    g->has_arrays = chance(g, 25);
    g->has_shared_memory = chance(g, 10);
    if (chance(g, 15)) {
        plan.subroutines = 1 + random_below(g, 3);
        plan.shared_registers = 1 + random_below(g, g->pool_size - 1);
    }
    g->sample->count = 0;
    fill_memory(g, &g->sample->memory);
    add_declarations(g, &plan);
    add_main(g, &plan);
    add_subroutines(g, &plan);
}

/* Whether a float is exact shows only in a run, so this runs the program and takes out each
 * instruction that turns out to be undefined. None of those is part of a loop's counting. */
static struct run remove_undefined(struct sample *sample)
{
    for (;;) {
        struct memory result;
        struct run run = sample_interpret(sample, &result);
        size_t line = (size_t)run.instruction + 1;

        if (run.outcome != OUTCOME_UNDEFINED || line_depth_change(sample->lines[line]))
            return run;
        sample_remove_lines(sample, line, 1);
    }
}

void sample_generate(struct sample *sample, uint64_t seed)
{
    for (;;) {
        struct generator g = {.sample = sample, .random = seed};
        struct run run;

        write_program(&g);
        run = remove_undefined(sample);
        if (run.outcome == OUTCOME_FINISHED)
            return;
        if (run.outcome != OUTCOME_UNDEFINED) {
            fputs("the generator made an endless or malformed program:\n", stderr);
            sample_print_test(sample, stderr);
            abort();
        }
        seed = g.random;
    }
}
