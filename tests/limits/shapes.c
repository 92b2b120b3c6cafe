/* Each result feeds the final store, so that nothing can be dropped as dead. */
#define _POSIX_C_SOURCE 200809L
#include "shapes.h"

#include <stdlib.h>

void declare_compute(FILE *out)
{
    fputs("cs_5_0\ndcl_uav_raw u0\ndcl_input vThreadID.x\ndcl_thread_group 1, 1, 1\n", out);
}

void begin_body(FILE *out, unsigned temp_count)
{
    fprintf(out, "dcl_temps %u\nld_raw r0.xyzw, vThreadID.x, u0.xyzw\n", temp_count);
}

void begin_compute(FILE *out, unsigned temp_count)
{
    declare_compute(out);
    begin_body(out, temp_count);
}

void end_compute(FILE *out)
{
    fputs("store_raw u0.xyzw, l(0), r0.xyzw\nret\n", out);
}

void repeat(FILE *out, const char *lines, unsigned count)
{
    while (count--)
        fputs(lines, out);
}

static void sum_registers(FILE *out, unsigned count)
{
    for (unsigned i = 1; i < count; i++)
        fprintf(out, "add r0.xyzw, r0.xyzw, r%u.xyzw\n", i);
}

void straight_code(FILE *out, unsigned size)
{
    begin_compute(out, 1);
    repeat(out, "mad r0.xyz, r0.yzwy, r0.xxyx, r0.wwzw\nxor r0.w, r0.w, r0.x\n", size / 2);
    end_compute(out);
}

static void constants_by_step(FILE *out, unsigned size, unsigned step)
{
    begin_compute(out, 1);
    for (unsigned i = 1; i <= size; i++)
        fprintf(out, "imad r0.xy, r0.yxyy, r0.xyxx, l(0x%x, 0x%x, 0, 0)\n", i * step, ~(i * step));
    end_compute(out);
}

static void distinct_constants(FILE *out, unsigned size)
{
    constants_by_step(out, size, 1);
}

/* Like most floats, these differ only in high bits, which a weak hash loses. */
static void constants_with_equal_low_bits(FILE *out, unsigned size)
{
    constants_by_step(out, size, 1 << 16);
}

static void ifs(FILE *out, unsigned size)
{
    begin_compute(out, 1);
    repeat(out,
            "if_nz r0.x\nadd r0.yz, r0.zzyz, r0.wwww\nelse\niadd r0.xw, r0.wwwx, r0.yyzz\nendif\n",
            size);
    end_compute(out);
}

static void loops(FILE *out, unsigned size)
{
    begin_compute(out, 1);
    repeat(out,
            "loop\nbreakc_z r0.x\nadd r0.yz, r0.zzyz, r0.wwww\niadd r0.x, r0.x, r0.y\nendloop\n",
            size);
    end_compute(out);
}

/* Every break leaves with other values in all the registers. */
static void breaks_with_registers(FILE *out, unsigned count, unsigned registers)
{
    begin_compute(out, registers);
    fputs("loop\n", out);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "add r%u.xyzw, r%u.xyzw, r0.yzwx\nbreakc_z r%u.x\n", i % registers,
                (i + 1) % registers, i % registers);
    fputs("endloop\n", out);
    sum_registers(out, registers);
    end_compute(out);
}

static void breaks_and_registers(FILE *out, unsigned size)
{
    breaks_with_registers(out, 40 * size, size);
}

void breaks(FILE *out, unsigned size)
{
    breaks_with_registers(out, size, 90);
}

void continues(FILE *out, unsigned size)
{
    begin_compute(out, 1);
    fputs("loop\nbreakc_z r0.w\n", out);
    repeat(out, "iadd r0.xw, r0.wwwx, r0.yyzz\ncontinuec_z r0.x\n", size);
    fputs("endloop\n", out);
    end_compute(out);
}

static void switch_cases(FILE *out, unsigned size, const char *ending)
{
    begin_compute(out, 1);
    fputs("switch r0.x\n", out);
    /* An odd factor keeps the labels distinct, and leaves them in no order. */
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "case l(0x%x)\niadd r0.y, r0.y, l(%u)\n%s", i * 0x9e3779b1u, i + 1, ending);
    fputs("endswitch\n", out);
    end_compute(out);
}

void huge_switch(FILE *out, unsigned size)
{
    switch_cases(out, size, "break\n");
}

static void falling_switch(FILE *out, unsigned size)
{
    switch_cases(out, size, "");
}

