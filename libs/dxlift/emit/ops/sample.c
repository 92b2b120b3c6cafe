#include "emit/ops/sample.h"

#include "analysis/features.h"
#include "emit/core/cfg.h"
#include "emit/operand/resource_operand.h"
#include "emit/ops/bias.h"
#include "emit/ops/derivative.h"
#include "emit/ops/offset.h"
#include "emit/ops/query.h"

enum {
    SMALLEST_CUBE_LEVEL_BITS = 3 /* DXLIFT_SWITCH_CLAMP_CUBE_LEVELS: 8 x 8. */
};

struct sample {
    const struct inst *inst;
    struct descriptor image;
    struct image_layout layout;
    struct component coordinates[4];
    struct image_operands operands;
    unsigned flags; /* enum sample_flag */
};

/* Coordinates may be longer than needed, so the start of a vector needs no shuffle. */
static uint32_t float_coordinates(
        struct emitter *e, const struct component *components, unsigned count)
{
    bool is_prefix = components[0].type == TYPE_F32 && count > 1;

    for (unsigned i = 0; is_prefix && i < count; i++)
        is_prefix = components[i].id == components[0].id && components[i].index == i
                && !is_literal(components[i]);
    return is_prefix ? components[0].id : compose(e, components, count, TYPE_F32).id;
}

/* Returns their number. */
static unsigned load_coordinates(struct emitter *e, struct sample *s, const struct operand *address)
{
    struct component *layer = &s->coordinates[s->layout.axes];
    unsigned count;

    load_src_components(e, address, address_mask(s->image.bound), TYPE_F32, s->coordinates);
    count = fit_layer(s->image.bound, s->coordinates);
    /* Direct3D rounds the layer to the nearest even (D3D11.3 §22.4.15), and Vulkan may round a tie
     * up. */
    if (s->layout.is_array && layer->id) {
        struct value exact = scalar(e, *layer, TYPE_F32);

        *layer = component_of(build_ext_inst(e, GLSLstd450RoundEven, &exact, 1), 0);
    }
    return count;
}

/* SPIR-V wants an OpSampledImage in the block that uses it, so this skips CSE. */
static uint32_t combine_sampler(
        struct emitter *e, const struct descriptor *image, const struct operand *sampler_operand)
{
    struct descriptor sampler = load_descriptor(e, sampler_operand);
    uint32_t image_handle = load_handle(e, image);
    uint32_t sampler_handle = load_handle(e, &sampler);

    return mark_non_uniform(e, image->is_non_uniform || sampler.is_non_uniform,
            SPV_OP(&e->spv, SpvOpSampledImage, spv_sampled_image(&e->spv, image->bound->pointee),
                    image_handle, sampler_handle));
}

static uint32_t load_float_src(struct emitter *e, const struct operand *src, unsigned count)
{
    return load_src(e, src, mask_of(count), TYPE_F32).id;
}

static uint32_t load_level(struct emitter *e, const struct sample *s, const struct operand *src)
{
    struct value arguments[2] = {load_src(e, src, 1, TYPE_F32)};
    struct value last;
    uint32_t first;

    if (s->layout.dim != SpvDimCube || !has_switch(e, DXLIFT_SWITCH_CLAMP_CUBE_LEVELS))
        return arguments[0].id;
    first = spv_u32(&e->spv, 0);
    last = query_image(e, &s->image, SpvOpImageQuerySizeLod, 2u + s->layout.is_array, first);
    last = scalar(e, component_of(last, 0), TYPE_U32);
    last = binary_const(e, SpvOpShiftRightLogical, last, SMALLEST_CUBE_LEVEL_BITS);
    last = binary_const(e, SpvOpBitwiseOr, last, 1);
    last = build_ext_inst(e, GLSLstd450FindUMsb, &last, 1);
    arguments[1] = unary(e, SpvOpConvertUToF, TYPE_F32, last);
    return build_ext_inst(e, GLSLstd450NMin, arguments, 2).id;
}

static void add_gradients(struct sample *s, const uint32_t gradients[2])
{
    add_optional(&s->operands, SpvImageOperandsGradMask, gradients[0]);
    add_operand(&s->operands, gradients[1]);
    s->flags &= ~(unsigned)SAMPLE_IMPLICIT;
}

/* SPIR-V takes no bias beside gradients, but scaling them by 2^bias adds it to the level. */
static COLD void add_hoisted_gradients(
        struct emitter *e, struct sample *s, const struct step *step, const struct operand *bias)
{
    struct value scale = {0};
    uint32_t gradients[2];

    if (s->flags & SAMPLE_BIAS) {
        scale = load_src(e, bias, 1, TYPE_F32);
        scale = build_ext_inst(e, GLSLstd450Exp2, &scale, 1);
    }
    for (unsigned i = 0; i < 2; i++) {
        struct component components[4];
        struct value gradient;

        fetch_derivative(e, step, i, components, s->layout.axes);
        gradient = compose(e, components, s->layout.axes, TYPE_F32);
        if (scale.id)
            gradient = binary(
                    e, gradient.width > 1 ? SpvOpVectorTimesScalar : SpvOpFMul, gradient, scale);
        gradients[i] = gradient.id;
    }
    add_gradients(s, gradients);
}

