#include "emit/regs/regs.h"

/* An array has one more element than its length, which takes the writes that are out of range. */
static void declare_register_array(
        struct emitter *e, struct register_array *array, bool starts_zeroed)
{
    uint32_t type = spv_type(&e->spv, TYPE_U32, array->width);

    if (array->length)
        type = spv_array(&e->spv, type, array->length + 1, 0);
    array->variable = spv_variable(
            &e->spv, SpvStorageClassPrivate, type, starts_zeroed ? spv_null(&e->spv, type) : 0);
}

static void declare_io_array(struct emitter *e, struct register_array *array,
        const struct io_file *file, const char *name)
{
    *array = (struct register_array){.length = max_u32(file->register_limit, 1), .width = 4};
    declare_register_array(e, array, true);
    name_variable(e, array->variable, name, DXLIFT_NONE);
}

bool init_registers(struct emitter *e)
{
    const struct shader *shader = e->shader;

    if (e->uses_ssa) {
        e->regs.first_ssa_register = shader->first_ssa_register;
        e->regs.ssa_register_count = shader->ssa_register_limit - shader->first_ssa_register;
        e->regs.values =
                arena_zalloc(e->arena, shader->ssa_register_limit * sizeof(*e->regs.values));
    }
    e->regs.register_variables = arena_zalloc(e->arena, shader->register_limit * sizeof(uint32_t));
    e->regs.indexable_temps =
            arena_zalloc(e->arena, shader->indexable_temp_count * sizeof(*e->regs.indexable_temps));
    if (shader->outputs.is_indexed)
        declare_io_array(e, &e->regs.output_array, &shader->outputs, "o");
    if (e->stage == DXLIFT_STAGE_HULL)
        declare_io_array(e, &e->regs.patch_array, &shader->patch_constants, "patch");
    return !has_failed(e);
}

const struct register_array *indexable_temp(struct emitter *e, uint32_t index)
{
    const struct indexable_temp *temp = &e->shader->indexable_temps[index];
    struct register_array *array = &e->regs.indexable_temps[index];

    /* Drivers spill large arrays to memory, so components that nothing writes are left out. */
    if (!array->variable && temp->length && temp->written) {
        array->length = temp->length;
        array->width = (uint8_t)bit_length(temp->written);
        declare_register_array(e, array, has_switch(e, DXLIFT_SWITCH_ZERO_INDEXABLE_TEMPS));
        name_variable(e, array->variable, "x", temp->number);
    }
    return array;
}

/* `element` is 0 for a single vector, and `component` is DXLIFT_NONE for the whole vector. */
static uint32_t register_pointer(
        struct emitter *e, const struct register_array *array, uint32_t element, uint32_t component)
{
    uint32_t chain[3] = {array->variable};
    unsigned width = array->width;
    size_t count = 1;

    if (element)
        chain[count++] = element;
    if (component != DXLIFT_NONE && width > 1) {
        chain[count++] = spv_u32(&e->spv, component);
        width = 1;
    }
    return access_chain(
            e, SpvStorageClassPrivate, spv_type(&e->spv, TYPE_U32, width), chain, count);
}

static void load_from_variable(struct emitter *e, const struct register_array *array,
        uint32_t element, unsigned mask, struct component reg[4])
{
    if (mask_count(mask) == 1) {
        uint32_t pointer = register_pointer(e, array, element, lowest_bit(mask));

        reg[lowest_bit(mask)] = component_of(load_value(e, pointer, TYPE_U32, 1), 0);
    } else {
        uint32_t pointer = register_pointer(e, array, element, DXLIFT_NONE);

        decompose(load_value(e, pointer, TYPE_U32, array->width), reg);
    }
}

/* Returns what it stored, if that is the whole vector. */
static struct value store_to_variable(struct emitter *e, const struct register_array *array,
        uint32_t element, unsigned mask, const struct component *components)
{
    if (mask == mask_of(array->width)) {
        struct value value = compose(e, components, array->width, TYPE_U32);

        SPV_DO(&e->spv, SpvOpStore, register_pointer(e, array, element, DXLIFT_NONE), value.id);
        return value;
    }
    for (; mask; mask &= mask - 1) {
        uint32_t value = u32_id(e, *components++);

        SPV_DO(&e->spv, SpvOpStore, register_pointer(e, array, element, lowest_bit(mask)), value);
    }
    return (struct value){0};
}

