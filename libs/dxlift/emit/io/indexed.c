/* Reads of inputs at a computed register. Separate variables cannot be indexed, so a function
 * selects among them, and each read is one call. */
#include "emit/core/cfg.h"
#include "emit/io/input.h"

/* Inputs, control points and patch constants, or inputs and the three ways to interpolate them. */
enum {
    MAX_INDEXED_READS = 4
};

/* A function that takes a register's number and a reader's argument, and returns the register. */
struct indexed_read {
    struct input_reader reader;
    uint32_t function;
    uint32_t last_register; /* These two cover what any call may ask for. */
    unsigned mask;
};

static struct indexed_read *indexed_read_for(struct emitter *e, const struct input_reader *reader)
{
    struct indexed_read *read;

    if (!e->io.indexed_reads)
        e->io.indexed_reads = arena_alloc(e->arena, MAX_INDEXED_READS * sizeof(*read));
    if (!e->io.indexed_reads)
        return NULL;
    for (uint32_t i = 0; i < e->io.indexed_read_count; i++) {
        read = &e->io.indexed_reads[i];
        if (read->reader.file == reader->file && read->reader.read == reader->read)
            return read;
    }
    ASSERT(e->io.indexed_read_count < MAX_INDEXED_READS);
    read = &e->io.indexed_reads[e->io.indexed_read_count++];
    *read = (struct indexed_read){.reader = *reader, .function = spv_id(&e->spv)};
    return read;
}

void read_indexed(struct emitter *e, const struct input_reader *reader, struct component number,
        unsigned mask, struct component reg[4])
{
    uint32_t vertices = readable_vertices(e, reader->file);
    struct value result = make_value(0, TYPE_U32, 4);
    struct indexed_read *read;
    uint32_t number_id, argument, type;

    memset(reg, 0, 4 * sizeof(*reg));
    if (is_literal(number)) {
        if (number.id < IO_REGISTERS && reader->file->ranged_registers >> number.id & 1)
            reader->read(e, reader, number.id, mask, reg);
        return;
    }
    if (vertices && is_literal(reader->argument) && reader->argument.id >= vertices)
        return;
    read = indexed_read_for(e, reader);
    if (!read)
        return;
    read->last_register = max_u32(read->last_register, largest_index(number));
    read->mask |= mask;

    number_id = u32_id(e, number);
    argument = u32_id(e, reader->argument);
    type = type_of(e, result);
    result.id = cse_find(e, CSE_INPUT | argument << 8, key_of(read->function, number_id));
    if (!result.id)
        result.id = cse_insert(e, CSE_INPUT | argument << 8, key_of(read->function, number_id),
                SPV_OP(&e->spv, SpvOpFunctionCall, type, read->function, number_id, argument));
    decompose(result, reg);
}

/* Drivers turn a private copy of the registers into selects too, or else into scratch memory. */
static struct value select_register(
        struct emitter *e, const struct indexed_read *read, struct component number)
{
    const struct io_file *file = read->reader.file;
    struct component reg[4] = {0};

    for (uint32_t i = 0; i < file->register_limit && i <= read->last_register; i++) {
        unsigned mask = read->mask & file->listed[0][i];
        struct component candidate[4] = {0};
        struct component is_chosen;

        if (!(file->ranged_registers >> i & 1) || !mask)
            continue;
        is_chosen = index_equal(e, number, i);
        read->reader.read(e, &read->reader, i, mask, candidate);
        for (; mask; mask &= mask - 1) {
            unsigned component = lowest_bit(mask);

            reg[component] = index_select(e, is_chosen, candidate[component], reg[component]);
        }
    }
    return compose(e, reg, 4, TYPE_U32);
}

void emit_indexed_reads(struct emitter *e)
{
    for (uint32_t i = 0; i < e->io.indexed_read_count; i++) {
        struct indexed_read *read = &e->io.indexed_reads[i];
        uint32_t word = spv_type(&e->spv, TYPE_U32, 1);
        uint32_t parameters[2];
        struct value result;

        spv_function(&e->spv, read->function, spv_type(&e->spv, TYPE_U32, 4), word, parameters, 2);
        open_scope(e);
        read->reader.argument = component_of(make_value(parameters[1], TYPE_U32, 1), 0);
        result = select_register(e, read, component_of(make_value(parameters[0], TYPE_U32, 1), 0));
        SPV_DO(&e->spv, SpvOpReturnValue, result.id);
        e->spv.block = 0;
        end_procedure(e);
    }
}