/* Repeated, or the fixed cost of a call would hide how that of the nest grows. */
void deep_nesting(FILE *out, unsigned size)
{
    static const char *const levels[][2] = {{"loop\nbreakc_z r0.x\n", "endloop\n"},
            {"if_nz r0.y\n", "endif\n"}, {"switch r0.z\ncase l(1)\n", "break\nendswitch\n"}};

    begin_compute(out, 1);
    for (unsigned nest = 0; nest < 20; nest++) {
        for (unsigned i = 0; i < size; i++)
            fprintf(out, "%siadd r0.xyzw, r0.yzwx, r0.xyzw\n", levels[i % 3][0]);
        for (unsigned i = size; i--;)
            fputs(levels[i % 3][1], out);
    }
    end_compute(out);
}

void temps(FILE *out, unsigned size)
{
    begin_compute(out, size);
    fputs("loop\n", out);
    for (unsigned i = 1; i < size; i++)
        fprintf(out, "mad r%u.xyzw, r%u.xyzw, r%u.yzwx, r0.xyzw\n", i, i, i - 1);
    fprintf(out, "breakc_z r%u.x\nendloop\n", size - 1);
    sum_registers(out, size);
    end_compute(out);
}

void immediate_buffer(FILE *out, unsigned size)
{
    declare_compute(out);
    fputs("dcl_immediateConstantBuffer {", out);
    for (unsigned i = 0; i < 4 * size; i += 4)
        fprintf(out, "%s{%u, %u, %u, %u}", i ? ",\n" : "", i, i + 1, i + 2, i + 3);
    fputs("}\n", out);
    begin_body(out, 1);
    repeat(out, "xor r0.xyzw, r0.xyzw, icb[r0.x + 1].xyzw\n", size / 4);
    end_compute(out);
}

static void constant_buffer_rows(FILE *out, unsigned size)
{
    declare_compute(out);
    fprintf(out, "dcl_constantbuffer cb0[%u], immediateIndexed\n", size);
    begin_body(out, 1);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "mad r0.xyzw, r0.xyzw, cb0[%u].xyzw, cb0[%u].wzyx\n", i, i / 2);
    end_compute(out);
}

static void resources(FILE *out, unsigned size)
{
    fputs("cs_5_1\ndcl_thread_group 1, 1, 1\ndcl_uav_raw U0[0:0], space=0\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out,
                "dcl_sampler S%u[%u:%u], mode_default, space=0\n"
                "dcl_resource_texture2d (float,float,float,float) T%u[%u:%u], space=0\n"
                "dcl_constantbuffer CB%u[0:0][%u], immediateIndexed, space=%u\n",
                i, i, i, i, i, i, i, i + 1, i);
    fputs("dcl_temps 1\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "sample_l r0.xyzw, r0.xyxx, T%u[%u].xyzw, S%u[%u], CB%u[0][0].x\n", i, i, i, i,
                i);
    fputs("store_raw U0[0].xyzw, l(0), r0.xyzw\nret\n", out);
}

void indexable_temps(FILE *out, unsigned size)
{
    declare_compute(out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "dcl_indexableTemp x%u[2], 4\n", i);
    begin_body(out, 1);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "mov x%u[r0.x + 0].xyzw, r0.xyzw\nmov r0.xyzw, x%u[r0.y + 0].xyzw\n", i, i);
    end_compute(out);
}

/* Each calls another twice, so that a walk which follows every call is far from linear. */
static void subroutines(FILE *out, unsigned size)
{
    begin_compute(out, 1);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "call l%u\n", i);
    end_compute(out);
    for (unsigned i = 0; i < size; i++) {
        fprintf(out, "label l%u\niadd r0.x, r0.x, r0.y\n", i);
        if (i % 30)
            fprintf(out, "call l%u\ncallc_z r0.x, l%u\n", i - 1, i - 1);
        fputs("ret\n", out);
    }
}

/* Every table has a body for each site, and every site is called `calls` times. */
static void class_linkage(FILE *out, unsigned tables, unsigned sites, unsigned calls)
{
    declare_compute(out);
    for (unsigned i = 0; i < tables * sites; i++)
        fprintf(out, "dcl_function_body fb%u\n", i);
    for (unsigned table = 0; table < tables; table++) {
        fprintf(out, "dcl_function_table ft%u = {", table);
        for (unsigned site = 0; site < sites; site++)
            fprintf(out, "fb%u%s", table * sites + site, site + 1 < sites ? ", " : "}\n");
    }
    fprintf(out, "dcl_interface fp0[1][%u] = {", sites);
    for (unsigned table = 0; table < tables; table++)
        fprintf(out, "ft%u%s", table, table + 1 < tables ? ", " : "}\n");
    begin_body(out, 1);
    for (unsigned i = 0; i < sites * calls; i++)
        fprintf(out, "fcall fp0[0][%u]\n", i % sites);
    end_compute(out);
    for (unsigned i = 0; i < tables * sites; i++)
        fprintf(out, "label fb%u\niadd r0.x, r0.x, l(%u)\nret\n", i, i);
}

