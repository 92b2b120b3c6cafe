/* Random control flow. Every loop either has a counter that nothing else writes, or runs once. */
#include "generator.h"

enum {
    MAX_DEPTH = 5,
    MAX_CASES = 4,
};

static const char *random_test(struct generator *g)
{
    return chance(g, 60) ? "nz" : "z";
}

static void add_tested(struct generator *g, const char *mnemonic, const char *rest)
{
    struct text tested = condition(g);

    add_line(g, "%s_%s %s%s", mnemonic, random_test(g), tested.chars, rest);
}

static void add_jump(struct generator *g, struct scope scope, bool conditional)
{
    const char *mnemonic = "ret";

    if (scope.can_continue && chance(g, 40))
        mnemonic = "continue";
    else if (scope.can_break && chance(g, 85))
        mnemonic = "break";
    else if (scope.is_main)
        add_result_store(g, random_below(g, g->pool_size));
    if (conditional)
        add_tested(g, format("%sc", mnemonic).chars, "");
    else
        add_line(g, "%s", mnemonic);
}

static void add_dead_code(struct generator *g, struct scope scope)
{
    if (chance(g, 15))
        add_statements(g, scope, 1 + random_below(g, 3));
}

/* Leaving the main program ends what a run can show, so that is kept rare. */
static bool wants_jump(struct generator *g, struct scope scope, unsigned percent)
{
    return chance(g, scope.can_break || !scope.is_main ? percent : percent / 6);
}

static void add_arm(struct generator *g, struct scope scope, unsigned size, unsigned jump_percent)
{
    add_statements(g, scope, size);
    if (wants_jump(g, scope, jump_percent)) {
        add_jump(g, scope, false);
        add_dead_code(g, scope);
    }
}

static void add_if(struct generator *g, struct scope scope, unsigned size)
{
    unsigned else_size = chance(g, 50) ? random_below(g, size + 1) : 0;

    add_tested(g, "if", "");
    add_arm(g, scope, size - else_size, 35);
    if (else_size || chance(g, 10)) {
        add_line(g, "else");
        add_arm(g, scope, else_size, 35);
    }
    add_line(g, "endif");
}

static void add_single_pass(struct generator *g, struct scope scope, unsigned size)
{
    scope.can_continue = false;
    add_line(g, "loop");
    add_statements(g, scope, size);
    add_jump(g, scope, false);
    add_dead_code(g, scope);
    add_line(g, "endloop");
}

static void add_loop_step(struct generator *g, struct scope scope, const char *counter)
{
    if (chance(g, 70)) {
        add_line(g, "breakc_z %s", counter);
    } else {
        add_line(g, "if_z %s", counter);
        scope.can_continue = false;
        add_statements(g, scope, random_below(g, 2));
        add_line(g, "break");
        add_line(g, "endif");
    }
    add_line(g, "iadd %s, %s, l(-1)", counter, counter);
}

/* The step may stand anywhere in the body; only what follows it may continue. */
static void add_counted_loop(struct generator *g, struct scope scope, unsigned size,
        struct pool_register *reg, unsigned component)
{
    struct text counter = format("r%u.%s", reg->number, mask_text(1u << component).chars);
    unsigned before_step = chance(g, 60) ? 0 : random_below(g, size + 1);

    if (chance(g, 25))
        add_line(g, "mov %s, l(%u)", counter.chars, 2 + random_below(g, 2));
    else if (chance(g, 60))
        add_line(g, "umin %s, vThreadID.x, l(4)", counter.chars);
    else
        add_line(g, "and %s, %s, l(3)", counter.chars, scalar_source(g, KIND_BITS).chars);
    reg->kinds[component] = KIND_SMALL;
    reg->locked |= 1u << component;
    add_line(g, "loop");
    scope.can_continue = false;
    add_statements(g, scope, before_step);
    add_loop_step(g, scope, counter.chars);
    scope.can_continue = true;
    add_arm(g, scope, size - before_step, 10);
    add_line(g, "endloop");
    reg->locked &= ~(1u << component);
}

