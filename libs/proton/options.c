#include "options.h"

#include <string.h>

#define NOT_IMPLEMENTED "dxlift does not implement it"

/* A reader returns NULL, or why the option is refused. */
typedef const char *option_reader(struct converter *converter, const void *option);

/* The host's struct may be shorter than ours, so no member is reached through our type. */
static bool flag(const void *option, size_t index)
{
    return ((const abi_bool *)option)[offsetof(struct abi_flags_option, flags) + index];
}

static uint32_t number(const void *option, size_t index)
{
    return ((const uint32_t *)option)[1 + index];
}

static const char *set_switch(struct converter *c, uint64_t switches, bool is_on)
{
    c->options.switches = is_on ? c->options.switches | switches : c->options.switches & ~switches;
    return NULL;
}

static const char *set_feature(struct converter *c, uint64_t feature, bool is_present)
{
    uint64_t *missing = &c->options.missing_features;

    *missing = is_present ? *missing & ~feature : *missing | feature;
    return NULL;
}

static const char *grant(struct converter *c, uint64_t feature, bool is_present)
{
    uint64_t *granted = &c->options.granted_features;

    *granted = is_present ? *granted | feature : *granted & ~feature;
    return NULL;
}

static const char *no_effect(struct converter *c, const void *option)
{
    (void)c;
    (void)option;
    return NULL;
}

static const char *refuse_if_enabled(struct converter *c, const void *option)
{
    (void)c;
    return flag(option, 0) ? NOT_IMPLEMENTED : NULL;
}

/* ---- What the device has ---- */

static const char *read_demote(struct converter *c, const void *option)
{
    return set_feature(c, DXLIFT_FEATURE_DEMOTE, flag(option, 0));
}

static const char *read_device_address(struct converter *c, const void *option)
{
    return set_feature(c, DXLIFT_FEATURE_DEVICE_ADDRESS, flag(option, 0));
}

static const char *read_without_format(struct converter *c, const void *option)
{
    return set_feature(c, DXLIFT_FEATURE_READ_WITHOUT_FORMAT, flag(option, 0));
}

static const char *read_raw_access_chains(struct converter *c, const void *option)
{
    return grant(c, DXLIFT_FEATURE_RAW_ACCESS_CHAINS, flag(option, 0));
}

/* The second flag promises bounds checks on each word of a vector, on which dxlift never relies. */
static const char *read_scalar_layout(struct converter *c, const void *option)
{
    return grant(c, DXLIFT_FEATURE_SCALAR_LAYOUT, flag(option, 0));
}

static const char *read_native_16_bit(struct converter *c, const void *option)
{
    return grant(c, DXLIFT_FEATURE_FLOAT16, flag(option, 0));
}

static const char *read_memory_model(struct converter *c, const void *option)
{
    return grant(c, DXLIFT_FEATURE_MEMORY_MODEL, flag(option, 0));
}

static const char *read_relaxed_precision(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_RELAXED_PRECISION, flag(option, 0));
}

/* The first flag is for 16 bits. */
static const char *read_denorms(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_KEEP_DENORMS_64, flag(option, 1));
}

static const char *read_float_controls_2(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_FLOAT_CONTROLS_2, flag(option, 0));
}

/* Two flags say what wave operations may use, and the third forces it on every shader. */
static const char *read_reconvergence(struct converter *c, const void *option)
{
    (void)c;
    return flag(option, 1) && flag(option, 2) ? "dxlift cannot force maximal reconvergence" : NULL;
}

/* ---- The binding model ---- */

static const char *read_push_buffer(struct converter *c, const void *option)
{
    const struct abi_push_buffer_option *push = option;

    c->options.use_push_buffer = push->is_enabled;
    c->options.push_buffer = (struct dxlift_descriptor_slot){push->set, push->binding};
    return NULL;
}

static const char *read_heap_cbv_shape(struct converter *c, const void *option)
{
    c->model.heap_cbvs_are_storage = flag(option, 0);
    return NULL;
}

static const char *read_alignment(struct converter *c, const void *option)
{
    c->model.storage_buffer_alignment = number(option, 0);
    return NULL;
}

static const char *read_texel_offsets(struct converter *c, const void *option)
{
    c->model.has_texel_offsets = flag(option, 0);
    return NULL;
}

