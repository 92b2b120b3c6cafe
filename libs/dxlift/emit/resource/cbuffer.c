#include "emit/resource/cbuffer.h"

#include "emit/core/cfg.h"
#include "emit/resource/factor.h"

enum {
    LONGEST_PLAIN_RUN = 16 /* Of offsets from an index whose stride is unknown. */
};

/* How many vectors have `component` within the first `words` words. */
static uint32_t vectors_with(uint32_t words, unsigned component)
{
    return (words + 3 - component) / 4;
}

static struct component read_root_constant(struct emitter *e, const struct bound_resource *bound,
        struct component index, unsigned component)
{
    struct component vector = index_min(e, index, vectors_with(bound->word_limit, component) - 1);

    return load_push_word(
            e, bound->entry->push_offset + 4 * component, index_multiply(e, vector, 4));
}

/* An array of push constants takes only dynamically uniform indices ("Push Constant Interface"),
 * and a loop's counter is one. Drivers keep the variable in registers. */
static void search_root_constants(struct emitter *e, const struct bound_resource *bound,
        struct component index, unsigned mask, struct component reg[4])
{
    struct value vector = make_value(0, TYPE_U32, 4);
    struct value wanted = scalar(e, index, TYPE_U32);
    struct counted_loop loop;
    struct if_block branch;

    if (!e->resource.found_constants)
        e->resource.found_constants =
                spv_variable(&e->spv, SpvStorageClassPrivate, type_of(e, vector), 0);
    SPV_DO(&e->spv, SpvOpStore, e->resource.found_constants, constant_like(e, vector, 0).id);
    loop = begin_counted_loop(e, literal(0), vectors_with(bound->word_limit, 0));
    for (unsigned i = 0; i < 4; i++)
        reg[i] = mask >> i & 1 && i < bound->word_limit
                ? read_root_constant(e, bound, component_of(loop.counter, 0), i)
                : literal(0);
    branch = push_if(e, compare(e, SpvOpIEqual, loop.counter, wanted));
    SPV_DO(&e->spv, SpvOpStore, e->resource.found_constants, compose(e, reg, 4, TYPE_U32).id);
    pop_if(e, branch);
    end_counted_loop(e, &loop, 1);
    decompose_four(load_value(e, e->resource.found_constants, TYPE_U32, 4), reg);
}

static ALWAYS_INLINE void load_constant_vector(struct emitter *e,
        const struct descriptor *descriptor, struct component index, struct component reg[4])
{
    /* A literal needs no id of its own if its vector is already loaded. */
    uint32_t kind = CSE_CONSTANTS | (uint32_t)is_literal(index) << 8 | descriptor->index << 10;
    uint32_t element = is_literal(index) ? index.id : u32_id(e, index);
    uint64_t key = key_of(descriptor->base, element);
    uint32_t id = cse_find(e, kind, key);

    if (!id) {
        element = is_literal(index) ? spv_u32(&e->spv, element) : element;
        id = cse_insert(e, kind, key, load_constants(e, descriptor, element).id);
    }
    decompose_four(make_value(id, descriptor->bound->type, 4), reg);
}

HOT_INLINE bool read_constants_fast(
        struct emitter *e, struct bound_resource *bound, uint32_t index, struct component reg[4])
{
    if (!bound->is_single || bound->word_limit || index >= bound->vectors)
        return false;
    load_constant_vector(
            e, &(struct descriptor){.bound = bound, .base = bound->variable}, literal(index), reg);
    return true;
}

static NO_INLINE void read_limited_constants(struct emitter *e, const struct descriptor *descriptor,
        struct component index, unsigned mask, struct component reg[4])
{
    const struct bound_resource *bound = descriptor->bound;
    bool is_pushed = bound->entry->kind == DXLIFT_BIND_ROOT_CONSTANTS;
    bool is_searched = is_pushed && !is_literal(index) && !e->options->use_push_buffer
            && bound->word_limit > 4;

    if (is_searched)
        search_root_constants(e, bound, index, mask, reg);
    else if (!is_pushed)
        load_constant_vector(
                e, descriptor, index_min(e, index, vectors_with(bound->word_limit, 0) - 1), reg);
    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        struct component in_range =
                index_below(e, index, literal(vectors_with(bound->word_limit, component)));

        if (is_pushed && !is_searched)
            reg[component] =
                    in_range.id ? read_root_constant(e, bound, index, component) : in_range;
        reg[component] = index_select(e, in_range, reg[component], literal(0));
    }
}