static void add_loop(struct generator *g, struct scope scope, unsigned size)
{
    struct pool_register *reg =
            &g->pool[scope.first_counter + random_below(g, g->writable - scope.first_counter)];
    unsigned component = random_below(g, 4);

    scope.can_break = true;
    /* A subroutine has no register that its own callees leave alone. */
    if (!scope.is_main)
        scope.callees = 0;
    if (reg->locked >> component & 1 || mask_count(reg->locked) == 2 || chance(g, 10))
        add_single_pass(g, scope, size);
    else
        add_counted_loop(g, scope, size, reg, component);
}

/* `unused` has a bit for each of `labels` that the switch does not have yet. */
static void add_label(struct generator *g, unsigned *unused)
{
    static const char *const labels[] = {"default", "case l(0)", "case l(1)", "case l(2)",
            "case l(3)", "case l(4)", "case l(5)", "case l(7)", "case l(-1)"};
    unsigned which = random_below(g, 5);

    while (!(*unused >> which & 1))
        which = random_below(g, ARRAY_SIZE(labels));
    *unused &= ~(1u << which);
    add_line(g, "%s", labels[which]);
}

static void add_switch(struct generator *g, struct scope scope, unsigned size)
{
    struct text selector =
            chance(g, 70) ? masked_scalar(g, chance(g, 70) ? 3 : 7) : scalar_source(g, KIND_SMALL);
    unsigned cases = random_below(g, MAX_CASES) + chance(g, 97);
    bool falls_through = chance(g, 20);
    unsigned unused = ~0u;

    scope.can_break = true;
    add_line(g, "switch %s", selector.chars);
    for (; cases; cases--) {
        unsigned part = cases == 1 ? size : random_below(g, size / 2 + 2);

        size -= min_u32(part, size);
        add_label(g, &unused);
        if (chance(g, 25))
            add_label(g, &unused);
        add_statements(g, scope, part);
        if (falls_through && chance(g, 50))
            continue;
        if (chance(g, 35))
            add_jump(g, scope, false);
        else
            add_line(g, "break");
        add_dead_code(g, scope);
    }
    add_line(g, "endswitch");
}

static void add_call(struct generator *g, struct scope scope)
{
    unsigned label = random_below(g, scope.callees);

    if (chance(g, 50))
        add_line(g, "call l%u", label);
    else
        add_tested(g, "callc", format(", l%u", label).chars);
}

static bool is_possible(struct generator *g, struct scope scope, enum family family)
{
    if (family == FAMILY_CALL)
        return scope.callees;
    if (family == FAMILY_JUMP)
        return wants_jump(g, scope, 100);
    return family < FAMILY_IF || scope.depth < MAX_DEPTH;
}

static enum family random_family(struct generator *g, struct scope scope)
{
    for (;;) {
        enum family family = random_below(g, FAMILY_COUNT);

        if (random_below(g, 16) < g->weights[family] && is_possible(g, scope, family))
            return family;
    }
}

/* Returns its own size. A construct gets a body even if that overdraws `size` by one. */
static unsigned add_statement(struct generator *g, struct scope scope, unsigned size)
{
    enum family family = random_family(g, scope);
    unsigned inner_size = min_u32(size, 2 + random_below(g, scope.depth ? 6 : 12));
    struct scope inner = scope;

    inner.depth++;
    switch (family) {
    case FAMILY_IF:
        add_if(g, inner, inner_size);
        return 1 + inner_size;
    case FAMILY_LOOP:
        add_loop(g, inner, inner_size);
        return 1 + inner_size;
    case FAMILY_SWITCH:
        add_switch(g, inner, inner_size);
        return 1 + inner_size;
    case FAMILY_JUMP:
        add_jump(g, scope, true);
        break;
    case FAMILY_CALL:
        add_call(g, scope);
        break;
    case FAMILY_LOAD:
        add_load(g);
        break;
    case FAMILY_STORE:
        add_store(g);
        break;
    case FAMILY_ATOMIC:
        add_atomic(g);
        break;
    default:
        add_arithmetic(g, family);
    }
    return 1;
}

void add_statements(struct generator *g, struct scope scope, unsigned size)
{
    while (size)
        size -= min_u32(size, add_statement(g, scope, size));
}
