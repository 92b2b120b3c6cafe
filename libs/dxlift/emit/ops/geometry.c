#include "emit/ops/geometry.h"

#include "emit/core/cfg.h"
#include "emit/io/output.h"
#include "emit/ops/flow.h"
#include "emit/ops/ops.h"

static void stream_instruction(struct emitter *e, SpvOp plain, SpvOp with_stream, unsigned stream)
{
    if (e->shader->info.streams > 1)
        SPV_DO(&e->spv, with_stream, spv_u32(&e->spv, stream));
    else
        spv_write(&e->spv, SECTION_CODE, plain, NULL, 0);
}

static struct value load_vertex_count(struct emitter *e)
{
    if (!e->ops.vertex_count) {
        uint32_t type = spv_type(&e->spv, TYPE_U32, 1);

        e->ops.vertex_count =
                spv_variable(&e->spv, SpvStorageClassPrivate, type, spv_u32(&e->spv, 0));
        name_variable(e, e->ops.vertex_count, "emitted", DXLIFT_NONE);
    }
    return load_value(e, e->ops.vertex_count, TYPE_U32, 1);
}

/* Direct3D ends the invocation at its last vertex (D3D11.3 §22.3.5). That shows only in UAVs, and
 * in a loop that would not end otherwise. */
void return_after_last_vertex(struct emitter *e)
{
    struct if_block branch;

    if (!in_loop(e) && !e->shader->writes_uavs)
        return;
    branch = push_if(e,
            compare_const(e, SpvOpUGreaterThanEqual, load_vertex_count(e),
                    max_u32(e->shader->info.max_output_vertices, 1)));
    spv_terminate(&e->spv, SpvOpReturn);
    pop_if(e, branch);
}

void emit_stream_operation(struct emitter *e, const struct inst *inst)
{
    unsigned stream = opcode_info(inst->opcode)->operand_count ? inst->operands[0].index[0] : 0;
    bool emits = inst->opcode != OP_CUT && inst->opcode != OP_CUT_STREAM;

    if (emits) {
        if (!e->ops.emit_functions[stream])
            e->ops.emit_functions[stream] = spv_id(&e->spv);
        spv_call(&e->spv, e->ops.emit_functions[stream]);
    }
    if (inst->opcode != OP_EMIT && inst->opcode != OP_EMIT_STREAM)
        stream_instruction(e, SpvOpEndPrimitive, SpvOpEndStreamPrimitive, stream);
    if (emits)
        return_after_last_vertex(e);
}

/* Past the declared maximum, Direct3D drops a vertex where Vulkan's behaviour is undefined. */
static void emit_counted_vertex(struct emitter *e, unsigned stream)
{
    struct value count = load_vertex_count(e);
    struct if_block branch = push_if(
            e, compare_const(e, SpvOpULessThan, count, e->shader->info.max_output_vertices));

    SPV_DO(&e->spv, SpvOpStore, e->ops.vertex_count, binary_const(e, SpvOpIAdd, count, 1).id);
    store_outputs(e, stream, NULL);
    stream_instruction(e, SpvOpEmitVertex, SpvOpEmitStreamVertex, stream);
    pop_if(e, branch);
}

void emit_vertex_functions(struct emitter *e)
{
    for (unsigned stream = 0; stream < MAX_STREAMS; stream++) {
        if (!e->ops.emit_functions[stream])
            continue;
        begin_procedure(e, e->ops.emit_functions[stream]);
        emit_counted_vertex(e, stream);
        end_procedure(e);
    }
}

/* Adjacent vertices are dropped. They are a line's first and last, and a triangle's odd ones. */
void emit_pass_through(struct emitter *e)
{
    uint32_t first = e->shader->info.input_primitive == DXLIFT_PRIMITIVE_LINE_ADJACENCY;
    uint32_t step = e->shader->info.input_primitive == DXLIFT_PRIMITIVE_TRIANGLE_ADJACENCY ? 2 : 1;

    for (uint32_t i = 0; i < e->shader->info.max_output_vertices; i++) {
        struct component vertex = literal(first + i * step);

        store_outputs(e, 0, &vertex);
        /* Direct3D has no geometry shader here, so the pixel shader gets the draw's primitive id
         * (D3D11.3 §8.17). Vulkan gives it only what a geometry shader writes. */
        if (e->options->rasterized_stream != DXLIFT_NONE) {
            uint32_t variable = builtin_variable(e, OUT_PRIMITIVE_ID);

            store_interface(e, variable, 0, load_builtin(e, IN_PRIMITIVE_ID));
        }
        stream_instruction(e, SpvOpEmitVertex, SpvOpEmitStreamVertex, 0);
    }
}
