/* The registers that cannot be SSA values: those that a subroutine shares with its callers, and
 * those that a switch writes if a case falls through, since a case has no phis. Such a temp gets a
 * register number past all those that can be values. */
#include "scan/scanner.h"

enum {
    SSA_TEMPS = REG_SSA_LIMIT - REG_FIRST_TEMP
};

struct mover {
    struct shader *shader;
    bool is_moved[SSA_TEMPS];
};

typedef void operand_visitor(struct mover *m, struct operand *operand);

static void visit_operand(struct mover *m, struct operand *operand, operand_visitor *visitor)
{
    visitor(m, operand);
    for (unsigned i = 0; operand->relative && i < 3; i++) {
        if (operand->relative->of[i])
            visit_operand(m, operand->relative->of[i], visitor);
    }
}

static void visit_operands(struct mover *m, const struct inst *inst, operand_visitor *visitor)
{
    for (unsigned i = 0; i < opcode_info(inst->opcode)->operand_count; i++)
        visit_operand(m, &inst->operands[i], visitor);
}

static void mark_register(struct mover *m, struct operand *operand)
{
    if (operand->type == OPERAND_TEMP && operand->index[0] < SSA_TEMPS)
        m->is_moved[operand->index[0]] = true;
    m->shader->outputs_need_variables |= operand->type == OPERAND_OUTPUT;
}

static void renumber_temp(struct mover *m, struct operand *operand)
{
    if (operand->type == OPERAND_TEMP && operand->index[0] < SSA_TEMPS
            && m->is_moved[operand->index[0]]) {
        operand->ref = (uint16_t)(m->shader->first_moved_temp + operand->index[0]);
        operand->ssa_index = NOT_SSA;
    }
}

static void mark_function(struct mover *m, const struct function *function)
{
    uint32_t outermost = DXLIFT_NONE; /* Of the open switches that fall through. */

    for (uint32_t i = function->first; i < function->end; i++) {
        const struct inst *inst = &m->shader->program.insts[i];

        if (!is_phase(function))
            visit_operands(m, inst, mark_register);
        if (inst->opcode == OP_SWITCH && outermost == DXLIFT_NONE
                && m->shader->constructs[inst->construct].falls_through)
            outermost = inst->construct;
        else if (inst->opcode == OP_ENDSWITCH && inst->construct == outermost)
            outermost = DXLIFT_NONE;
        for (unsigned j = 0; outermost != DXLIFT_NONE && j < opcode_info(inst->opcode)->dst_count;
                j++)
            mark_register(m, &inst->operands[j]);
    }
}

void move_temps_to_variables(struct scanner *s)
{
    struct shader *shader = s->shader;
    struct mover m = {.shader = shader};

    for (uint32_t i = 0; i < shader->function_count; i++)
        mark_function(&m, &shader->functions[i]);
    shader->first_moved_temp = max_u32(s->last_temp + 1, REG_SSA_LIMIT);
    for (uint32_t i = 0; i < SSA_TEMPS; i++) {
        if (m.is_moved[i])
            s->last_temp = shader->first_moved_temp + i;
    }
    for (uint32_t i = 0; i < shader->program.count; i++)
        visit_operands(&m, &shader->program.insts[i], renumber_temp);
}
