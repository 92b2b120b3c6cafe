#include "emit/resource/factor.h"

void note_factors(struct emitter *e, struct value product, const struct operand *factor,
        unsigned mask, bool is_shift)
{
    struct product *entry = &e->resource.products[product.id % KNOWN_PRODUCTS];

    if (factor->type != OPERAND_IMMEDIATE32 || factor->modifiers)
        return;
    entry->id = product.id;
    for (unsigned i = 0; i < 4; i++) {
        uint32_t number = factor->literal[mask_components(mask)[i]];

        number = is_shift ? 1u << min_u32(number & 31, 7) : number;
        entry->factors[i] = (uint8_t)(number && number <= UINT8_MAX ? number : 1);
    }
}

uint32_t known_factor(const struct emitter *e, struct component component)
{
    const struct product *entry = &e->resource.products[component.id % KNOWN_PRODUCTS];

    return component.type == TYPE_U32 && entry->id == component.id ? entry->factors[component.index]
                                                                   : 1;
}
