#include "emit/core/capability.h"

#include "analysis/features.h"

enum extension {
    EXTENSION_NONE,
    EXTENSION_DRAW_PARAMETERS,
    EXTENSION_DEMOTE,
    EXTENSION_STENCIL_EXPORT,
    EXTENSION_VIEWPORT_LAYER,
    EXTENSION_INTERLOCK,
    EXTENSION_FULLY_COVERED,
    EXTENSION_CLOCK,
    EXTENSION_ADDRESSES,
    EXTENSION_FLOAT_CONTROLS,
    EXTENSION_FLOAT_CONTROLS_2,
    EXTENSION_DESCRIPTOR_INDEXING,
    EXTENSION_MEMORY_MODEL,
    EXTENSION_FMA,
    EXTENSION_RAW_ACCESS_CHAINS,
    EXTENSION_MULTIVIEW,
    EXTENSION_MESH_SHADER,
};

_Static_assert((int)CAP_COUNT <= (int)SPV_MAX_CAPABILITIES, "the builder has room for each");

static void declare_extension(struct emitter *e, enum extension extension)
{
    static const struct {
        uint32_t core_since; /* 0 if no version of SPIR-V includes it. */
        char name[36];
    } extensions[] = {
            [EXTENSION_DRAW_PARAMETERS] = {SPV_VERSION_1_3, "SPV_KHR_shader_draw_parameters"},
            [EXTENSION_DEMOTE] = {SPV_VERSION_1_6, "SPV_EXT_demote_to_helper_invocation"},
            [EXTENSION_STENCIL_EXPORT] = {0, "SPV_EXT_shader_stencil_export"},
            [EXTENSION_VIEWPORT_LAYER] = {0, "SPV_EXT_shader_viewport_index_layer"},
            [EXTENSION_INTERLOCK] = {0, "SPV_EXT_fragment_shader_interlock"},
            [EXTENSION_FULLY_COVERED] = {0, "SPV_EXT_fragment_fully_covered"},
            [EXTENSION_CLOCK] = {0, "SPV_KHR_shader_clock"},
            [EXTENSION_ADDRESSES] = {SPV_VERSION_1_5, "SPV_KHR_physical_storage_buffer"},
            [EXTENSION_FLOAT_CONTROLS] = {SPV_VERSION_1_4, "SPV_KHR_float_controls"},
            [EXTENSION_FLOAT_CONTROLS_2] = {0, "SPV_KHR_float_controls2"},
            [EXTENSION_DESCRIPTOR_INDEXING] = {SPV_VERSION_1_5, "SPV_EXT_descriptor_indexing"},
            [EXTENSION_MEMORY_MODEL] = {SPV_VERSION_1_5, "SPV_KHR_vulkan_memory_model"},
            [EXTENSION_FMA] = {0, "SPV_KHR_fma"},
            [EXTENSION_RAW_ACCESS_CHAINS] = {0, "SPV_NV_raw_access_chains"},
            [EXTENSION_MULTIVIEW] = {SPV_VERSION_1_3, "SPV_KHR_multiview"},
            [EXTENSION_MESH_SHADER] = {0, "SPV_EXT_mesh_shader"},
    };
    uint32_t core_since = extensions[extension].core_since;

    if (e->core.extensions >> extension & 1 || (core_since && e->spv.version >= core_since))
        return;
    e->core.extensions |= 1u << extension;
    spv_extension(&e->spv, extensions[extension].name);
}

/* `features` is one, or an assumed one and a part of it. */
static COLD void refuse_feature(struct emitter *e, uint64_t features)
{
    uint64_t part = features & (features - 1);

    diag_fail(e->arena->diag, DXLIFT_ERROR_MISSING_FEATURE, e->core.error_offset,
            "the shader needs the device feature \"%s%s%s\"", dxlift_feature_name(features ^ part),
            part ? "\", or its part \"" : "", part ? dxlift_feature_name(part) : "");
}

void require_stores(struct emitter *e)
{
    uint64_t feature = store_feature(e->stage);

    if (e->options->denied_features & feature)
        refuse_feature(e, feature);
    use_feature(e, e->features & feature);
}

void declare_capability(struct emitter *e, enum capability capability)
{
    static const struct {
        uint64_t feature;
        uint16_t capability;
        uint8_t extension;
    } table[] = {
#define CAPABILITY(name, number, feature, extension) {feature, number, EXTENSION_##extension},
#include "emit/core/capabilities.def"
#undef CAPABILITY
    };
    uint64_t present = table[capability].feature & e->features;

    if (table[capability].feature && !present)
        refuse_feature(e, table[capability].feature);
    e->core.capabilities[capability / 64] |= UINT64_C(1) << capability % 64;
    use_feature(e, present & DXLIFT_ASSUMED_FEATURES ? present & DXLIFT_ASSUMED_FEATURES : present);
    spv_capability(&e->spv, table[capability].capability);
    if (table[capability].extension)
        declare_extension(e, table[capability].extension);
}
