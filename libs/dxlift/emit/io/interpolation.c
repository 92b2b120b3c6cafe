#include "emit/io/interpolation.h"

#include "emit/io/samples.h"
#include "emit/resource/host.h"

static enum site declared_site(unsigned mode)
{
    if (is_sampled_per_sample(mode))
        return SITE_SAMPLE;
    return mode == INTERPOLATION_CENTROID || mode == INTERPOLATION_NOPERSPECTIVE_CENTROID
            ? SITE_CENTROID
            : SITE_CENTRE;
}

static enum site site_of(const struct emitter *e, unsigned mode)
{
    return has_switch(e, DXLIFT_SWITCH_SAMPLE_SHADING) ? SITE_SAMPLE : declared_site(mode);
}

static bool lacks_perspective(unsigned mode)
{
    return mode >= INTERPOLATION_NOPERSPECTIVE && mode != INTERPOLATION_SAMPLE;
}

/* Per sample, the input mask has only the invocation's own, which is a covered point anyway. */
static bool can_find_centroid(const struct emitter *e)
{
    const struct dxlift_parameter *count = &e->options->sample_count;

    return !(e->shader->info.flags & DXLIFT_SHADER_PER_SAMPLE)
            && !has_switch(e, DXLIFT_SWITCH_SAMPLE_SHADING)
            && has_parameter(e, PARAMETER_SAMPLE_COUNT)
            && (count->source != DXLIFT_PARAMETER_LITERAL || count->value > 1);
}

/* The centroid is the centre if all samples or none are covered, and else the first that is
 * (D3D11.3 §3.5.5). In this form the test is false for any mask once the count is specialised to 1,
 * so a driver drops all that depends on it. */
static struct component is_partly_covered(struct emitter *e)
{
    struct value covered = unary(e, SpvOpBitCount, TYPE_U32, load_builtin(e, IN_SAMPLE_MASK));
    struct component count = load_parameter(e, PARAMETER_SAMPLE_COUNT);

    count = index_add(e, count, literal(UINT32_MAX));
    return index_below(e, index_add(e, component_of(covered, 0), literal(UINT32_MAX)), count);
}

static struct value first_covered_sample(struct emitter *e)
{
    struct value mask = load_builtin(e, IN_SAMPLE_MASK);
    struct component first = component_of(build_ext_inst(e, GLSLstd450FindILsb, &mask, 1), 0);

    return standard_sample_position(e, load_parameter(e, PARAMETER_SAMPLE_COUNT), first);
}

static struct value centroid_or_centre(
        struct emitter *e, struct value at_first_covered, struct value at_centre)
{
    struct component test = is_partly_covered(e);
    const struct component tests[4] = {test, test, test, test};

    return build_select(
            e, compose(e, tests, at_centre.width, TYPE_BOOL), at_first_covered, at_centre);
}

static uint32_t keep_in_variable(struct emitter *e, struct value value, const char *name)
{
    uint32_t variable = spv_variable(&e->spv, SpvStorageClassPrivate, type_of(e, value), 0);

    name_variable(e, variable, name, DXLIFT_NONE);
    SPV_DO(&e->spv, SpvOpStore, variable, value.id);
    return variable;
}

/* z and 1/w are linear on the screen, so their derivatives carry them to any point. */
static void move_linear(struct emitter *e, struct component *component, struct value offset)
{
    struct value start = scalar(e, *component, TYPE_F32), moved = start;

    for (unsigned axis = 0; axis < 2; axis++) {
        struct value slope = unary(e, axis ? SpvOpDPdy : SpvOpDPdx, TYPE_F32, start);
        struct value distance = scalar(e, component_of(offset, axis), TYPE_F32);

        moved = binary(e, SpvOpFAdd, moved, binary(e, SpvOpFMul, slope, distance));
    }
    *component = component_of(moved, 0);
}

/* FragCoord is the centre's, or the sample's once a shader runs per sample, whatever decorates it.
 * Direct3D's position follows its own mode. */
static void move_position(struct emitter *e, const struct varying *varying)
{
    enum site site = declared_site(varying->interpolation);
    bool to_centre = site == SITE_CENTRE && e->shader->info.flags & DXLIFT_SHADER_PER_SAMPLE;
    unsigned used = e->shader->inputs.used[varying->reg] & varying->mask;
    struct component position[4];
    struct value from, to, offset;

    if (!used || (!to_centre && (site != SITE_CENTROID || !can_find_centroid(e))))
        return;
    decompose(load_builtin(e, IN_FRAG_COORD), position);
    from = compose(e, position, 2, TYPE_F32);
    if (to_centre) {
        to = build_ext_inst(e, GLSLstd450Floor, &from, 1);
        to = binary_const(e, SpvOpFAdd, to, float_bits(0.5f));
        offset = binary(e, SpvOpFSub, to, from);
    } else {
        offset = first_covered_sample(e);
        to = binary(e, SpvOpFAdd, from, offset);
    }
    decompose(to, position);
    if (used & 4)
        move_linear(e, &position[2], offset);
    /* Per sample, Vulkan does not say where w is taken, and lavapipe's is the centre's already. */
    if (used & 8 && !to_centre)
        move_linear(e, &position[3], offset);
    to = compose(e, position, 4, TYPE_F32);
    if (!to_centre)
        to = centroid_or_centre(e, to, load_builtin(e, IN_FRAG_COORD));
    e->io.moved_position = keep_in_variable(e, to, "position");
}

