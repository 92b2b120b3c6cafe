/* Derives a binding table from a root signature.
 *
 * A Vulkan binding has one descriptor type, while a Direct3D range may hold textures and buffers
 * side by side. So a range gets one binding per type that its registers could need, and the result
 * depends on no shader. docs/root-signatures.md gives the numbering. */
#include "root/root.h"

enum {
    ROOT_SET_OWN = 0,
    ROOT_SET_RESOURCE_HEAP = 1,
    ROOT_SET_SAMPLER_HEAP = 2,

    ROOT_ALL_STAGES = (1 << (DXLIFT_STAGE_COMPUTE + 1)) - 1,
};

/* One way to bind a register. The first that suits a resource serves it, so a raw buffer is a
 * storage buffer where it can be, and a texel buffer otherwise. */
static const struct root_form {
    uint8_t range_class;
    uint8_t resource_class;
    uint8_t shape;
    uint8_t heap_binding;
} root_forms[] = {
        {DXLIFT_CLASS_SAMPLER, DXLIFT_CLASS_SAMPLER, 0, 0},
        {DXLIFT_CLASS_CBV, DXLIFT_CLASS_CBV, DXLIFT_SHAPE_UNIFORM_BUFFER, 0},
        {DXLIFT_CLASS_SRV, DXLIFT_CLASS_SRV, DXLIFT_SHAPE_STORAGE_BUFFER, 1},
        {DXLIFT_CLASS_SRV, DXLIFT_CLASS_SRV, DXLIFT_SHAPE_TEXEL_BUFFER, 2},
        {DXLIFT_CLASS_SRV, DXLIFT_CLASS_SRV, DXLIFT_SHAPE_IMAGE, 3},
        {DXLIFT_CLASS_UAV, DXLIFT_CLASS_UAV, DXLIFT_SHAPE_STORAGE_BUFFER, 1},
        {DXLIFT_CLASS_UAV, DXLIFT_CLASS_UAV, DXLIFT_SHAPE_TEXEL_BUFFER, 4},
        {DXLIFT_CLASS_UAV, DXLIFT_CLASS_UAV, DXLIFT_SHAPE_IMAGE, 5},
        {DXLIFT_CLASS_UAV, DXLIFT_CLASS_COUNTER, DXLIFT_SHAPE_STORAGE_BUFFER, 6},
        {DXLIFT_CLASS_UAV, DXLIFT_CLASS_COUNTER, DXLIFT_SHAPE_TEXEL_BUFFER, 7},
};

/* Runs twice: without arrays to count the bindings, then to fill them in. */
struct root_planner {
    const struct dxlift_root_signature *signature;
    bool heaps;
    bool addresses;
    bool texel_buffers;

    struct dxlift_binding *bindings;
    uint32_t *sources;
    uint32_t *push_offsets;
    uint32_t binding_count;
    uint32_t next_number; /* In ROOT_SET_OWN. */
    uint32_t push_size;

    /* Of the parameter or static sampler at hand. */
    uint32_t source;
    uint32_t stages;
    uint32_t push_offset;
};

/* Compute shaders see only what is visible to all. DXBC has no mesh or amplification stage. */
static uint32_t root_visible_stages(uint32_t visibility)
{
    static const uint8_t stages[ROOT_VISIBILITY_COUNT] = {
            [ROOT_VISIBLE_ALL] = ROOT_ALL_STAGES,
            [ROOT_VISIBLE_VERTEX] = 1 << DXLIFT_STAGE_VERTEX,
            [ROOT_VISIBLE_HULL] = 1 << DXLIFT_STAGE_HULL,
            [ROOT_VISIBLE_DOMAIN] = 1 << DXLIFT_STAGE_DOMAIN,
            [ROOT_VISIBLE_GEOMETRY] = 1 << DXLIFT_STAGE_GEOMETRY,
            [ROOT_VISIBLE_PIXEL] = 1 << DXLIFT_STAGE_PIXEL,
    };

    return stages[visibility];
}

