/* Shapes for the analyses of uniformity, derivatives and barriers. */
#include "shapes.h"

static void begin_pixel(FILE *out, unsigned temp_count)
{
    fprintf(out,
            "ps_5_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_sampler s0, mode_default\n"
            "dcl_resource_texture2d (float,float,float,float) t0\ndcl_input_ps linear v0.xyzw\n"
            "dcl_output o0.xyzw\ndcl_temps %u\nmov r1.xyzw, v0.xyzw\n",
            temp_count);
}

#define SAMPLE "sample r2.xyzw, r1.xyxx, t0.xyzw, s0\nadd r0.xyzw, r0.xyzw, r2.xyzw\n"
#define END_PIXEL "mov o0.xyzw, r0.xyzw\nret\n"

/* Each sample depends on all the instructions before it. */
void long_slices(FILE *out, unsigned size)
{
    begin_pixel(out, 3);
    fputs("if_nz v0.x\n", out);
    repeat(out, "mad r1.xy, r1.yxyy, r1.xyxx, cb0[0].xyxx\n" SAMPLE, size);
    repeat(out, "add r1.xy, r1.xyxx, cb0[0].zwzz\n" SAMPLE, size);
    fputs("endif\n" END_PIXEL, out);
}

void many_anchors(FILE *out, unsigned size)
{
    begin_pixel(out, 3);
    repeat(out, "if_nz r0.x\nmul r1.xy, r1.yxyy, v0.zwzz\n" SAMPLE "endif\n", size);
    fputs(END_PIXEL, out);
}

/* Every level writes a register of its own, which all the levels around it must select. */
void nested_selects(FILE *out, unsigned size)
{
    begin_pixel(out, size + 100);
    for (unsigned nest = 0; nest < 20; nest++) {
        for (unsigned i = 0; i < size; i++)
            fprintf(out, "if_nz v0.%c\nmul r%u.xy, r1.xyxx, v0.zwzz\n", "xyzw"[i % 4], i + 100);
        for (unsigned i = size; i--;)
            fprintf(out, "mul r1.xy, r1.xyxx, r%u.xyxx\n" SAMPLE "endif\n", i + 100);
    }
    fputs(END_PIXEL, out);
}

/* What varies moves on by one register in each round of the analysis. */
void slow_convergence(FILE *out, unsigned size)
{
    begin_pixel(out, size + 4);
    fputs("loop\nbreakc_nz r3.x\n" SAMPLE, out);
    for (unsigned i = 3; i < size + 3; i++)
        fprintf(out, "add r%u.x, r%u.x, cb0[0].x\n", i, i + 1);
    fprintf(out, "mov r%u.x, v0.x\nendloop\n" END_PIXEL, size + 3);
}

/* Sets of all the registers at all the merges would be quadratic. */
void registers_and_merges(FILE *out, unsigned size)
{
    begin_pixel(out, size + 100);
    for (unsigned i = 100; i < size + 100; i++)
        fprintf(out,
                "if_nz v0.x\nmul r%u.xy, v0.xyxx, r%u.xyxx\nmov r1.xy, r%u.xyxx\n" SAMPLE "endif\n",
                i, i - 1, i);
    fputs(END_PIXEL, out);
}

/* Each calls the one before it twice, so that following every call would never end. */
static void doubling_calls(FILE *out, unsigned size, const char *ending, const char *body)
{
    for (unsigned i = 0; i < size; i++)
        fprintf(out, "callc_nz r1.x, l%u\n", i);
    fputs(ending, out);
    for (unsigned i = 0; i < size; i++) {
        fprintf(out, "label l%u\n%s", i, body);
        if (i % 30)
            fprintf(out, "call l%u\ncallc_z r0.x, l%u\n", i - 1, i - 1);
        fputs("ret\n", out);
    }
}

void sampling_subroutines(FILE *out, unsigned size)
{
    begin_pixel(out, 3);
    doubling_calls(out, size, END_PIXEL, "mul r1.xy, v0.xyxx, v0.zwzz\n" SAMPLE);
}

static void begin_group(FILE *out)
{
    fputs("cs_5_0\ndcl_constantbuffer cb0[1], immediateIndexed\ndcl_uav_raw u0\n"
          "dcl_input vThreadIDInGroupFlattened\ndcl_temps 3\ndcl_tgsm_raw g0, 32768\n"
          "dcl_thread_group 64, 1, 1\nishl r1.x, vThreadIDInGroupFlattened, l(2)\n",
            out);
}

#define HAZARD "store_raw g0.x, r1.x, r0.x\nld_raw r0.x, r0.x, g0.xxxx\n"
#define END_GROUP "store_raw u0.x, r1.x, r0.x\nret\n"

/* No two of them have the same address. */
void distinct_accesses(FILE *out, unsigned size)
{
    begin_group(out);
    for (unsigned i = 0; i < size; i++)
        fprintf(out,
                "iadd r2.x, r1.x, l(%u)\nld_raw r0.x, r2.x, g0.xxxx\nstore_raw u0.x, r2.x, r0.x\n",
                4 * i);
    fputs(HAZARD END_GROUP, out);
}

void hazards_in_loops(FILE *out, unsigned size)
{
    begin_group(out);
    for (unsigned nest = 0; nest < 20; nest++) {
        repeat(out, "loop\nbreakc_z cb0[0].x\n" HAZARD, size);
        repeat(out, "if_nz r0.x\n" HAZARD "endif\nendloop\n", size);
    }
    fputs(END_GROUP, out);
}

void hazards_in_subroutines(FILE *out, unsigned size)
{
    begin_group(out);
    doubling_calls(out, size, END_GROUP, HAZARD);
}