static void add_level_zero(struct emitter *e, struct sample *s)
{
    uint32_t zero;

    /* A clamp cannot go with an explicit level, but gradients of 0 pick the first one too. */
    if (s->flags & SAMPLE_CLAMP) {
        zero = constant_like(e, make_value(0, TYPE_F32, s->layout.axes), 0).id;
        add_gradients(s, (const uint32_t[]){zero, zero});
        return;
    }
    add_optional(&s->operands, SpvImageOperandsLodMask, spv_constant(&e->spv, TYPE_F32, 0));
    s->flags &= ~(unsigned)SAMPLE_IMPLICIT;
}

static void add_implicit_level(struct emitter *e, struct sample *s, const struct operand *bias)
{
    const struct planned_inst *plan = planned(e, s->inst);
    const struct step *step = plan ? plan->derivative : NULL;

    if (step && step->needed) {
        add_hoisted_gradients(e, s, step, bias);
    } else if (step && has_switch(e, DXLIFT_SWITCH_VARYING_LEVEL_ZERO)) {
        add_level_zero(e, s);
    } else {
        if (step)
            warn(e, DXLIFT_WARNING_VARYING_DERIVATIVE);
        if (s->flags & SAMPLE_BIAS)
            add_optional(&s->operands, SpvImageOperandsBiasMask, load_float_src(e, bias, 1));
    }
}

static void add_own_gradients(struct emitter *e, struct sample *s, const struct operand *sources)
{
    uint32_t ids[2];

    if (find_bias(e, s->inst, s->coordinates, sources, s->layout.axes, &ids[0])) {
        if (ids[0])
            add_optional(&s->operands, SpvImageOperandsBiasMask, ids[0]);
        s->flags |= SAMPLE_IMPLICIT;
        return;
    }
    for (unsigned i = 0; i < 2; i++)
        ids[i] = load_float_src(e, &sources[i], s->layout.axes);
    add_gradients(s, ids);
}

/* `extra` is the first source after the sampler and any reference value. */
static void add_level_operands(struct emitter *e, struct sample *s, const struct operand *extra)
{
    if (s->flags & SAMPLE_IMPLICIT)
        add_implicit_level(e, s, extra);
    else if (s->flags & SAMPLE_LEVEL)
        add_optional(&s->operands, SpvImageOperandsLodMask, load_level(e, s, extra));
    else if (s->flags & SAMPLE_LEVEL_ZERO)
        add_level_zero(e, s);
    else if (s->flags & SAMPLE_GRADIENTS)
        add_own_gradients(e, s, extra);
}

/* Only the format knows which channels are missing and have a default, so this asks for a texel
 * that is out of range. A cube has no such fetch, and a comparison no channels. */
static struct value read_out_of_range(
        struct emitter *e, const struct sample *s, struct value is_needed, struct value shape)
{
    struct image_operands operands = {0};
    struct component texel[4];
    struct value address = make_value(0, TYPE_U32, s->layout.axes + (unsigned)s->layout.is_array);
    struct if_block branch;

    if (s->layout.dim == SpvDimCube || s->flags & SAMPLE_COMPARE)
        return constant_like(e, shape, 0);
    branch = push_if(e, is_needed);
    add_operand(&operands, load_handle(e, &s->image));
    add_operand(&operands, constant_like(e, address, REJECTED_TEXEL).id);
    add_optional(&operands, SpvImageOperandsLodMask, spv_u32(&e->spv, 0));
    read_image(e, &s->image, SpvOpImageFetch, &operands, 4, texel, NULL);
    return pop_if_phi(e, branch, compose(e, texel, 4, shape.type));
}

/* Beyond the last level, a clamp leaves none to read (D3D11.3 §5.8.5); Vulkan reads the last. */
static COLD void check_clamp(
        struct emitter *e, const struct sample *s, struct value clamp, struct component texel[4])
{
    struct value sampled = compose(e, texel, 4, s->image.bound->type);
    struct value last = query_image(e, &s->image, SpvOpImageQueryLevels, 1, 0);
    struct value is_beyond, otherwise;
    struct component tests[4];

    last = binary_const(e, SpvOpFSub, unary(e, SpvOpConvertUToF, TYPE_F32, last), float_bits(1));
    is_beyond = compare(e, SpvOpFOrdGreaterThan, clamp, last);
    otherwise = read_out_of_range(e, s, is_beyond, sampled);
    tests[0] = tests[1] = tests[2] = tests[3] = component_of(is_beyond, 0);
    decompose(build_select(e, compose(e, tests, 4, TYPE_BOOL), otherwise, sampled), texel);
}

