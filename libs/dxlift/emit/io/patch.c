#include "emit/io/patch.h"

enum {
    /* Vulkan promises 120 components per patch. */
    SURE_PATCH_LOCATIONS = 30
};

struct patch_place {
    uint16_t location;
    uint8_t mask;
};

struct patch_room {
    uint8_t taken[IO_REGISTERS]; /* Per location. */
    uint32_t control_points_end;
    uint32_t first; /* The location of patch constant register 0. */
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

/* Both stages must find the same place, though the control points may end earlier in the domain
 * shader's signature. So the locations between the two ends come last, and from the top. */
static uint32_t nth_candidate(const struct patch_room *room, uint32_t n)
{
    uint32_t location = (room->first + n) % IO_REGISTERS;

    if (location < room->control_points_end || location >= room->first
            || room->first > IO_REGISTERS)
        return location;
    return room->first - 1 - (location - room->control_points_end);
}

static void move_patch_constant(
        struct patch_room *room, struct patch_place *place, unsigned count, uint32_t limit)
{
    for (uint32_t i = 0; i < IO_REGISTERS; i++) {
        uint32_t location = nth_candidate(room, i);
        unsigned mask = location < limit ? free_components(room->taken[location], count) : 0;

        if (mask) {
            *place = (struct patch_place){(uint16_t)location, (uint8_t)mask};
            room->taken[location] |= (uint8_t)mask;
            return;
        }
    }
}

/* In the order of registers and components, which two signatures need not share. */
static void move_late_registers(struct emitter *e, struct patch_room *room)
{
    const struct io_file *file = &e->shader->patch_constants;

    for (uint32_t reg = IO_REGISTERS - room->first; reg < file->register_limit; reg++) {
        for (unsigned left = file->listed[0][reg]; left;) {
            const struct varying *varying = find_varying(file, 0, reg, lowest_bit(left));

            if (!is_tess_factor(varying->system_value))
                move_patch_constant(room, &e->io.patch_places[varying - file->varyings],
                        mask_count(varying->mask), IO_REGISTERS);
            left &= ~(unsigned)varying->mask;
        }
    }
}

static void place_factor_copies(struct emitter *e, struct patch_room *room)
{
    const struct io_file *file = &e->shader->patch_constants;

    for (uint32_t i = 0; i < file->count; i++) {
        struct patch_place *place = &e->io.patch_places[i];

        if (!is_tess_factor(file->varyings[i].system_value))
            continue;
        if (place->location < SURE_PATCH_LOCATIONS
                && !(room->taken[place->location] & place->mask)) {
            room->taken[place->location] |= place->mask;
        } else {
            place->mask = 0;
            move_patch_constant(
                    room, place, mask_count(file->varyings[i].mask), SURE_PATCH_LOCATIONS);
        }
    }
}

bool place_patch_constants(struct emitter *e)
{
    const struct io_file *file = &e->shader->patch_constants;
    struct patch_room room = {0};

    room.control_points_end = take_control_points(e, room.taken);
    room.first = e->options->patch_location ? e->options->patch_location : room.control_points_end;
    if (room.first < room.control_points_end)
        return BAD_OPTION(e, "patch_location %u lies among the control points, which end at %u",
                room.first, room.control_points_end);
    e->io.patch_places = arena_alloc(e->arena, file->count * sizeof(*e->io.patch_places));
    if (!e->io.patch_places)
        return false;
    for (uint32_t i = 0; i < file->count; i++) {
        const struct varying *varying = &file->varyings[i];
        uint32_t location = room.first + varying->reg;

        e->io.patch_places[i] = (struct patch_place){(uint16_t)location, varying->mask};
        if (location < IO_REGISTERS && !is_tess_factor(varying->system_value))
            room.taken[location] |= varying->mask;
    }
    /* A host that starts them past the last register knows of more locations. */
    if (room.first <= IO_REGISTERS)
        move_late_registers(e, &room);
    if (e->stage == DXLIFT_STAGE_HULL)
        place_factor_copies(e, &room);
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
