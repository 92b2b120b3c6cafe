#include "scan/scan.h"

#include "dxbc/linkage.h"
#include "scan/scanner.h"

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
    if (container->interfaces.data)
        linkage_parse(&container->interfaces, arena, &shader->info.linkage);

    /* Maps and the classes report a failed allocation only through the arena. */
    return arena->diag->result == DXLIFT_OK;
}
