/* Calls of subroutines, directly or through an interface. */
#include "emit/core/cfg.h"
#include "emit/ops/geometry.h"
#include "emit/ops/ops.h"

void emit_call(struct emitter *e, const struct inst *inst)
{
    uint32_t callee = function_id(e, inst->function);
    struct if_block branch = {0};

    forget_last_store(e);
    if (inst->opcode == OP_FCALL) {
        const struct operand *interface = &inst->operands[0];
        struct component slot =
                index_add(e, load_index(e, interface, 1), literal(interface->index[0]));
        uint32_t table = u32_id(e, instance_table(e, slot));

        SPV_OP(&e->spv, SpvOpFunctionCall, spv_void(&e->spv), callee, table);
    } else {
        if (inst->opcode == OP_CALLC)
            branch = push_if(e, load_test(e, inst));
        spv_call(&e->spv, callee);
    }
    if (branch.merge)
        pop_if(e, branch);
    if (e->stage == DXLIFT_STAGE_GEOMETRY)
        return_after_last_vertex(e);
}