static uint32_t root_denied_stages(uint32_t flags)
{
    uint32_t stages = 0;

    for (uint32_t visibility = ROOT_VISIBLE_VERTEX; visibility <= ROOT_VISIBLE_PIXEL;
            visibility++) {
        if (flags >> visibility & 1)
            stages |= root_visible_stages(visibility);
    }
    return stages;
}

static struct dxlift_binding root_binding_for(
        const struct dxlift_root_range *range, enum dxlift_binding_kind kind)
{
    return (struct dxlift_binding){.resource_class = range->resource_class,
            .space = range->space,
            .first_register = range->first_register,
            .count = range->count,
            .kind = kind};
}

static void root_add_binding(struct root_planner *p, struct dxlift_binding binding)
{
    /* An empty mask would mean every stage. */
    if (!p->stages)
        return;
    binding.stage_mask = p->stages;
    if (binding.kind == DXLIFT_BIND_FLAT || binding.kind == DXLIFT_BIND_ARRAY) {
        binding.set = ROOT_SET_OWN;
        binding.binding = p->next_number++;
    } else {
        binding.push_offset = p->push_offset;
    }
    if (p->bindings && p->sources) {
        p->bindings[p->binding_count] = binding;
        p->sources[p->binding_count] = p->source;
    }
    p->binding_count++;
}

static bool root_form_applies(
        const struct root_planner *p, const struct root_form *form, bool in_table)
{
    bool is_counter = form->resource_class == DXLIFT_CLASS_COUNTER;

    /* A root descriptor is a bare buffer address, with no room for a format or a counter. */
    if (!in_table && (is_counter || form->shape == DXLIFT_SHAPE_IMAGE))
        return false;
    return !p->texel_buffers || form->shape != DXLIFT_SHAPE_STORAGE_BUFFER;
}

/* `start` is the range's place in its table. */
static void root_add_forms(struct root_planner *p, const struct dxlift_root_range *range,
        enum dxlift_binding_kind kind, uint32_t start)
{
    for (const struct root_form *form = root_forms; form < root_forms + ARRAY_SIZE(root_forms);
            form++) {
        struct dxlift_binding binding = root_binding_for(range, kind);

        if (form->range_class != range->resource_class
                || !root_form_applies(p, form, kind != DXLIFT_BIND_FLAT))
            continue;
        binding.resource_class = form->resource_class;
        binding.shapes = form->shape;
        if (kind == DXLIFT_BIND_HEAP) {
            binding.set = form->range_class == DXLIFT_CLASS_SAMPLER ? ROOT_SET_SAMPLER_HEAP
                                                                    : ROOT_SET_RESOURCE_HEAP;
            binding.binding = form->heap_binding;
            binding.element = start;
        }
        root_add_binding(p, binding);
    }
}

static void root_plan_table(struct root_planner *p, const struct dxlift_root_parameter *table)
{
    uint32_t start = 0;

    for (uint32_t i = 0; i < table->range_count; i++) {
        const struct dxlift_root_range *range = &table->ranges[i];

        if (range->offset != DXLIFT_ROOT_APPEND)
            start = range->offset;
        root_add_forms(p, range, p->heaps ? DXLIFT_BIND_HEAP : DXLIFT_BIND_ARRAY, start);
        start += range->count;
    }
}

static bool root_is_address(
        const struct root_planner *p, const struct dxlift_root_parameter *parameter)
{
    return p->addresses && parameter->type >= DXLIFT_ROOT_CBV;
}

static uint32_t root_push_bytes(
        const struct root_planner *p, const struct dxlift_root_parameter *parameter)
{
    /* Size 0 would let the shader's declaration reach into the next parameter's data. */
    if (parameter->type == DXLIFT_ROOT_CONSTANTS)
        return 4 * max_u32(parameter->value_count, 1);
    if (parameter->type == DXLIFT_ROOT_TABLE)
        return p->heaps ? 4 : 0;
    return p->addresses ? 8 : 0;
}

static void root_plan_parameter(
        struct root_planner *p, const struct dxlift_root_parameter *parameter)
{
    struct dxlift_root_range range = root_range_of_parameter(parameter);