void read_array(struct emitter *e, const struct register_array *array, struct component index,
        unsigned mask, struct component reg[4])
{
    struct component in_range = index_below(e, index, literal(array->length));

    memset(reg, 0, 4 * sizeof(*reg));
    mask &= mask_of(array->width);
    if (!mask || !in_range.id)
        return;
    load_from_variable(e, array, u32_id(e, index_min(e, index, array->length)), mask, reg);
    for (; mask; mask &= mask - 1)
        reg[lowest_bit(mask)] = index_select(e, in_range, reg[lowest_bit(mask)], literal(0));
}

void write_array(struct emitter *e, const struct register_array *array, struct component index,
        unsigned mask, const struct component *components)
{
    if (array->length)
        store_to_variable(
                e, array, u32_id(e, index_min(e, index, array->length)), mask, components);
}

static struct register_array register_variable(struct emitter *e, uint32_t number)
{
    struct register_array array = {.variable = e->regs.register_variables[number], .width = 4};
    bool is_temp = number >= REG_FIRST_TEMP;
    uint32_t moved = e->shader->first_moved_temp;

    if (!array.variable) {
        declare_register_array(e, &array, true);
        name_variable(e, array.variable, is_temp ? "r" : "o",
                number - (moved && number >= moved ? moved : is_temp * REG_FIRST_TEMP));
        e->regs.register_variables[number] = array.variable;
    }
    return array;
}

static struct stand_in *find_stand_in(const struct emitter *e, uint32_t number)
{
    for (unsigned i = 0; i < e->regs.stand_in_count; i++) {
        if (e->regs.stand_ins[i].number == number)
            return &e->regs.stand_ins[i];
    }
    return NULL;
}

static void read_stand_in(
        struct emitter *e, const struct stand_in *stand_in, unsigned mask, struct component reg[4])
{
    if (mask & ~stand_in->mask) {
        struct register_array array = register_variable(e, stand_in->number);

        load_from_variable(e, &array, 0, mask & ~stand_in->mask, reg);
    }
    for (mask = stand_in->mask; mask; mask &= mask - 1)
        reg[lowest_bit(mask)] = stand_in->reg[lowest_bit(mask)];
}

void read_register(struct emitter *e, uint32_t number, unsigned mask, struct component reg[4])
{
    if (is_ssa_register(e, number)) {
        memcpy(reg, e->regs.values[number], sizeof(e->regs.values[number]));
    } else if (find_stand_in(e, number)) {
        read_stand_in(e, find_stand_in(e, number), mask, reg);
    } else if (number < IO_REGISTERS && e->regs.output_array.variable) {
        read_array(e, &e->regs.output_array, literal(number), mask, reg);
    } else if (number == e->regs.last_store.number && e->regs.last_store.block == e->spv.block
            && e->spv.block) {
        decompose(e->regs.last_store.value, reg);
    } else {
        struct register_array array = register_variable(e, number);

        load_from_variable(e, &array, 0, mask, reg);
    }
}

void write_variable(
        struct emitter *e, uint32_t number, unsigned mask, const struct component *components)
{
    struct stand_in *stand_in = find_stand_in(e, number);

    if (stand_in) {
        write_ssa_register(stand_in->reg, mask, components);
        stand_in->mask |= mask;
    } else if (number < IO_REGISTERS && e->regs.output_array.variable) {
        write_array(e, &e->regs.output_array, literal(number), mask, components);
    } else {
        struct register_array array = register_variable(e, number);

        e->regs.last_store.value = store_to_variable(e, &array, 0, mask, components);
        e->regs.last_store.number = number;
        e->regs.last_store.block = mask == 15 ? e->spv.block : 0;
    }
}

void clear_ssa_registers(struct emitter *e)
{
    if (e->regs.values)
        memset(e->regs.values, 0, e->shader->ssa_register_limit * sizeof(*e->regs.values));
}

void clear_temp_variables(struct emitter *e)
{
    const struct component zeros[4] = {0};

    for (uint32_t number = REG_FIRST_TEMP; number < e->shader->register_limit; number++) {
        if (e->regs.register_variables[number])
            write_variable(e, number, 15, zeros);
    }
}
