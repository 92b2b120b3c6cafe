#include "emit/io/input.h"

/* A hull shader's own output, as its fork and join phases read it. */
static struct input_source control_point_source(
        struct emitter *e, uint32_t number, unsigned component)
{
    const struct io_file *file = &e->shader->outputs;
    const struct varying *varying = find_varying(file, 0, number, component);
    uint32_t variable = varying ? e->io.output_variables[varying - file->varyings] : 0;

    if (!variable)
        return (struct input_source){.kind = SOURCE_ZERO};
    return (struct input_source){
            .shape = make_value(
                    variable, component_type(varying->component_type), mask_count(varying->mask)),
            .kind = SOURCE_VARIABLE,
            .index = (uint8_t)(component - lowest_bit(varying->mask))};
}

/* Direct3D's vertex and instance ids leave out the draw's base. */
static struct component index_less_base(struct emitter *e, enum builtin index, enum builtin base)
{
    struct value with_base = load_builtin(e, index);

    return component_of(binary(e, SpvOpISub, with_base, load_builtin(e, base)), 0);
}

/* They lie within the framebuffer, which spares ftoi and ftou their saturation. z and w have no
 * such bound, so these two are a vector of their own. */
static struct value load_pixel_xy(struct emitter *e, struct value shape)
{
    enum {
        FRAMEBUFFER_BITS = 17
    };
    struct component position[4];

    decompose(load_interface(e, SpvStorageClassInput, shape, 0, 0), position);
    return with_leading_zeros(compose(e, position, 2, TYPE_F32), 32 - FRAMEBUFFER_BITS);
}

static struct component load_input_source(struct emitter *e, const struct input_source *source,
        SpvStorageClass storage, uint32_t vertex)
{
    struct value value;

    switch (source->kind) {
    case SOURCE_MISSING:
        warn(e, DXLIFT_WARNING_MISSING_INPUT);
        return literal(0);
    case SOURCE_ZERO:
        return literal(0);
    case SOURCE_POSITION_XY:
        return component_of(load_pixel_xy(e, source->shape), source->index);
    case SOURCE_POSITION_W:
        value = load_interface(e, storage, source->shape, 0, 0);
        value = scalar(e, component_of(value, 3), TYPE_F32);
        return component_of(binary(e, SpvOpFDiv, constant_like(e, value, float_bits(1)), value), 0);
    case SOURCE_VERTEX_ID:
        return index_less_base(e, IN_VERTEX_INDEX, IN_BASE_VERTEX);
    case SOURCE_INSTANCE_ID:
        return index_less_base(e, IN_INSTANCE_INDEX, IN_BASE_INSTANCE);
    case SOURCE_ELEMENT:
        value = load_interface(e, storage, source->shape, vertex, spv_u32(&e->spv, source->index));
        return component_of(value, 0);
    default:
        value = source->site ? interpolate_at(e, source->shape, source->site)
                             : load_interface(e, storage, source->shape, vertex, 0);
        return component_of(value, source->index);
    }
}

HOT_INLINE bool read_input_fast(
        struct emitter *e, uint32_t number, unsigned mask, struct component reg[4])
{
    unsigned first = lowest_bit(mask);
    const struct input_source *source = find_input_source(e, &e->shader->inputs, number, first);
    struct value value;

    if (mask & ~(unsigned)source->siblings)
        return false;
    value = load_interface(e, SpvStorageClassInput, source->shape, 0, 0);
    UNROLLED
    for (unsigned i = 0; i < 4; i++)
        reg[i].bits = value.bits + FIELD(index, (i + source->index - first) & 3);
    return true;
}

uint32_t readable_vertices(const struct emitter *e, const struct io_file *file)
{
    if (file == &e->shader->outputs)
        return max_u32(e->shader->info.output_control_points, 1);
    return file == &e->shader->inputs ? e->io.readable_vertices : 0;
}

/* A geometry shader may get a smaller primitive than it declares. */
static bool lacks_declared_vertices(const struct emitter *e)
{
    return e->stage == DXLIFT_STAGE_GEOMETRY
            && input_primitive(e) != e->shader->info.input_primitive;
}

