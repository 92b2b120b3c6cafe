/* A table in a module is a Private array with an initializer, which drivers carry through their
 * passes as one store for each element, at a cost that grows with the square of the count. FXC pads
 * its tables to vectors and lays them side by side, so most of that is avoidable: zeros at the end
 * of a column are left out, a long column of small numbers is packed into words, and only the other
 * columns stay together as vectors. Each array ends in a 0, which serves every later index. */
#include "emit/resource/icb.h"

#include "emit/resource/cbuffer.h"

enum {
    LEAST_PACKED_ROWS = 32, /* Below this, unpacking costs more than the elements do. */
    MOST_PACKED_BITS = 16,
};

struct immediate_array {
    uint32_t variable;
    uint32_t rows;     /* Up to the last that is not 0. */
    uint8_t columns;   /* A mask. */
    uint8_t row_shift; /* Each element holds 2 to this power of rows. */
};

struct immediate_layout {
    struct immediate_array vectors;
    struct immediate_array packed[4]; /* Without columns where a component is not packed. */
};

static uint32_t immediate_word(const struct emitter *e, size_t row, size_t column)
{
    return read_u32((const uint8_t *)e->shader->info.immediate_data + 16 * row + 4 * column);
}

static void place_column(const struct emitter *e, struct immediate_layout *layout, unsigned column)
{
    struct immediate_array *array = &layout->vectors;
    uint32_t rows = e->shader->info.immediate_size / 16;
    uint32_t all_bits = 0;

    while (rows && !immediate_word(e, rows - 1, column))
        rows--;
    if (!rows)
        return;
    for (uint32_t row = 0; row < rows; row++)
        all_bits |= immediate_word(e, row, column);
    if (rows >= LEAST_PACKED_ROWS && bit_length(all_bits) <= MOST_PACKED_BITS) {
        array = &layout->packed[column];
        array->row_shift = (uint8_t)(5 - bit_length(bit_length(all_bits) - 1));
    }
    array->columns |= (uint8_t)(1 << column);
    array->rows = max_u32(array->rows, rows);
}

static uint32_t element_constant(
        struct emitter *e, const struct immediate_array *array, uint32_t element)
{
    uint32_t first = element << array->row_shift;
    uint32_t end = min_u32(first + (1u << array->row_shift), array->rows);
    struct component components[4] = {0};
    unsigned count = 0;

    for (unsigned mask = array->columns; mask; mask &= mask - 1, count++) {
        for (uint32_t row = first; row < end; row++)
            components[count].id |= immediate_word(e, row, lowest_bit(mask))
                    << (row - first) * (32 >> array->row_shift);
    }
    return compose(e, components, count, TYPE_U32).id;
}

static void declare_immediate_array(struct emitter *e, struct immediate_array *array)
{
    struct spv *b = &e->spv;
    uint32_t length = (array->rows >> array->row_shift) + 1;
    uint32_t *ids = arena_alloc(e->arena, length * sizeof(*ids));
    uint32_t type = spv_array(b, spv_type(b, TYPE_U32, mask_count(array->columns)), length, 0);

    if (!ids)
        return;
    for (uint32_t i = 0; i < length; i++)
        ids[i] = element_constant(e, array, i);
    array->variable =
            spv_variable(b, SpvStorageClassPrivate, type, spv_constant_array(b, type, ids, length));
    name_variable(e, array->variable, "icb", lowest_bit(array->columns));
}

static struct value load_row(
        struct emitter *e, const struct immediate_array *array, struct component row)
{
    struct value value = make_value(0, TYPE_U32, mask_count(array->columns));
    struct component element = array->row_shift ? index_shift_right(e, row, array->row_shift) : row;
    uint32_t element_id = u32_id(e, element);
    uint32_t pointer = access_chain(
            e, SpvStorageClassPrivate, type_of(e, value), WORDS(array->variable, element_id));
    unsigned bits = 32u >> array->row_shift;
    uint32_t offset, width;

    value = load_value(e, pointer, TYPE_U32, value.width);
    if (!array->row_shift)
        return value;
    offset = u32_id(e, index_and(e, index_multiply(e, row, bits), 31));
    width = spv_u32(&e->spv, bits);
    value.id = SPV_OP(&e->spv, SpvOpBitFieldUExtract, type_of(e, value), value.id, offset, width);
    return value;
}

static void read_immediate_array(struct emitter *e, struct immediate_array *array,
        struct component index, struct component reg[4])
{
    struct component row = index_min(e, index, array->rows);
    struct value value = make_value(0, TYPE_U32, mask_count(array->columns));
    uint64_t key;
    unsigned count = 0;

    if (!array->variable)
        declare_immediate_array(e, array);
    key = key_of(array->variable, u32_id(e, row));
    value.id = cse_find(e, CSE_CONSTANTS, key);
    if (!value.id) {
        value = load_row(e, array, row);
        cse_insert(e, CSE_CONSTANTS, key, value.id);
    }
    value = with_leading_zeros(value, 32 - (32u >> array->row_shift));
    for (unsigned mask = array->columns; mask; mask &= mask - 1)
        reg[lowest_bit(mask)] = component_of(value, count++);
}

static void read_embedded(
        struct emitter *e, struct component index, unsigned mask, struct component reg[4])
{
    if (!e->resource.immediate) {
        e->resource.immediate = arena_zalloc(e->arena, sizeof(*e->resource.immediate));
        if (!e->resource.immediate)
            return;
        for (unsigned column = 0; column < 4; column++)
            place_column(e, e->resource.immediate, column);
    }
    if (mask & e->resource.immediate->vectors.columns)
        read_immediate_array(e, &e->resource.immediate->vectors, index, reg);
    for (unsigned column = 0; column < 4; column++) {
        if (mask & e->resource.immediate->packed[column].columns)
            read_immediate_array(e, &e->resource.immediate->packed[column], index, reg);
    }
}

void read_immediate(
        struct emitter *e, struct component index, unsigned mask, struct component reg[4])
{
    uint32_t resource = e->shader->immediate_resource;

    memset(reg, 0, 4 * sizeof(*reg));
    if (is_literal(index)) {
        for (unsigned i = 0; i < 4 && index.id < e->shader->info.immediate_size / 16; i++)
            reg[i].id = immediate_word(e, index.id, i);
    } else if (resource != DXLIFT_NONE && e->resource.bound[resource].entry) {
        read_constants(
                e, &e->resource.bound[resource], (struct descriptor_index){0}, index, mask, reg);
    } else {
        read_embedded(e, index, mask, reg);
    }
}
