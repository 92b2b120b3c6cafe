#include "emit/stage/hull.h"

#include "emit/core/cfg.h"
#include "emit/io/output.h"
#include "emit/io/patch.h"
#include "emit/resource/barrier.h"
#include "emit/resource/host.h"
#include "emit/stage/function.h"

enum {
    MAX_TESS_FACTOR = 64
};

static void run_control_point_phase(struct emitter *e)
{
    struct component point[4];

    if (!e->shader->info.output_control_points)
        return;
    if (e->shader->has_control_point_phase) {
        run_main_function(e);
        if (e->spv.block && !has_failed(e))
            store_outputs(e, 0, NULL);
    } else {
        read_system_value(e, OPERAND_CONTROL_POINT_ID, point);
        store_outputs(e, 0, point);
    }
}

/* `clearer` is the function that zeroes the temps that are variables, or 0 if there are none. */
static void run_patch_phase(struct emitter *e, uint32_t index, uint32_t clearer)
{
    uint32_t instances = e->shader->functions[index].instances;
    struct counted_loop loop = {.counter = scalar(e, literal(0), TYPE_U32)};

    if (instances > 1)
        loop = begin_counted_loop(e, literal(0), instances);
    set_phase_instance(e, loop.counter);
    if (clearer)
        spv_call(&e->spv, clearer);
    spv_call(&e->spv, function_id(e, index));
    if (instances > 1)
        end_counted_loop(e, &loop, 1);
}

/* Positive floats order as their bits do. With 1 taken off, 0 is above them all, as negative ones
 * and NaN are, so none of those caps anything. */
static struct component host_factor_limit(struct emitter *e, uint32_t limit)
{
    struct component bits =
            index_add(e, load_parameter(e, PARAMETER_MAX_TESS_FACTOR), literal(UINT32_MAX));

    return index_add(e, index_min(e, bits, limit - 1), literal(1));
}

/* Clamps the factor to [0, max]. An edge factor that is 0, negative or NaN culls the patch (D3D11.3
 * §11.7.12), and a lower bound of 1 would draw it. */
static void store_factor(
        struct emitter *e, const struct varying *factor, struct component component)
{
    uint32_t host_limit = float_bits(e->options->max_tess_factor);
    uint32_t limit = min_u32(float_bits(e->shader->info.max_tess_factor),
            host_limit ? host_limit : float_bits(MAX_TESS_FACTOR));
    uint32_t variable = builtin_variable(
            e, factor->position < FIRST_INSIDE_FACTOR ? OUT_OUTER_FACTORS : OUT_INNER_FACTORS);
    uint32_t element = spv_u32(&e->spv, factor->position % FIRST_INSIDE_FACTOR);
    struct value operands[2] = {clamp_const(e, scalar(e, component, TYPE_F32), 0, limit)};

    if (has_parameter(e, PARAMETER_MAX_TESS_FACTOR)) {
        operands[1] = scalar(e, host_factor_limit(e, limit), TYPE_F32);
        operands[0] = build_ext_inst(e, GLSLstd450FMin, operands, 2);
    }
    store_interface(e, variable, element, operands[0]);
}

static void store_patch_constants(struct emitter *e)
{
    const struct io_file *file = &e->shader->patch_constants;

    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        const struct location location = patch_constant_location(e, varying);
        struct component reg[4];
        const struct component *first = &reg[lowest_bit(varying->mask)];
        struct value value;

        read_array(e, patch_array(e), literal(varying->reg), varying->mask, reg);
        if (is_tess_factor(varying->system_value))
            store_factor(e, varying, *first);
        /* A domain shader reads a factor as it was written (D3D11.3 §12.2.2), so that gets a
         * location too if there is room. */
        if (!location.mask)
            continue;
        value = compose(e, first, mask_count(varying->mask), location.type);
        store_interface(e, declare_location(e, &location), 0, value);
    }
}

uint32_t emit_hull_phases(struct emitter *e)
{
    const struct shader *shader = e->shader;
    uint32_t clearer = 0;
    struct if_block branch;

    declare_phase_instance(e);
    run_control_point_phase(e);
    if (!e->spv.block || has_failed(e))
        return 0;

    if (!e->uses_ssa || shader->register_limit > shader->ssa_register_limit)
        clearer = spv_id(&e->spv);
    emit_output_barrier(e);
    branch = push_if(e, compare_const(e, SpvOpIEqual, load_builtin(e, IN_INVOCATION_ID), 0));
    for (unsigned kind = FUNCTION_FORK; kind <= FUNCTION_JOIN; kind++) {
        for (uint32_t i = 0; i < shader->function_count; i++) {
            if (shader->functions[i].kind == kind)
                run_patch_phase(e, i, clearer);
        }
    }
    store_patch_constants(e);
    pop_if(e, branch);
    return clearer;
}

void emit_temp_clearer(struct emitter *e, uint32_t id)
{
    begin_procedure(e, id);
    clear_temp_variables(e);
    end_procedure(e);
}
