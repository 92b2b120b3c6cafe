#include "emit/stage/modes.h"

#include "emit/io/output.h"

static void declare_geometry_modes(struct emitter *e)
{
    static const SpvExecutionMode inputs[] = {[1] = SpvExecutionModeInputPoints,
            [2] = SpvExecutionModeInputLines,
            [3] = SpvExecutionModeTriangles,
            [4] = SpvExecutionModeInputLinesAdjacency,
            [6] = SpvExecutionModeInputTrianglesAdjacency};
    static const SpvExecutionMode outputs[] = {
            [DXLIFT_TOPOLOGY_POINT_LIST] = SpvExecutionModeOutputPoints,
            [DXLIFT_TOPOLOGY_LINE_STRIP] = SpvExecutionModeOutputLineStrip,
            [DXLIFT_TOPOLOGY_TRIANGLE_STRIP] = SpvExecutionModeOutputTriangleStrip};
    const struct dxlift_reflection *info = &e->shader->info;
    struct spv *b = &e->spv;

    require(e, CAP_GEOMETRY);
    if (info->streams > 1)
        require(e, CAP_STREAMS);
    SPV_MODE(b, e->entry_point, inputs[input_vertex_count(e)]);
    SPV_MODE(b, e->entry_point, outputs[info->output_topology]);
    SPV_MODE(b, e->entry_point, SpvExecutionModeOutputVertices, output_vertex_count(e));
    SPV_MODE(b, e->entry_point, SpvExecutionModeInvocations, info->geometry_instances);
}

static void declare_tessellation_modes(struct emitter *e)
{
    static const SpvExecutionMode domains[] = {[DXLIFT_DOMAIN_ISOLINE] = SpvExecutionModeIsolines,
            [DXLIFT_DOMAIN_TRIANGLE] = SpvExecutionModeTriangles,
            [DXLIFT_DOMAIN_QUAD] = SpvExecutionModeQuads};
    /* Rounding to a power of two is left to the program, so that mode is the integer one. */
    static const SpvExecutionMode spacings[] = {
            [DXLIFT_PARTITIONING_INTEGER] = SpvExecutionModeSpacingEqual,
            [DXLIFT_PARTITIONING_POW2] = SpvExecutionModeSpacingEqual,
            [DXLIFT_PARTITIONING_FRACTIONAL_ODD] = SpvExecutionModeSpacingFractionalOdd,
            [DXLIFT_PARTITIONING_FRACTIONAL_EVEN] = SpvExecutionModeSpacingFractionalEven};
    const struct dxlift_reflection *info = &e->shader->info;
    struct spv *b = &e->spv;

    require(e, CAP_TESSELLATION);
    SPV_MODE(b, e->entry_point, domains[info->domain]);
    if (e->stage != DXLIFT_STAGE_HULL)
        return;
    SPV_MODE(b, e->entry_point, SpvExecutionModeOutputVertices,
            max_u32(info->output_control_points, 1));
    SPV_MODE(b, e->entry_point, spacings[info->partitioning]);
    /* Vulkan wants a winding even where it has no effect. */
    SPV_MODE(b, e->entry_point,
            info->tessellator_output == DXLIFT_TESSELLATOR_TRIANGLE_CCW
                    ? SpvExecutionModeVertexOrderCcw
                    : SpvExecutionModeVertexOrderCw);
    if (info->tessellator_output == DXLIFT_TESSELLATOR_POINT)
        SPV_MODE(b, e->entry_point, SpvExecutionModePointMode);
}

void declare_stage_modes(struct emitter *e)
{
    const struct dxlift_reflection *info = &e->shader->info;

    switch (e->stage) {
    case DXLIFT_STAGE_PIXEL:
        SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeOriginUpperLeft);
        if (info->flags & DXLIFT_SHADER_EARLY_DEPTH)
            SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeEarlyFragmentTests);
        break;
    case DXLIFT_STAGE_COMPUTE:
        SPV_MODE(&e->spv, e->entry_point, SpvExecutionModeLocalSize, info->thread_group[0],
                info->thread_group[1], info->thread_group[2]);
        break;
    case DXLIFT_STAGE_GEOMETRY:
        declare_geometry_modes(e);
        break;
    case DXLIFT_STAGE_HULL:
    case DXLIFT_STAGE_DOMAIN:
        declare_tessellation_modes(e);
        break;
    default:
        break;
    }
}

static void float_mode(
        struct emitter *e, enum capability capability, SpvExecutionMode mode, uint32_t bits)
{
    require(e, capability);
    SPV_MODE(&e->spv, e->entry_point, mode, bits);
}

/* Direct3D's rules for zeros, infinities and NaN hold; the rest may be rearranged. */
static void keep_specials(struct emitter *e, enum type type, uint64_t feature)
{
    if (has_switch(e, DXLIFT_SWITCH_FLOAT_CONTROLS_2)) {
        uint32_t allowed = spv_u32(&e->spv,
                SpvFPFastMathModeAllowRecipMask | SPV_FAST_MATH_ALLOW_CONTRACT
                        | SPV_FAST_MATH_ALLOW_REASSOCIATE | SPV_FAST_MATH_ALLOW_TRANSFORM);

        require(e, CAP_FLOAT_CONTROLS_2);
        spv_write(&e->spv, SECTION_MODES, SpvOpExecutionModeId,
                WORDS(e->entry_point, SPV_MODE_FAST_MATH_DEFAULT, spv_type(&e->spv, type, 1),
                        allowed));
    } else if (has_feature(e, feature)) {
        use_feature(e, feature);
        float_mode(
                e, CAP_FLOAT_SPECIALS, SpvExecutionModeSignedZeroInfNanPreserve, type_bits(type));
    }
}

void declare_float_controls(struct emitter *e)
{
    if (e->spv.types[TYPE_F32][0]) {
        keep_specials(e, TYPE_F32, DXLIFT_FEATURE_FLOAT32_SPECIALS);
        if (has_switch(e, DXLIFT_SWITCH_FLUSH_DENORMS_32))
            float_mode(e, CAP_FLUSH_DENORMS, SpvExecutionModeDenormFlushToZero, 32);
        if (has_switch(e, DXLIFT_SWITCH_ROUND_EVEN_32))
            float_mode(e, CAP_ROUND_EVEN, SpvExecutionModeRoundingModeRTE, 32);
    }
    if (used_features(e) & DXLIFT_FEATURE_HALF_CONVERSION) {
        float_mode(e, CAP_ROUND_ZERO, SpvExecutionModeRoundingModeRTZ, 16);
        float_mode(e, CAP_KEEP_DENORMS, SpvExecutionModeDenormPreserve, 16);
        keep_specials(e, TYPE_F16, DXLIFT_FEATURE_HALF_CONVERSION);
    }
    if (e->spv.types[TYPE_F64][0]) {
        keep_specials(e, TYPE_F64, DXLIFT_FEATURE_FLOAT64_SPECIALS);
        if (has_switch(e, DXLIFT_SWITCH_KEEP_DENORMS_64))
            float_mode(e, CAP_KEEP_DENORMS, SpvExecutionModeDenormPreserve, 64);
        if (has_switch(e, DXLIFT_SWITCH_ROUND_EVEN_64))
            float_mode(e, CAP_ROUND_EVEN, SpvExecutionModeRoundingModeRTE, 64);
    }
}