void prepare_interpolation(struct emitter *e)
{
    const struct io_file *file = &e->shader->inputs;
    bool wants_centroid = has_switch(e, DXLIFT_SWITCH_EXACT_CENTROID) && can_find_centroid(e);

    if (!wants_centroid
            && !(e->shader->info.flags
                    & (DXLIFT_SHADER_PER_SAMPLE | DXLIFT_SHADER_READS_SAMPLE_COUNT)))
        return;
    if (wants_centroid)
        claim_parameter(e, PARAMETER_SAMPLE_COUNT);
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];

        if (varying->system_value == DXLIFT_SV_POSITION) {
            move_position(e, varying);
        } else if (wants_centroid && declared_site(varying->interpolation) == SITE_CENTROID) {
            struct value offset = first_covered_sample(e);

            offset = centroid_or_centre(e, offset, constant_like(e, offset, 0));
            e->io.centroid_offset = keep_in_variable(e, offset, "centroid");
            wants_centroid = false;
        }
    }
}

struct value position_shape(struct emitter *e)
{
    return e->io.moved_position ? make_value(e->io.moved_position, TYPE_F32, 4)
                                : builtin_shape(e, IN_FRAG_COORD);
}

void decorate_interpolation(struct emitter *e, uint32_t variable, unsigned mode)
{
    enum site site = site_of(e, mode);

    if (mode == INTERPOLATION_CONSTANT) {
        SPV_DECORATE(&e->spv, variable, SpvDecorationFlat);
        return;
    }
    if (lacks_perspective(mode))
        SPV_DECORATE(&e->spv, variable, SpvDecorationNoPerspective);
    if (site == SITE_SAMPLE) {
        require(e, CAP_SAMPLE_SHADING);
        SPV_DECORATE(&e->spv, variable, SpvDecorationSample);
    } else if (site == SITE_CENTROID) {
        SPV_DECORATE(&e->spv, variable, SpvDecorationCentroid);
    }
}

static enum site rank_of_mode(unsigned mode)
{
    return mode == INTERPOLATION_CONSTANT ? SITE_DECORATED : declared_site(mode);
}

/* The array has one mode, so it takes the one that tells most: a centroid is the centre in all but
 * the pixels on an edge. Interpolating an element again crashes lavapipe. */
void declare_interpolated_distances(
        struct emitter *e, enum builtin builtin, const struct varying *reader)
{
    const struct io_file *file = &e->shader->inputs;
    unsigned kind = builtin == IN_CULL_DISTANCE ? DXLIFT_SV_CULL_DISTANCE : DXLIFT_SV_CLIP_DISTANCE;
    unsigned mode = interpolation_of(e, reader);

    if (e->io.builtins[builtin])
        return;
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];

        if (varying->system_value == kind && file->used[varying->reg] & varying->mask
                && rank_of_mode(interpolation_of(e, varying)) > rank_of_mode(mode))
            mode = interpolation_of(e, varying);
    }
    decorate_interpolation(e, builtin_variable(e, builtin), mode);
}

enum site site_for(const struct emitter *e, unsigned mode)
{
    enum site site = site_of(e, mode);

    if (site == SITE_CENTROID && e->io.centroid_offset)
        return SITE_FIRST_COVERED;
    /* Vulkan may take an input with no decoration anywhere in the area that is shaded. */
    return site == SITE_CENTRE && e->shader->info.flags & DXLIFT_SHADER_PER_SAMPLE ? SITE_CENTRE
                                                                                   : SITE_DECORATED;
}

struct value interpolate(
        struct emitter *e, struct value shape, unsigned function, uint32_t argument)
{
    const struct value arguments[] = {shape, {.id = argument}};

    require(e, CAP_INTERPOLATION);
    return build_ext_inst(e, function, arguments, argument ? 2 : 1);
}

struct value interpolate_at(struct emitter *e, struct value shape, enum site site)
{
    struct value offset = make_value(e->io.centroid_offset, TYPE_F32, 2);
    uint64_t key;
    uint32_t id;

    offset = site == SITE_CENTRE ? constant_like(e, offset, 0)
                                 : load_interface(e, SpvStorageClassPrivate, offset, 0, 0);
    key = key_of(shape.id, offset.id);
    id = cse_find(e, CSE_INPUT, key);
    if (!id)
        id = cse_insert(e, CSE_INPUT, key,
                interpolate(e, shape, GLSLstd450InterpolateAtOffset, offset.id).id);
    return value_like(shape, id);
}