static SpvOp sample_opcode(unsigned flags)
{
    bool is_explicit = !(flags & SAMPLE_IMPLICIT);

    if (flags & SAMPLE_GATHER)
        return flags & SAMPLE_COMPARE ? SpvOpImageDrefGather : SpvOpImageGather;
    if (flags & SAMPLE_COMPARE)
        return is_explicit ? SpvOpImageSampleDrefExplicitLod : SpvOpImageSampleDrefImplicitLod;
    return is_explicit ? SpvOpImageSampleExplicitLod : SpvOpImageSampleImplicitLod;
}

/* Sampling a multisampled texture, and comparing on a 3D or an integer one, are undefined in
 * Direct3D but invalid in SPIR-V. They read 0. */
static bool can_sample(struct emitter *e, const struct operand *resource, unsigned flags)
{
    const struct bound_resource *bound = bound_resource(e, resource->ref);

    if (!is_multisampled(bound->dimension)
            && !(flags & SAMPLE_COMPARE
                    && (bound->dimension == DXLIFT_DIMENSION_3D || bound->type != TYPE_F32)))
        return true;
    warn(e, DXLIFT_WARNING_UNDEFINED_SAMPLE);
    return false;
}

static void sample_texture(struct emitter *e, const struct inst *inst,
        const struct operand *resource, struct component texel[4], struct component *status)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *extra = resource + 2;
    const struct operand *last = &inst->operands[info->operand_count - 1];
    struct component offset[4] = {0};
    struct value clamp = {0};
    struct sample s;
    unsigned count;

    s.inst = inst;
    s.flags = info->detail;
    s.image = load_descriptor(e, resource);
    s.layout = image_layout(s.image.bound->dimension);
    s.operands = (struct image_operands){.count = 1};
    count = load_coordinates(e, &s, &inst->operands[info->dst_count]);
    if (s.flags & SAMPLE_OFFSET && s.layout.dim != SpvDimCube)
        load_gather_offset(e, &s.image, resource - 1, offset, s.coordinates);
    add_operand(&s.operands, float_coordinates(e, s.coordinates, count));
    if (s.flags & SAMPLE_COMPARE)
        add_operand(&s.operands, load_float_src(e, extra++, 1));
    else if (s.flags & SAMPLE_GATHER)
        add_operand(&s.operands, spv_u32(&e->spv, swizzle_component(resource[1].swizzle, 0)));
    add_level_operands(e, &s, extra);
    if (s.flags & SAMPLE_OFFSET)
        add_gather_offset(e, &s.operands, offset);
    else
        add_immediate_offset(e, &s.operands, inst, s.layout);
    if (s.flags & SAMPLE_CLAMP && clamps_level(last)) {
        require(e, CAP_MIN_LOD);
        clamp = load_src(e, last, 1, TYPE_F32);
        add_optional(&s.operands, SpvImageOperandsMinLodMask, clamp.id);
    }

    s.operands.words[0] = combine_sampler(e, &s.image, resource + 1);
    read_image(e, &s.image, sample_opcode(s.flags), &s.operands,
            (s.flags & (SAMPLE_COMPARE | SAMPLE_GATHER)) == SAMPLE_COMPARE ? 1 : 4, texel, status);
    if (clamp.id)
        check_clamp(e, &s, clamp, texel);
}

void emit_sample(struct emitter *e, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *resource =
            &inst->operands[info->dst_count + (info->detail & SAMPLE_OFFSET ? 2 : 1)];
    struct component texel[4] = {0};
    struct component status;
    struct component *wanted_status = status_of(e, inst, &status);

    if (can_sample(e, resource, info->detail))
        sample_texture(e, inst, resource, texel, wanted_status);
    store_texel(e, inst, resource, texel, status);
}

void query_levels(struct emitter *e, const struct operand *resource,
        const struct component *coordinates, struct component levels[4])
{
    struct value result = make_value(0, TYPE_F32, 2);
    struct descriptor image;
    uint32_t address, sampled;

    if (!can_sample(e, resource, 0))
        return;
    image = load_descriptor(e, resource);
    address = compose(e, coordinates, image_layout(image.bound->dimension).axes, TYPE_F32).id;
    sampled = combine_sampler(e, &image, resource + 1);
    require(e, CAP_IMAGE_QUERY);
    result.id = SPV_OP(&e->spv, SpvOpImageQueryLod, type_of(e, result), sampled, address);
    decompose(result, levels);
}

void emit_lod(struct emitter *e, const struct inst *inst)
{
    const struct operand *resource = &inst->operands[2];
    unsigned axes = image_layout(bound_resource(e, resource->ref)->dimension).axes;
    struct component coordinates[4], levels[4] = {0};

    load_src_components(e, &inst->operands[1], mask_of(axes), TYPE_F32, coordinates);
    query_levels(e, resource, coordinates, levels);
    store_texel(e, inst, resource, levels, literal(0));
}
