/* The generator's state, shared by its files.
 *
 * No two arguments of one call may both draw random numbers: C leaves their order open, and a seed
 * has to mean the same program under every compiler. */
#ifndef DXLIFT_REFERENCE_GENERATOR_H
#define DXLIFT_REFERENCE_GENERATOR_H

#include "base/base.h"
#include "sample.h"

/* A guess at what a component holds. It steers floats to float instructions, where most other
 * values would be undefined; nothing breaks when it is wrong. */
enum kind {
    KIND_BITS,
    KIND_FLOAT,
    KIND_SMALL, /* Fit for an index or a shift count, give or take. */
    KIND_DOUBLE,
    KIND_MASK,
    KIND_COUNT
};

/* Each program favours some families and lacks others, which reaches further than an even mix. */
enum family {
    FAMILY_MOVE,
    FAMILY_INTEGER,
    FAMILY_BITS,
    FAMILY_NARROW,
    FAMILY_PAIR,
    FAMILY_FLOAT,
    FAMILY_CONVERT,
    FAMILY_LOGIC,
    FAMILY_DOUBLE,
    FAMILY_LOAD,
    FAMILY_STORE,
    FAMILY_ATOMIC,
    FAMILY_IF,
    FAMILY_LOOP,
    FAMILY_SWITCH,
    FAMILY_JUMP,
    FAMILY_CALL,
    FAMILY_COUNT
};

enum {
    INVOCATIONS = 8,
    MAX_POOL = 5,

    /* cb0, the immediate constant buffer and each structure of t0 have a row per kind, but none for
     * masks. cb0 has them twice. */
    ROW_COUNT = KIND_MASK,
    /* A structure of u0 belongs to one invocation: a row per pool register, one for the other
     * registers, then two to load and store at will. */
    OTHER_RESULTS_OFFSET = 16 * MAX_POOL,
    SCRATCH_OFFSET = OTHER_RESULTS_OFFSET + 16,
    SCRATCH_SIZE = 32,
    RESULT_STRIDE = SCRATCH_OFFSET + SCRATCH_SIZE,
    /* After each invocation's part, u1 has a word for each commuting atomic, which all may use. */
    COMMON_OFFSET = SCRATCH_SIZE * INVOCATIONS,
    COMMUTING_ATOMICS = 8,
};

/* Few registers do nearly all the work, so that values keep meeting. */
struct pool_register {
    unsigned number;
    unsigned locked; /* Components that count for an open loop; two at most. */
    uint8_t kinds[4];
};

struct generator {
    struct sample *sample;
    uint64_t random;
    uint8_t weights[FAMILY_COUNT];
    struct pool_register pool[MAX_POOL];
    unsigned pool_size;
    unsigned writable; /* How many of the pool, from its start, the current routine may write. */
    bool has_arrays;
    bool has_shared_memory;
};

struct text {
    char chars[120];
};

struct destination {
    struct text text;
    struct pool_register *reg; /* NULL for x#. */
    unsigned mask;
};

/* values.c */
unsigned random_below(struct generator *g, unsigned limit);
bool chance(struct generator *g, unsigned percent);
void random_row(struct generator *g, enum kind kind, uint32_t row[4]);
PRINTF_LIKE(1, 2) struct text format(const char *pattern, ...);
PRINTF_LIKE(2, 3) void add_line(struct generator *g, const char *pattern, ...);

#define PICK(g, array) ((array)[random_below(g, ARRAY_SIZE(array))])

/* operands.c. Sources may add lines that compute their indices. */
struct text mask_text(unsigned mask);
struct text random_swizzle(struct generator *g);
struct text literal(struct generator *g, enum kind kind);
struct text vector_source(struct generator *g, enum kind kind);
struct text scalar_source(struct generator *g, enum kind kind);
struct destination destination(struct generator *g, unsigned mask);
/* `count` components of a register, 1 or 2. */
struct destination scratch(struct generator *g, unsigned count);
/* Two components of a register, or all four, that can hold doubles. */
struct destination double_destination(struct generator *g);
unsigned random_mask(struct generator *g);
void note_kind(const struct destination *written, enum kind kind);
/* Adds lines that compute a scalar, and returns it. */
struct text masked_scalar(struct generator *g, unsigned bits);
struct text condition(struct generator *g);

/* arithmetic.c, for the families up to FAMILY_DOUBLE */
void add_arithmetic(struct generator *g, enum family family);

/* accesses.c */
void add_load(struct generator *g);
void add_store(struct generator *g);
void add_atomic(struct generator *g);
void add_input_load(struct generator *g, struct destination into, enum kind kind);
void add_result_store(struct generator *g, unsigned index);

/* flow.c */
struct scope {
    unsigned depth;
    unsigned callees; /* Labels from 0 up to here may be called. */
    /* Counters avoid the registers that callees write, which are the pool's first. */
    unsigned first_counter;
    bool can_break;
    bool can_continue;
    bool is_main;
};

/* Adds about `size` statements, counting nested ones. */
void add_statements(struct generator *g, struct scope scope, unsigned size);

#endif
