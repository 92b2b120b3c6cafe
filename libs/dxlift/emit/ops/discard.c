#include "emit/ops/discard.h"

#include "emit/ops/ops.h"

static bool kills_late(const struct emitter *e)
{
    return e->shader->must_outlive_discard && !has_feature(e, DXLIFT_FEATURE_DEMOTE);
}

void init_discard(struct emitter *e)
{
    /* Asking whether a pixel has been demoted crashes Mesa 22's lavapipe, so the flag answers. */
    bool is_asked = e->shader->helpers_leave_loops && has_feature(e, DXLIFT_FEATURE_DEMOTE)
            && e->shader->info.flags & DXLIFT_SHADER_DISCARDS;
    uint32_t type;

    if (!kills_late(e) && !is_asked)
        return;
    type = spv_type(&e->spv, TYPE_BOOL, 1);
    e->ops.discarded = spv_variable(
            &e->spv, SpvStorageClassPrivate, type, spv_constant(&e->spv, TYPE_BOOL, 0));
    name_variable(e, e->ops.discarded, "discarded", DXLIFT_NONE);
}

static struct value load_discarded(struct emitter *e)
{
    return load_value(e, e->ops.discarded, TYPE_BOOL, 1);
}

static void kill_if(struct emitter *e, struct value condition)
{
    struct if_block branch = push_if(e, condition);

    spv_terminate(&e->spv, SpvOpKill);
    pop_if(e, branch);
}

void finish_discard(struct emitter *e)
{
    if (kills_late(e))
        kill_if(e, load_discarded(e));
}

void emit_discard(struct emitter *e, const struct inst *inst)
{
    struct value condition = load_test(e, inst);

    if (e->ops.discarded)
        SPV_DO(&e->spv, SpvOpStore, e->ops.discarded,
                binary(e, SpvOpLogicalOr, condition, load_discarded(e)).id);
    if (has_feature(e, DXLIFT_FEATURE_DEMOTE)) {
        struct if_block branch = push_if(e, condition);

        require(e, CAP_DEMOTE);
        spv_write(&e->spv, SECTION_CODE, SpvOpDemoteToHelperInvocationEXT, NULL, 0);
        pop_if(e, branch);
    } else if (!kills_late(e)) {
        kill_if(e, condition);
    }
}

struct if_block begin_effect(struct emitter *e)
{
    if (!kills_late(e))
        return (struct if_block){0};
    return push_if(e, unary(e, SpvOpLogicalNot, TYPE_BOOL, load_discarded(e)));
}

struct value end_effect(struct emitter *e, struct if_block branch, struct value result)
{
    if (branch.merge && result.id)
        return pop_if_phi(e, branch, result);
    if (branch.merge)
        pop_if(e, branch);
    return result;
}

struct value is_helper(struct emitter *e)
{
    struct value helper = load_value(e, builtin_variable(e, IN_HELPER), TYPE_BOOL, 1);

    return e->ops.discarded ? binary(e, SpvOpLogicalOr, helper, load_discarded(e)) : helper;
}
