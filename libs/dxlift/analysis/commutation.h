/* Whether the order of the accesses to a UAV can change a result. */
#ifndef DXLIFT_COMMUTATION_H
#define DXLIFT_COMMUTATION_H

#include "scan/shader.h"

/* What the accesses to one UAV, or to its counter, have in common so far. Zeros stand for none. */
struct accesses {
    uint32_t commutation; /* enum dxlift_commutation */
    uint32_t stored_value;
    bool has_any;
};

/* Adds an instruction to the accesses of the UAV that it names, or to those of its counter. */
INTERNAL void note_access(const struct shader *shader, const struct inst *inst,
        struct accesses *uav, struct accesses *counter);

#endif
