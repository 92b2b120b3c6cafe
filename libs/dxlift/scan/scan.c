#include "scan/scan.h"

#include "scan/scanner.h"

static void choose_slots(struct shader *shader)
{
    /* Outputs can be SSA values only where one place, after the last write, reads them. */
    bool outputs_are_values = shader->info.stage != DXLIFT_STAGE_GEOMETRY
            && shader->info.stage != DXLIFT_STAGE_COMPUTE && !shader->outputs.is_indexed
            && !shader->functions[0].returns_early;

    shader->first_slot = outputs_are_values ? 0 : REG_FIRST_TEMP;
    shader->slot_limit = min_u32((shader->register_limit + 7) & ~7u, REG_SLOT_LIMIT);
}

bool scan_shader(struct shader *shader, const struct container *container, struct arena *arena)
{
    struct scanner s = {.shader = shader, .arena = arena, .names = map_make(arena, 5)};

    *shader = (struct shader){.immediate_resource = DXLIFT_NONE, .instances_resource = DXLIFT_NONE};
    if (!decode_header(&shader->program, container, arena->diag))
        return false;
    shader->info.stage = s.stage = shader->program.stage;
    shader->info.model_major = shader->program.major;
    shader->info.model_minor = shader->program.minor;
    shader->register_index = shader->program.major == 5 && shader->program.minor == 1;
    for (size_t i = 0; i < 4; i++)
        shader->info.checksum[i] = read_u32(container->data + CHECKSUM_OFFSET + 4 * i);

    if (!read_signatures(&s, container) || !scan_declarations(&s) || !scan_structure(&s))
        return false;
    s.offset = 0;
    if (!check_call_graph(&s) || !finish_varyings(&s) || !finish_resources(&s))
        return false;
    shader->register_limit = max_u32(s.last_temp + 1, REG_FIRST_TEMP);
    choose_slots(shader);
    /* A map reports a failed allocation only through the arena. */
    return arena->diag->result == DXLIFT_OK && scan_liveness(shader, arena);
}
