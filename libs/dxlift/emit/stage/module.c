#include "emit/stage/module.h"

#include "emit/io/pixel_output.h"
#include "emit/io/xfb.h"
#include "emit/ops/discard.h"
#include "emit/ops/flow.h"
#include "emit/ops/geometry.h"
#include "emit/resource/buffer.h"
#include "emit/resource/collisions.h"
#include "emit/stage/function.h"
#include "emit/stage/hull.h"
#include "emit/stage/modes.h"
#include "emit/stage/shared.h"

#include "spirv/module.h"

static const struct output_layout plain_outputs;

static void begin_interlock(struct emitter *e, bool is_per_sample)
{
    bool by_sample = is_per_sample && has_feature(e, DXLIFT_FEATURE_SAMPLE_INTERLOCK);

    require(e, by_sample ? CAP_SAMPLE_INTERLOCK : CAP_PIXEL_INTERLOCK);
    SPV_MODE(&e->spv, e->entry_point,
            by_sample ? SpvExecutionModeSampleInterlockOrderedEXT
                      : SpvExecutionModePixelInterlockOrderedEXT);
    spv_write(&e->spv, SECTION_CODE, SpvOpBeginInvocationInterlockEXT, NULL, 0);
}

static void emit_pixel_stage(struct emitter *e)
{
    uint32_t flags = e->shader->info.flags;
    bool is_per_sample =
            flags & DXLIFT_SHADER_PER_SAMPLE || has_switch(e, DXLIFT_SWITCH_SAMPLE_SHADING);

    /* Using the sample's index is what makes Vulkan shade per sample, whatever else is read. */
    if (is_per_sample)
        load_builtin(e, IN_SAMPLE_ID);
    prepare_interpolation(e);
    if (flags & DXLIFT_SHADER_RASTERIZER_ORDERED)
        begin_interlock(e, is_per_sample);
    init_discard(e);
    run_main_function(e);
    if (!e->spv.block || has_failed(e))
        return;
    if (flags & DXLIFT_SHADER_RASTERIZER_ORDERED)
        spv_write(&e->spv, SECTION_CODE, SpvOpEndInvocationInterlockEXT, NULL, 0);
    finish_discard(e);
    store_pixel_outputs(e);
}

static void emit_compute_stage(struct emitter *e)
{
    if (!init_shared_memory(e))
        return;
    if (!has_switch(e, DXLIFT_SWITCH_NO_SHARED_CLEAR))
        clear_shared_memory(e);
    run_main_function(e);
}

/* A vertex, domain or geometry shader. */
static void emit_vertex_stage(struct emitter *e, bool passes_through)
{
    bool has_streams = e->options->stream_output_count || e->shader->info.streams > 1;

    if (!(has_streams ? declare_streams(e) : declare_outputs(e, &plain_outputs)))
        return;
    if (passes_through) {
        emit_pass_through(e);
        return;
    }
    run_main_function(e);
    if (e->stage != DXLIFT_STAGE_GEOMETRY && e->spv.block && !has_failed(e))
        store_outputs(e, 0, NULL);
}

static void emit_code(struct emitter *e, bool passes_through)
{
    uint32_t temp_clearer = 0;

    declare_stage_modes(e);
    begin_procedure(e, e->entry_point);
    if (e->stage == DXLIFT_STAGE_PIXEL)
        emit_pixel_stage(e);
    else if (e->stage == DXLIFT_STAGE_COMPUTE)
        emit_compute_stage(e);
    else if (e->stage != DXLIFT_STAGE_HULL)
        emit_vertex_stage(e, passes_through);
    else if (declare_outputs(e, &plain_outputs))
        temp_clearer = emit_hull_phases(e);
    if (has_failed(e))
        return;
    end_procedure(e);

    emit_functions(e);
    if (has_failed(e))
        return;
    emit_vertex_functions(e);
    emit_indexed_reads(e);
    if (temp_clearer)
        emit_temp_clearer(e, temp_clearer);
    declare_float_controls(e);
}

