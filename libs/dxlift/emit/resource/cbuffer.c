#include "emit/resource/cbuffer.h"

#include "emit/core/cfg.h"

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
        id = cse_insert(e, kind, key, load_element(e, descriptor, element).id);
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

void read_constants(struct emitter *e, struct bound_resource *bound, struct descriptor_index which,
        struct component index, unsigned mask, struct component reg[4])
{
    struct descriptor descriptor;

    if (is_literal(index) && index.id >= bound->vectors) {
        memset(reg, 0, 4 * sizeof(*reg));
        return;
    }
    descriptor = find_descriptor(e, bound, which);
    if (bound->word_limit)
        read_limited_constants(e, &descriptor, index, mask, reg);
    else /* A huge index must not wrap around into the buffer, past robust access. */
        load_constant_vector(e, &descriptor, index_min(e, index, bound->vectors), reg);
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
