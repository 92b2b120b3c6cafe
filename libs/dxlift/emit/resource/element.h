/* Which element of a descriptor array, or of a table of addresses, a register is. */
#ifndef DXLIFT_ELEMENT_H
#define DXLIFT_ELEMENT_H

#include "emit/resource/binding.h"

/* Which register of a range an operand names. */
struct descriptor_index {
    struct component computed;
    uint32_t plus;
    bool is_non_uniform;
};

INTERNAL struct component find_element(
        struct emitter *e, struct bound_resource *bound, struct descriptor_index which);

#endif
