#include "emit/discard.h"

#include "emit/instructions.h"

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
    e->discarded = spv_variable(
            &e->spv, SpvStorageClassPrivate, type, spv_constant(&e->spv, TYPE_BOOL, 0));
    name_variable(e, e->discarded, "discarded", DXLIFT_NONE);
}

static struct value load_discarded(struct emitter *e)
{
    return load_value(e, e->discarded, TYPE_BOOL, 1);
}

static void kill_if(struct emitter *e, struct value condition)
{
    struct guard guard = begin_guard(e, condition);

    spv_terminate(&e->spv, SpvOpKill);
    end_guard(e, guard);
}

void finish_discard(struct emitter *e)
{
    if (kills_late(e))
        kill_if(e, load_discarded(e));
}

void emit_discard(struct emitter *e, const struct inst *inst)
{
    struct value condition = load_test(e, inst);

    if (e->discarded)
        SPV_DO(&e->spv, SpvOpStore, e->discarded,
                binary(e, SpvOpLogicalOr, condition, load_discarded(e)).id);
    if (has_feature(e, DXLIFT_FEATURE_DEMOTE)) {
        struct guard guard = begin_guard(e, condition);

        require(e, NEED_DEMOTE);
        spv_write(&e->spv, SECTION_CODE, SpvOpDemoteToHelperInvocationEXT, NULL, 0);
        end_guard(e, guard);
    } else if (!kills_late(e)) {
        kill_if(e, condition);
    }
}

struct guard begin_effect(struct emitter *e)
{
    if (!kills_late(e))
        return (struct guard){0};
    return begin_guard(e, unary(e, SpvOpLogicalNot, TYPE_BOOL, load_discarded(e)));
}

struct value end_effect(struct emitter *e, struct guard guard, struct value result)
{
    if (guard.merge && result.id)
        return end_guard_with(e, guard, result);
    if (guard.merge)
        end_guard(e, guard);
    return result;
}

struct value is_helper(struct emitter *e)
{
    struct value helper = load_value(e, builtin_variable(e, IN_HELPER), TYPE_BOOL, 1);

    return e->discarded ? binary(e, SpvOpLogicalOr, helper, load_discarded(e)) : helper;
}
