#include "analysis/commutation.h"

static void merge_access(struct accesses *accesses, uint32_t commutation, uint32_t value)
{
    if (accesses->has_any
            && (accesses->commutation != commutation || accesses->stored_value != value))
        *accesses = (struct accesses){DXLIFT_COMMUTATION_NONE, 0, true};
    else
        *accesses = (struct accesses){commutation, value, true};
}

/* Stores may overlap at any offset, so all their components must be equal. */
static void merge_store(struct accesses *accesses, const struct operand *value, unsigned mask)
{
    bool is_constant = value->type == OPERAND_IMMEDIATE32
            && !(value->modifiers & (MODIFIER_NEGATE | MODIFIER_ABSOLUTE));

    for (unsigned i = 1; is_constant && i < bit_length(mask); i++)
        is_constant = value->literal[i] == value->literal[0];
    merge_access(accesses, is_constant ? DXLIFT_COMMUTATION_STORE : DXLIFT_COMMUTATION_NONE,
            is_constant ? value->literal[0] : 0);
}

static uint32_t atomic_commutation(unsigned opcode)
{
    switch (opcode) {
    case OP_ATOMIC_IADD:
    case OP_IMM_ATOMIC_IADD:
    case OP_IMM_ATOMIC_ALLOC:
    case OP_IMM_ATOMIC_CONSUME:
        return DXLIFT_COMMUTATION_ADD;
    case OP_ATOMIC_AND:
    case OP_IMM_ATOMIC_AND:
        return DXLIFT_COMMUTATION_AND;
    case OP_ATOMIC_OR:
    case OP_IMM_ATOMIC_OR:
        return DXLIFT_COMMUTATION_OR;
    case OP_ATOMIC_XOR:
    case OP_IMM_ATOMIC_XOR:
        return DXLIFT_COMMUTATION_XOR;
    case OP_ATOMIC_IMIN:
    case OP_IMM_ATOMIC_IMIN:
        return DXLIFT_COMMUTATION_SIGNED_MIN;
    case OP_ATOMIC_IMAX:
    case OP_IMM_ATOMIC_IMAX:
        return DXLIFT_COMMUTATION_SIGNED_MAX;
    case OP_ATOMIC_UMIN:
    case OP_IMM_ATOMIC_UMIN:
        return DXLIFT_COMMUTATION_UNSIGNED_MIN;
    case OP_ATOMIC_UMAX:
    case OP_IMM_ATOMIC_UMAX:
        return DXLIFT_COMMUTATION_UNSIGNED_MAX;
    default:
        return DXLIFT_COMMUTATION_NONE;
    }
}

/* A shader whose registers are variables may have had no liveness analysis. */
static bool is_result_read(const struct shader *shader, const struct inst *inst)
{
    if (letter_info(opcode_info(inst->opcode)->operands[0])->role != ROLE_RESULT)
        return false;
    return shader->needs_variables ? inst->operands[0].mask : inst->live[0];
}

void note_access(const struct shader *shader, const struct inst *inst, struct accesses *uav,
        struct accesses *counter)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    const struct operand *last = &inst->operands[info->operand_count - 1];

    switch (info->class) {
    case CLASS_LOAD:
    case CLASS_FETCH:
        merge_access(uav, DXLIFT_COMMUTATION_LOAD, 0);
        break;
    case CLASS_STORE:
        merge_store(uav, last, inst->operands[0].mask);
        break;
    case CLASS_STORE_TYPED:
        merge_store(uav, last, 15);
        break;
    case CLASS_ATOMIC:
    case CLASS_COUNTER:
        if (is_result_read(shader, inst))
            merge_access(info->class == CLASS_ATOMIC ? uav : counter, DXLIFT_COMMUTATION_NONE, 0);
        else if (inst->opcode == OP_IMM_ATOMIC_EXCH)
            merge_store(uav, last, 1);
        else
            merge_access(info->class == CLASS_ATOMIC ? uav : counter,
                    atomic_commutation(inst->opcode), 0);
        break;
    default:
        /* A query of the size reads no memory. */
        break;
    }
}