/* In pairs of words: where a row has its byte range and its texel range, and its length. */
static const char *read_offset_layout(struct converter *c, const void *option)
{
    c->model.knows_offset_layout =
            number(option, 0) == 0 && number(option, 1) == 1 && number(option, 2) == 2;
    return NULL;
}

static const char *read_address_table(struct converter *c, const void *option)
{
    if (number(option, 1) >= number(option, 0) || number(option, 0) > UINT16_MAX)
        return "its offset is not within its stride, or its stride is over 65535";
    c->model.address_stride = number(option, 0);
    c->model.address_offset = number(option, 1);
    return NULL;
}

static const char *read_root_cbv_bounds(struct converter *c, const void *option)
{
    c->model.checks_root_cbvs = flag(option, 0);
    return NULL;
}

static const char *read_heap_robustness(struct converter *c, const void *option)
{
    c->model.checks_heap_indices = flag(option, 0);
    return NULL;
}

static const char *read_nvapi(struct converter *c, const void *option)
{
    const struct abi_nvapi_option *nvapi = option;

    c->model.has_nvapi = nvapi->is_enabled;
    c->model.nvapi_space = nvapi->space;
    c->model.nvapi_register = nvapi->reg;
    return NULL;
}

/* ---- Pipeline state ---- */

static const char *read_dual_source(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_DUAL_SOURCE, flag(option, 0));
}

static const char *read_swizzles(struct converter *c, const void *option)
{
    const struct abi_swizzle_option *list = option;
    uint8_t(*swizzles)[4] = c->options.output_swizzles;

    if (list->count > sizeof(c->options.output_swizzles) / sizeof(*swizzles)
            || (list->count && !list->swizzles))
        return "its list is null, or has more than 8 render targets";
    memset(swizzles, 0, sizeof(c->options.output_swizzles));
    for (uint32_t i = 0; i < list->count; i++) {
        for (unsigned component = 0; component < 4; component++)
            swizzles[i][component] = DXLIFT_SWIZZLE_X + (list->swizzles[i] >> 2 * component & 3);
    }
    return NULL;
}

static struct dxlift_parameter specialization(uint32_t id, uint32_t usual)
{
    return (struct dxlift_parameter){
            .source = DXLIFT_PARAMETER_SPECIALIZATION, .value = usual, .id = id};
}

static const char *read_sample_count(struct converter *c, const void *option)
{
    const struct abi_sample_count_option *count = option;

    c->options.sample_count = count->is_specialization_id
            ? specialization(count->value, 1)
            : (struct dxlift_parameter){.source = DXLIFT_PARAMETER_LITERAL, .value = count->value};
    return NULL;
}

/* DXBC has no SV_ViewID, so all that is left to do is to choose each view's viewport. */
static const char *read_view_instancing(struct converter *c, const void *option)
{
    const struct abi_view_option *views = option;
    struct dxlift_parameter *ids = &c->parameters[DXLIFT_INDEX_VIEW_IDS];
    struct dxlift_parameter *viewports = &c->parameters[DXLIFT_INDEX_VIEW_VIEWPORTS];

    c->places_views = views->is_enabled && views->is_last_stage;
    *ids = *viewports = (struct dxlift_parameter){0};
    if (views->is_enabled && views->view_ids == UINT32_MAX)
        return "dxlift draws views with multiview only, which needs their ids as a constant";
    if (c->places_views && views->viewports != UINT32_MAX) {
        *ids = specialization(views->view_ids, 0);
        *viewports = specialization(views->viewports, 0);
    }
    return NULL;
}

/* ---- Remedies for games and drivers ---- */

static const char *read_invariant_position(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_NO_INVARIANT_POSITION, !flag(option, 0));
}

/* vkd3d-proton passes this twice, the second time without its quirk for vertex shaders. Either
 * request counts. The other flag has `precise` spread to operands, which FXC has done already. */
static const char *read_precise(struct converter *c, const void *option)
{
    return flag(option, 0) ? set_switch(c, DXLIFT_SWITCH_PRECISE, true) : NULL;
}

/* The first flag alone allows only rewrites that change no result. */
static const char *read_gradients(struct converter *c, const void *option)
{
    return set_switch(c, DXLIFT_SWITCH_GRADIENTS_AS_BIAS, flag(option, 0) && flag(option, 1));
}

