#include "emit/io/samples.h"

enum {
    MOST_STANDARD_SAMPLES = 16
};

/* The standard patterns: sample i of n is entry n + i, in sixteenths from the pixel's centre. */
static uint32_t declare_standard_positions(struct emitter *e)
{
    static const signed char positions[2 * MOST_STANDARD_SAMPLES][2] = {{0, 0}, {0, 0}, {4, 4},
            {-4, -4}, {-2, -6}, {6, -2}, {-6, 2}, {2, 6}, {1, -3}, {-1, 3}, {5, 1}, {-3, -5},
            {-5, 5}, {-7, -1}, {3, 7}, {7, -7}, {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2},
            {2, 5}, {5, 3}, {3, -5}, {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7},
            {-7, -8}};
    struct spv *b = &e->spv;
    uint32_t type = spv_array(b, spv_type(b, TYPE_F32, 2), ARRAY_SIZE(positions), 0);
    uint32_t ids[ARRAY_SIZE(positions)];

    for (size_t i = 0; i < ARRAY_SIZE(positions); i++) {
        const struct component components[4] = {literal(float_bits((float)positions[i][0] / 16)),
                literal(float_bits((float)positions[i][1] / 16))};

        ids[i] = compose(e, components, 2, TYPE_F32).id;
    }
    return spv_variable(
            b, SpvStorageClassPrivate, type, spv_constant_array(b, type, ids, ARRAY_SIZE(ids)));
}

struct value standard_sample_position(
        struct emitter *e, struct component count, struct component index)
{
    struct component is_valid = index_below(e, index, count);
    uint32_t entry, pointer;

    index = index_select(e, is_valid, index_add(e, count, index), literal(0));
    is_valid = index_below(e, count, literal(MOST_STANDARD_SAMPLES + 1));
    entry = u32_id(e, index_select(e, is_valid, index, literal(0)));
    if (!e->io.sample_positions)
        e->io.sample_positions = declare_standard_positions(e);
    pointer = access_chain(e, SpvStorageClassPrivate, spv_type(&e->spv, TYPE_F32, 2),
            WORDS(e->io.sample_positions, entry));
    return load_value(e, pointer, TYPE_F32, 2);
}
