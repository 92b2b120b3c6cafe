#include "analysis/analysis.h"

#include "analysis/liveness.h"

static void choose_ssa_registers(struct shader *shader)
{
    /* Outputs can be SSA values only where one place, after the last write, reads them. */
    bool outputs_are_values = shader->info.stage != DXLIFT_STAGE_GEOMETRY
            && shader->info.stage != DXLIFT_STAGE_COMPUTE && !shader->outputs.is_indexed
            && !shader->functions[0].returns_early && !shader->outputs_need_variables;

    shader->first_ssa_register = outputs_are_values ? 0 : REG_FIRST_TEMP;
    shader->ssa_register_limit = min_u32((shader->register_limit + 7) & ~7u, REG_SSA_LIMIT);
}

bool analyse_shader(struct shader *shader, struct arena *arena)
{
    choose_ssa_registers(shader);
    return find_liveness(shader, arena);
}