/* A geometry shader with no code, whose inputs and outputs are another shader's outputs. */
static const struct shader *pass_through_of(
        const struct shader *source, uint32_t primitive, struct arena *arena)
{
    static const uint8_t topologies[] = {[DXLIFT_PRIMITIVE_POINT] = DXLIFT_TOPOLOGY_POINT_LIST,
            [DXLIFT_PRIMITIVE_LINE] = DXLIFT_TOPOLOGY_LINE_STRIP,
            [DXLIFT_PRIMITIVE_TRIANGLE] = DXLIFT_TOPOLOGY_TRIANGLE_STRIP};
    uint32_t vertices = primitive == DXLIFT_PRIMITIVE_LINE_ADJACENCY ? 2 : min_u32(primitive, 3);
    struct shader *shader = arena_alloc(arena, sizeof(*shader));
    struct function *empty = arena_zalloc(arena, sizeof(*empty));

    if (!shader || !empty)
        return NULL;
    *shader = (struct shader){.inputs = source->outputs,
            .outputs = source->outputs,
            .program = {.insts = source->program.insts},
            .functions = empty,
            .function_count = 1,
            .immediate_resource = DXLIFT_NONE,
            .needs_variables = true};
    memset(shader->inputs.used, 15, sizeof(shader->inputs.used));
    shader->outputs.is_indexed = false;
    shader->info = (struct dxlift_reflection){.stage = DXLIFT_STAGE_GEOMETRY,
            .flags = source->info.flags
                    & (DXLIFT_SHADER_WRITES_LAYER | DXLIFT_SHADER_WRITES_VIEWPORT),
            .input_primitive = primitive,
            .output_topology = topologies[vertices],
            .max_output_vertices = vertices,
            .geometry_instances = 1,
            .streams = 1};
    return shader;
}

/* The lists follow the code in the same block. */
static bool finish_module(const struct emitter *e, struct dxlift_module *module)
{
    static const SpvExecutionModel models[] = {SpvExecutionModelFragment, SpvExecutionModelVertex,
            SpvExecutionModelGeometry, SpvExecutionModelTessellationControl,
            SpvExecutionModelTessellationEvaluation, SpvExecutionModelGLCompute};
    const struct spv_entry_point entry = {models[e->stage],
            has_capability(e, CAP_ADDRESSES) ? SpvAddressingModelPhysicalStorageBuffer64
                                             : SpvAddressingModelLogical,
            has_capability(e, CAP_MEMORY_MODEL) ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450,
            e->entry_point, e->options->entry_point ? e->options->entry_point : "main"};
    size_t size = 4 * spv_module_size(&e->spv, &entry);
    size_t capabilities_size = 4 * (size_t)e->spv.capability_count;
    size_t io_offset = (size + capabilities_size + host_report_size(e) + 7) & ~(size_t)7;
    uint8_t *block;

    if (has_failed(e))
        return false;
    block = arena_alloc_result(e->arena, io_offset + io_report_size(e));
    if (!block)
        return false;
    module->code = (void *)block;
    module->size = size;
    spv_module_write(&e->spv, &entry, module->code);
    module->capabilities = memcpy(block + size, e->spv.capabilities, capabilities_size);
    module->capability_count = e->spv.capability_count;
    write_host_report(e, module, block + size + capabilities_size);
    module->io = write_io_report(e, block + io_offset);
    module->stage = e->stage;
    module->features = used_features(e);
    return true;
}

bool emit_module(const struct shader *shader, const struct dxlift_options *options,
        struct arena *arena, struct dxlift_module *module)
{
    static const uint32_t versions[] = {SPV_VERSION_1_3, SPV_VERSION_1_0, SPV_VERSION_1_3,
            SPV_VERSION_1_5, SPV_VERSION_1_6, SPV_VERSION_1_6};
    bool passes_through =
            options->pass_through_primitive && (STAGES_VS | STAGES_DS) >> shader->info.stage & 1;
    struct dxlift_options unlinked;
    struct emitter e;

    if (passes_through) {
        /* The options describe the given shader's own stage, not the one after it. */
        unlinked = *options;
        unlinked.previous_outputs = NULL;
        unlinked.previous_io = NULL;
        unlinked.input_primitive = DXLIFT_PRIMITIVE_NONE;
        options = &unlinked;
        shader = pass_through_of(shader, options->pass_through_primitive, arena);
        if (!shader)
            return false;
    }
    memset(&e, 0, offsetof(struct emitter, spv));
    e.shader = shader;
    e.options = options;
    e.arena = arena;
    e.features = (~options->missing_features & DXLIFT_ASSUMED_FEATURES)
            | (options->granted_features & DXLIFT_GRANTABLE_FEATURES);
    e.optimizes = !has_switch(&e, DXLIFT_SWITCH_NO_OPTIMIZE);
    e.stage = (uint8_t)shader->info.stage;
    e.uses_ssa = !shader->needs_variables && !has_switch(&e, DXLIFT_SWITCH_VARIABLES);
    if (!spv_init(&e.spv, arena, versions[options->target], shader->program.token_count))
        return false;
    e.entry_point = spv_id(&e.spv);
    require(&e, CAP_SHADER);

    if (!init_cse(&e) || !bind_resources(&e) || !init_registers(&e) || !init_inputs(&e)
            || !init_functions(&e) || !init_flow(&e))
        return false;
    emit_code(&e, passes_through);
    return !has_failed(&e) && check_collisions(&e) && finish_module(&e, module);
}
