#include "emit/io/patch.h"

enum {
    /* Vulkan promises 120 components per patch. */
    SURE_PATCH_LOCATIONS = 30
};

struct patch_place {
    uint16_t location;
    uint8_t mask;
};

/* Marks the locations of the control points, and returns their end. A domain shader's own signature
 * may have fewer registers than the hull shader writes. */
static uint32_t take_control_points(const struct emitter *e, uint8_t taken[IO_REGISTERS])
{
    bool is_hull = e->stage == DXLIFT_STAGE_HULL;
    const struct io_file *file = is_hull ? &e->shader->outputs : &e->shader->inputs;
    const struct previous_stage *previous = is_hull ? NULL : e->io.previous;
    uint32_t end = 0;

    for (uint32_t i = 0; i < (previous ? previous->count : file->count); i++) {
        uint32_t reg = previous ? previous->outputs[i].varying.reg : file->varyings[i].reg;

        taken[reg] = 15;
        end = max_u32(end, reg + 1);
    }
    return end;
}

/* The search starts at `first` and wraps around, since the locations below it are free only as far
 * as this stage knows. */
static void move_patch_constant(struct patch_place *place, unsigned count,
        uint8_t taken[IO_REGISTERS], uint32_t first, uint32_t limit)
{
    for (uint32_t i = 0; i < IO_REGISTERS; i++) {
        uint32_t location = (first + i) % IO_REGISTERS;
        unsigned mask = location < limit ? free_components(taken[location], count) : 0;

        if (mask) {
            *place = (struct patch_place){(uint16_t)location, (uint8_t)mask};
            taken[location] |= (uint8_t)mask;
            return;
        }
    }
}

/* In the order of registers and components, which two signatures need not share. */
static void move_late_registers(struct emitter *e, uint8_t taken[IO_REGISTERS], uint32_t first)
{
    const struct io_file *file = &e->shader->patch_constants;

    for (uint32_t reg = IO_REGISTERS - first; reg < file->register_limit; reg++) {
        for (unsigned left = file->listed[0][reg]; left;) {
            const struct varying *varying = find_varying(file, 0, reg, lowest_bit(left));

            if (!is_tess_factor(varying->system_value))
                move_patch_constant(&e->io.patch_places[varying - file->varyings],
                        mask_count(varying->mask), taken, first, IO_REGISTERS);
            left &= ~(unsigned)varying->mask;
        }
    }
}

static void place_factor_copies(struct emitter *e, uint8_t taken[IO_REGISTERS], uint32_t first)
{
    const struct io_file *file = &e->shader->patch_constants;

    for (uint32_t i = 0; i < file->count; i++) {
        struct patch_place *place = &e->io.patch_places[i];

        if (!is_tess_factor(file->varyings[i].system_value))
            continue;
        if (place->location < SURE_PATCH_LOCATIONS && !(taken[place->location] & place->mask)) {
            taken[place->location] |= place->mask;
        } else {
            place->mask = 0;
            move_patch_constant(
                    place, mask_count(file->varyings[i].mask), taken, first, SURE_PATCH_LOCATIONS);
        }
    }
}

bool place_patch_constants(struct emitter *e)
{
    const struct io_file *file = &e->shader->patch_constants;
    uint8_t taken[IO_REGISTERS] = {0};
    uint32_t least = take_control_points(e, taken);
    uint32_t first = e->options->patch_location ? e->options->patch_location : least;

    if (first < least)
        return BAD_OPTION(e, "patch_location %u lies among the control points, which end at %u",
                first, least);
    e->io.patch_places = arena_alloc(e->arena, file->count * sizeof(*e->io.patch_places));
    if (!e->io.patch_places)
        return false;
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        uint32_t location = first + varying->reg;

        e->io.patch_places[i] = (struct patch_place){(uint16_t)location, varying->mask};
        if (location < IO_REGISTERS && !is_tess_factor(varying->system_value))
            taken[location] |= varying->mask;
    }
    /* A host that starts them past the last register knows of more locations. */
    if (first <= IO_REGISTERS)
        move_late_registers(e, taken, first);
    if (e->stage == DXLIFT_STAGE_HULL)
        place_factor_copies(e, taken, first);
    return true;
}

struct location patch_constant_location(const struct emitter *e, const struct varying *varying)
{
    struct patch_place place = e->io.patch_places[varying - e->shader->patch_constants.varyings];
    struct location location = location_of(
            varying, e->stage == DXLIFT_STAGE_HULL ? SpvStorageClassOutput : SpvStorageClassInput);

    location.number = place.location;
    location.mask = place.mask;
    location.flags = DXLIFT_VARYING_PATCH
            | (is_tess_factor(varying->system_value) ? DXLIFT_VARYING_EXACT_COPY : 0);
    return location;
}