void read_input(struct emitter *e, const struct input_reader *reader, uint32_t number,
        unsigned mask, struct component reg[4])
{
    bool is_own = reader->file == &e->shader->outputs;
    uint32_t vertices = readable_vertices(e, reader->file);
    struct component is_there = literal(UINT32_MAX);
    uint32_t vertex = 0;

    if (vertices && (is_literal(reader->argument) || lacks_declared_vertices(e)))
        is_there = index_below(e, reader->argument, literal(vertices));
    if (!is_there.id) {
        memset(reg, 0, 4 * sizeof(*reg));
        return;
    }
    if (vertices)
        vertex = u32_id(e, index_min(e, reader->argument, vertices - 1));
    for (; mask; mask &= mask - 1) {
        unsigned component = lowest_bit(mask);
        struct input_source source = is_own
                ? control_point_source(e, number, component)
                : *find_input_source(e, reader->file, number, component);

        reg[component] = load_input_source(
                e, &source, is_own ? SpvStorageClassOutput : SpvStorageClassInput, vertex);
        if (!is_literal(is_there))
            reg[component] = index_select(e, is_there, reg[component], literal(0));
    }
}

static struct value below(struct value value, uint32_t limit)
{
    return with_leading_zeros(value, 32 - bit_length(limit - 1));
}

struct component thread_index(struct emitter *e)
{
    const uint32_t *group = e->shader->info.thread_group;

    return component_of(below(load_builtin(e, IN_THREAD_INDEX), group[0] * group[1] * group[2]), 0);
}

static struct value load_clock(struct emitter *e)
{
    struct value time = make_value(0, TYPE_U32, 2);
    uint32_t scope;

    if (!has_feature(e, DXLIFT_FEATURE_SHADER_CLOCK)) {
        warn(e, DXLIFT_WARNING_NO_CLOCK);
        return constant_like(e, time, 0);
    }
    require(e, CAP_CLOCK);
    scope = spv_u32(&e->spv, SpvScopeSubgroup);
    time.id = SPV_OP(&e->spv, SpvOpReadClockKHR, type_of(e, time), scope);
    return time;
}

static struct value load_system_value(struct emitter *e, enum operand_type type)
{
    /* Direct3D dispatches at most 65,535 groups along an axis. */
    enum {
        GROUP_LIMIT = 1 << 16
    };
    const struct dxlift_reflection *info = &e->shader->info;
    const uint32_t *group = info->thread_group;
    uint32_t longest_axis = max_u32(group[0], max_u32(group[1], group[2]));

    switch (type) {
    case OPERAND_THREAD_ID:
        return below(load_builtin(e, IN_THREAD_ID), GROUP_LIMIT * longest_axis);
    case OPERAND_GROUP_ID:
        return below(load_builtin(e, IN_GROUP_ID), GROUP_LIMIT);
    case OPERAND_THREAD_IN_GROUP:
        return below(load_builtin(e, IN_THREAD_IN_GROUP), longest_axis);
    case OPERAND_THREAD_INDEX:
        return scalar(e, thread_index(e), TYPE_U32);
    case OPERAND_PRIMITIVE_ID:
        return load_builtin(e, IN_PRIMITIVE_ID);
    case OPERAND_CONTROL_POINT_ID:
        return below(load_builtin(e, IN_INVOCATION_ID), max_u32(info->output_control_points, 1));
    case OPERAND_GS_INSTANCE:
        return load_builtin(e, IN_INVOCATION_ID);
    case OPERAND_DOMAIN_POINT:
        return load_builtin(e, IN_TESS_COORD);
    case OPERAND_INPUT_COVERAGE:
        return load_builtin(e, IN_SAMPLE_MASK);
    case OPERAND_INNER_COVERAGE:
        return binary_const(
                e, SpvOpBitwiseAnd, coerce(e, load_builtin(e, IN_FULLY_COVERED), TYPE_U32), 1);
    case OPERAND_CYCLE_COUNTER:
        return load_clock(e);
    default:
        return load_interface(
                e, SpvStorageClassPrivate, make_value(e->io.phase_instance, TYPE_U32, 1), 0, 0);
    }
}

void read_system_value(struct emitter *e, enum operand_type type, struct component reg[4])
{
    unsigned count = decompose(load_system_value(e, type), reg);

    for (unsigned i = count; i < 4; i++)
        reg[i] = count == 1 ? reg[0] : literal(0);
}

void declare_phase_instance(struct emitter *e)
{
    uint32_t type = spv_type(&e->spv, TYPE_U32, 1);

    e->io.phase_instance = spv_variable(&e->spv, SpvStorageClassPrivate, type, spv_u32(&e->spv, 0));
    name_variable(e, e->io.phase_instance, "instance", DXLIFT_NONE);
}

void set_phase_instance(struct emitter *e, struct value instance)
{
    SPV_DO(&e->spv, SpvOpStore, e->io.phase_instance, instance.id);
}