/* Makes the vector that `reg` holds 0, unless the condition holds. */
static void select_constants(struct emitter *e, struct component condition, struct component reg[4])
{
    struct value vector = make_value(reg[0].id, reg[0].type, 4);
    uint64_t key = key_of(condition.id, vector.id);
    uint32_t id = cse_find(e, CSE_OPERATION | SpvOpSelect << 8, key);

    if (!id) {
        const struct component conditions[4] = {condition, condition, condition, condition};
        struct value test = compose(e, conditions, 4, TYPE_BOOL);

        id = build_select(e, test, vector, constant_like(e, vector, 0)).id;
        cse_insert(e, CSE_OPERATION | SpvOpSelect << 8, key, id);
    }
    decompose_four(value_like(vector, id), reg);
}

/* How many adjacent offsets from `base` can share one check. A negative `base` can be out of range
 * for one offset and in range for the next, so a run ends at each offset that could bring it to 0.
 * The run that crosses the type's end reads 0 as a whole, so it must lie past the declared size,
 * where Direct3D allows that (D3D11.3 §7.5). */
static uint32_t run_of_offsets(
        const struct emitter *e, const struct bound_resource *bound, struct component base)
{
    uint32_t run = largest_index(base) <= INT32_MAX ? LONGEST_PLAIN_RUN : known_factor(e, base);
    uint32_t declared = bound->info.size ? bound->info.size / 16 : bound->vectors;

    return e->optimizes && bound->entry->kind != DXLIFT_BIND_ADDRESS
                    && declared + run <= bound->vectors + bound->padding
            ? run
            : 1;
}

/* Robust access covers no index past the array's type ("Shader Out-of-Bounds Memory Access"), so
 * the index is clamped. Direct3D binds at most 4096 vectors, so padding after those reads 0 with no
 * further test. A buffer that is only an address has no bounds to keep. */
static NO_INLINE void read_indexed_constants(struct emitter *e, const struct descriptor *descriptor,
        struct component base, uint32_t offset, struct component reg[4])
{
    const struct bound_resource *bound = descriptor->bound;
    uint32_t run = offset < bound->vectors ? run_of_offsets(e, bound, base) : 1;
    uint32_t last = bound->vectors + bound->padding - run;
    struct component first = index_add(e, base, literal(offset - offset % run));
    struct component in_range;

    /* Drivers fold the rest of the offset into the load. */
    load_constant_vector(
            e, descriptor, index_add(e, index_min(e, first, last), literal(offset % run)), reg);
    if (bound->padding) {
        use_feature(e, DXLIFT_FEATURE_ROBUST_BUFFER);
    } else if (bound->entry->kind != DXLIFT_BIND_ADDRESS) {
        in_range = index_below(e, first, literal(last + 1));
        if (!is_literal(in_range))
            select_constants(e, in_range, reg);
    }
}

void read_constants_at(struct emitter *e, struct bound_resource *bound,
        struct descriptor_index which, struct component base, uint32_t offset, unsigned mask,
        struct component reg[4])
{
    struct descriptor descriptor;

    if (is_literal(base) && base.id + offset >= bound->vectors) {
        memset(reg, 0, 4 * sizeof(*reg));
        return;
    }
    descriptor = find_descriptor(e, bound, which);
    if (bound->word_limit)
        read_limited_constants(e, &descriptor, index_add(e, base, literal(offset)), mask, reg);
    else if (is_literal(base))
        load_constant_vector(e, &descriptor, literal(base.id + offset), reg);
    else
        read_indexed_constants(e, &descriptor, base, offset, reg);
}

/* One of the two words of an interface slot. */
static struct component instance_word(struct emitter *e, struct component slot, unsigned word)
{
    struct component reg[4] = {0};

    read_constants(e, &e->resource.bound[e->shader->instances_resource],
            (struct descriptor_index){0}, index_shift_right(e, slot, 1), 5u << word, reg);
    return index_select(e, index_and(e, slot, 1), reg[2 + word], reg[word]);
}

void read_instance(struct emitter *e, struct component slot, unsigned mask, struct component reg[4])
{
    /* `this` is the constant buffer, the offset in it, the first texture and the first sampler. */
    static const struct {
        uint8_t shift;
        uint16_t mask;
    } fields[4] = {{0, 0xf}, {16, 0xffff}, {8, 0xff}, {4, 0xf}};
    struct component bases = instance_word(e, slot, 0);

    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        struct component field =
                component ? index_shift_right(e, bases, fields[component].shift) : bases;

        reg[component] = index_and(e, field, fields[component].mask);
    }
}

struct component instance_table(struct emitter *e, struct component slot)
{
    return instance_word(e, slot, 1);
}