static void call_sites(FILE *out, unsigned size)
{
    class_linkage(out, 2, size, 1);
}

void function_tables(FILE *out, unsigned size)
{
    class_linkage(out, size, 1, size);
}

static void hull_phases(FILE *out, unsigned size)
{
    fputs("hs_5_0\nhs_decls\ndcl_input_control_point_count 1\ndcl_output_control_point_count 1\n"
          "dcl_tessellator_domain domain_isoline\ndcl_tessellator_partitioning "
          "partitioning_integer\ndcl_tessellator_output_primitive output_line\ndcl_uav_raw u0\n"
          "hs_fork_phase\ndcl_output_siv o0.x, finalLineDensityTessFactor\n"
          "dcl_output_siv o1.x, finalLineDetailTessFactor\n"
          "mov o0.x, l(1.0)\nmov o1.x, l(1.0)\nret\n",
            out);
    repeat(out,
            "hs_fork_phase\ndcl_hs_fork_phase_instance_count 1000\ndcl_input vForkInstanceID\n"
            "dcl_temps 1\nishl r0.x, vForkInstanceID.x, l(2)\nstore_raw u0.x, r0.x, r0.x\nret\n",
            size);
}

static void write_outputs(FILE *out, const char *declarations, unsigned size, const char *action)
{
    unsigned count = size > 1000 ? 30 : 3; /* Outputs grow with the code, up to near their limit. */

    fputs(declarations, out);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "dcl_output o%u.xyzw\n", i);
    fputs("dcl_constantbuffer cb0[8], immediateIndexed\n", out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "mov o%u.xyzw, cb0[%u].xyzw\n%s\n", i % count, i % 7, action);
    fputs("ret\n", out);
}

static void returns_and_outputs(FILE *out, unsigned size)
{
    write_outputs(out, "vs_5_0\ndcl_input v0.x\n", size, "retc_z v0.x");
}

static void emits_and_outputs(FILE *out, unsigned size)
{
    write_outputs(out,
            "gs_4_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 8\n", size,
            "emit");
}

const struct shape shapes[] = {
        {"straight code", straight_code, 2000},
        {"distinct constants", distinct_constants, 2000},
        {"constants with equal low bits", constants_with_equal_low_bits, 2000},
        {"ifs", ifs, 500},
        {"loops", loops, 500},
        {"breaks", breaks, 500},
        {"breaks and live registers", breaks_and_registers, 9},
        {"continues", continues, 500},
        {"switch", huge_switch, 1000},
        {"switch with fall-through", falling_switch, 1000},
        {"nesting", deep_nesting, 6},
        {"temps", temps, 409},
        {"immediate constant buffer", immediate_buffer, 409},
        {"constant buffer rows", constant_buffer_rows, 409},
        {"resources", resources, 200},
        {"indexable temps", indexable_temps, 200},
        {"subroutines", subroutines, 300},
        {"fcall sites", call_sites, 200},
        {"function tables", function_tables, 200},
        {"hull phases", hull_phases, 200},
        {"returns and outputs", returns_and_outputs, 300},
        {"emits and outputs", emits_and_outputs, 300},
        {"long slices", long_slices, 300},
        {"many anchors", many_anchors, 300},
        {"nested selects", nested_selects, 9},
        {"slow convergence", slow_convergence, 400},
        {"registers and merges", registers_and_merges, 390},
        {"sampling subroutines", sampling_subroutines, 300},
        {"distinct accesses", distinct_accesses, 500},
        {"hazards in loops", hazards_in_loops, 12},
        {"hazards in subroutines", hazards_in_subroutines, 300},
        {NULL, NULL, 0},
};

struct dxlift_text_result assemble_shape(shape_writer *write, unsigned size)
{
    struct dxlift_text_result container;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);

    if (!stream)
        abort();
    write(stream, size);
    if (fclose(stream))
        abort();
    if (dxlift_assemble(text, length, NULL, &container) != DXLIFT_OK) {
        fprintf(stderr, "a shape does not assemble: line %u: %s\n", (unsigned)container.line,
                container.message);
        exit(EXIT_FAILURE);
    }
    free(text);
    return container;
}