static const char *read_branch_control(struct converter *c, const void *option)
{
    /* DXBC has no hints of its own for the first flag to turn on. */
    enum {
        FORCE_UNROLL = 1,
        FORCE_LOOP,
        FORCE_FLATTEN,
        FORCE_BRANCH
    };

    if (flag(option, FORCE_UNROLL) || flag(option, FORCE_FLATTEN) || flag(option, FORCE_BRANCH))
        return "of its hints, dxlift has only force_loop";
    return set_switch(c, DXLIFT_SWITCH_NO_UNROLL, flag(option, FORCE_LOOP));
}

/* The other two flags are for indexable temps and immediate constants, which are always checked. */
static const char *read_extended_robustness(struct converter *c, const void *option)
{
    return flag(option, 0) && c->reflection->shared_memory_size
            ? "dxlift does not check addresses in shared memory"
            : NULL;
}

static const char *read_tess_factor(struct converter *c, const void *option)
{
    c->options.max_tess_factor = (float)number(option, 0);
    return NULL;
}

static const char *read_quirk(struct converter *c, const void *option)
{
    static const uint64_t quirks[] = {
#define QUIRK(value, name, switches) [value] = (switches),
#include "quirks.def"
    };
    uint32_t quirk = number(option, 0);

    if (quirk >= sizeof(quirks) / sizeof(*quirks)) {
        converter_fail(c, ABI_UNSUPPORTED, "quirk %u is refused: it is newer than this adapter",
                (unsigned)quirk);
        return NULL;
    }
    if (quirk == ABI_QUIRK_FORCE_DEVICE_MEMORY_BARRIERS_THREAD_GROUP_COHERENCE
            && !(c->reflection->flags & DXLIFT_SHADER_UAV_BARRIER))
        return NULL;
    if (quirk == ABI_QUIRK_NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP)
        log_to_host(ABI_LOG_WARNING,
                "the note of quirk NON_SEMANTIC_SIGNAL_CONCURRENT_WORKGROUP is left out");
    c->model.checks_root_cbvs |= quirk == ABI_QUIRK_ROBUST_PHYSICAL_CBV;
    return set_switch(c, quirks[quirk], true);
}

bool read_option(struct converter *converter, const void *option)
{
    static const struct {
        const char *name;
        option_reader *read;
    } readers[] = {
#define OPTION(type, name, reader) [type] = {#name, reader},
#include "option_types.def"
    };
    uint32_t type = *(const uint32_t *)option;
    const char *refusal;

    if (converter_has_failed(converter))
        return false;
    if (type >= sizeof(readers) / sizeof(*readers) || !readers[type].read)
        return converter_fail(converter, ABI_UNSUPPORTED,
                "option %u is refused: it is newer than this adapter", (unsigned)type);
    refusal = readers[type].read(converter, option);
    if (refusal)
        converter_fail(converter, ABI_UNSUPPORTED, "option %s is refused: %s", readers[type].name,
                refusal);
    return !converter_has_failed(converter);
}

bool read_meta_descriptor(
        struct converter *converter, uint32_t meta, const struct meta_buffer *buffer)
{
    static const char *const names[] = {"RESOURCE_DESCRIPTOR_HEAP_SIZE", "RAW_DESCRIPTOR_HEAP_VIEW",
            "DYNAMIC_VIEW_INSTANCING_OFFSETS", "DYNAMIC_VIEW_INSTANCING_MASK"};

    if (meta > ABI_META_VIEW_MASK)
        return converter_fail(converter, ABI_UNSUPPORTED,
                "meta descriptor %u is refused: it is newer than this adapter", (unsigned)meta);
    if (meta == ABI_META_HEAP_SIZE && buffer->kind == ABI_META_UNIFORM_WORD)
        converter->model.heap_size = *buffer;
    else if (meta == ABI_META_HEAP_BYTES
            && (buffer->kind == ABI_META_UNIFORM_ADDRESS
                    || buffer->kind == ABI_META_STORAGE_BUFFER))
        converter->model.heap_bytes = *buffer;
    /* The offsets are read only without multiview, and VIEW_INSTANCING is refused then. */
    else if (meta != ABI_META_VIEW_OFFSETS)
        return converter_fail(converter, ABI_UNSUPPORTED,
                "meta descriptor %s of kind %u is refused: " NOT_IMPLEMENTED, names[meta],
                (unsigned)buffer->kind);
    return true;
}
