#include "emit/ops/derivative.h"

#include "emit/resource/binding.h"

bool init_derivatives(struct emitter *e, const struct uniformity *uniformity)
{
    uint32_t count = e->shader->resource_count;
    bool *is_unchecked = arena_alloc(e->arena, count * sizeof(*is_unchecked));
    struct derivative_plan plan;

    if (!is_unchecked)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct bound_resource *bound = bound_resource(e, i);

        is_unchecked[i] =
                bound->entry && bound->entry->kind == DXLIFT_BIND_ADDRESS && !bound->word_limit;
    }
    if (!plan_derivatives(&plan, uniformity, e->uses_ssa, is_unchecked, e->arena) || !plan.insts)
        return false;
    e->ops.hoisted = arena_zalloc(e->arena, plan.slot_count * sizeof(*e->ops.hoisted));
    e->ops.plan = e->ops.hoisted ? plan.insts : NULL;
    return e->ops.plan != NULL;
}

/* Either function may be emitted first. */
static uint32_t derivative_variable(
        struct emitter *e, const struct step *step, unsigned which, unsigned count)
{
    uint32_t *variable = &hoisted_of(e, step)->variables[which];

    if (!*variable) {
        *variable = spv_variable(
                &e->spv, SpvStorageClassPrivate, spv_type(&e->spv, TYPE_F32, count), 0);
        name_variable(e, *variable, "derivative", 2 * step->slot + which);
    }
    return *variable;
}

void keep_derivative(struct emitter *e, const struct step *step, unsigned which,
        const struct component *components, unsigned count)
{
    memcpy(hoisted_of(e, step)->values[which], components, count * sizeof(*components));
    if (step->is_remote) {
        uint32_t variable = derivative_variable(e, step, which, count);

        SPV_DO(&e->spv, SpvOpStore, variable, compose(e, components, count, TYPE_F32).id);
    }
}

void fetch_derivative(struct emitter *e, const struct step *step, unsigned which,
        struct component components[4], unsigned count)
{
    memcpy(components, hoisted_of(e, step)->values[which], 4 * sizeof(*components));
    if (step->is_remote)
        decompose(load_value(e, derivative_variable(e, step, which, count), TYPE_F32, count),
                components);
}