    if (parameter->type == DXLIFT_ROOT_TABLE) {
        root_plan_table(p, parameter);
    } else if (parameter->type == DXLIFT_ROOT_CONSTANTS) {
        struct dxlift_binding binding = root_binding_for(&range, DXLIFT_BIND_ROOT_CONSTANTS);

        binding.size = root_push_bytes(p, parameter);
        root_add_binding(p, binding);
    } else if (p->addresses) {
        root_add_binding(p, root_binding_for(&range, DXLIFT_BIND_ADDRESS));
    } else {
        root_add_forms(p, &range, DXLIFT_BIND_FLAT, 0);
    }
}

static void root_plan(struct root_planner *p)
{
    const struct dxlift_root_signature *signature = p->signature;
    uint32_t denied = root_denied_stages(signature->flags);
    uint32_t next_address = 0;

    /* Addresses come first in push data, which aligns them without padding. */
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        p->push_size += root_is_address(p, &signature->parameters[i]) ? 8 : 0;

    for (p->source = 0; p->source < signature->parameter_count; p->source++) {
        const struct dxlift_root_parameter *parameter = &signature->parameters[p->source];
        uint32_t *next = root_is_address(p, parameter) ? &next_address : &p->push_size;
        uint32_t bytes = root_push_bytes(p, parameter);

        p->push_offset = bytes ? *next : DXLIFT_NONE;
        *next += bytes;
        if (p->push_offsets)
            p->push_offsets[p->source] = p->push_offset;
        p->stages = root_visible_stages(parameter->visibility) & ~denied;
        root_plan_parameter(p, parameter);
    }
    /* Static samplers are not root arguments, so no flag denies them. */
    for (uint32_t i = 0; i < signature->sampler_count; i++, p->source++) {
        struct dxlift_root_range range = root_range_of_sampler(&signature->samplers[i]);

        p->stages = root_visible_stages(signature->samplers[i].visibility);
        root_add_forms(p, &range, DXLIFT_BIND_FLAT, 0);
    }
}

static struct dxlift_root_layout *root_make_layout(struct root_planner planner, struct arena *arena)
{
    struct root_planner counter = planner;
    struct dxlift_root_layout *layout;

    root_plan(&counter);
    layout = arena_alloc_owned(arena,
            sizeof(*layout) + counter.binding_count * (sizeof(*planner.bindings) + sizeof(uint32_t))
                    + planner.signature->parameter_count * sizeof(uint32_t));
    if (!layout)
        return NULL;
    planner.bindings = (void *)(layout + 1);
    planner.sources = (void *)(planner.bindings + counter.binding_count);
    planner.push_offsets = planner.sources + counter.binding_count;
    root_plan(&planner);

    *layout = (struct dxlift_root_layout){planner.bindings, planner.sources, planner.push_offsets,
            planner.binding_count, planner.push_size};
    return layout;
}

static bool root_check_layout_request(
        const struct dxlift_root_signature *signature, uint32_t flags, struct diag *diag)
{
    if (flags > (DXLIFT_ROOT_LAYOUT_HEAPS | DXLIFT_ROOT_LAYOUT_ADDRESSES))
        return diag_fail(
                diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "unknown layout flags (%#x)", flags);
    if (signature->flags & ROOT_FLAG_LOCAL)
        return diag_fail(diag, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE, 0,
                "a local root signature serves ray tracing, and cannot bind a DXBC shader");
    return true;
}

enum dxlift_result dxlift_root_signature_layout(const struct dxlift_root_signature *signature,
        uint32_t flags, const struct dxlift_options *options, struct dxlift_root_layout **layout,
        struct dxlift_error *error)
{
    struct root_call call;
    struct root_planner planner = {.signature = signature,
            .heaps = flags & DXLIFT_ROOT_LAYOUT_HEAPS,
            .addresses = flags & DXLIFT_ROOT_LAYOUT_ADDRESSES,
            .texel_buffers = options && options->switches & DXLIFT_SWITCH_TEXEL_BUFFERS};

    if (layout)
        *layout = NULL;
    if (root_call_start(&call, options, layout, error) && root_validate(signature, &call.arena)
            && root_check_layout_request(signature, flags, &call.diag))
        *layout = root_make_layout(planner, &call.arena);
    return root_call_finish(&call, error);
}
