#include "emit/ops/plan.h"

#include "emit/ops/bias.h"
#include "emit/ops/hazard.h"
#include "emit/ops/hoist.h"

static bool plan_pixel_shader(struct emitter *e)
{
    const struct shader *shader = e->shader;
    bool has_biases = wants_biases(e);
    uint32_t end = has_biases ? shader->functions[0].end : end_of_nested_derivatives(shader);
    struct uniformity *uniformity = end ? arena_alloc(e->arena, sizeof(*uniformity)) : NULL;

    if (!uniformity || !find_uniformity(uniformity, shader, end, e->arena))
        return false;
    if (has_biases)
        init_biases(e, uniformity);
    return init_derivatives(e, uniformity) || has_biases;
}

void make_plans(struct emitter *e)
{
    if (e->stage == DXLIFT_STAGE_PIXEL)
        e->ops.has_plans = plan_pixel_shader(e);
    else if (e->stage == DXLIFT_STAGE_COMPUTE)
        e->ops.has_plans = init_hazards(e);
}

void emit_by_plan(struct emitter *e, const struct inst *inst, inst_emitter *emit)
{
    const struct planned_inst *plan = planned(e, inst);

    resolve_hazard(e, inst);
    if (plan && plan->before)
        emit_steps(e, plan->before, emit);
    /* A sample looks up its own step, since it stays where it is. */
    if (plan && plan->derivative && opcode_info(inst->opcode)->class != CLASS_SAMPLE) {
        if (plan->derivative->needed) {
            begin_instruction(e, inst, false);
            store_hoisted_result(e, plan->derivative);
            return;
        }
        warn(e, DXLIFT_WARNING_VARYING_DERIVATIVE);
    }
    trace_derivatives(e, inst, emit);
}
