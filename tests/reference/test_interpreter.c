/* The interpreter against values that the specification states or implies. */
#include <stdlib.h>
#include <string.h>

#include "operations.h"
#include "sample.h"
#include "suite.h"

#define ALL UINT32_MAX
#define ONE 0x3f800000
#define DOUBLE_ONE 0, 0x3ff00000

struct result_case {
    const char *code; /* Lines end at semicolons. */
    uint32_t r0[4];
};

static const struct result_case results[] = {
        /* 22.9: moves */
        {"mov r0.xy, l(1, 2, 0, 0); mov r0.xy, r0.yxyy", {2, 1}},
        {"mov r0.yw, l(1, 0x7f800001, 3, 1)", {0, 0x7f800001, 0, 1}},
        {"mov r0.xy, -|l(1.0, -1.0, 0, 0)|", {0xbf800000, 0xbf800000}},
        {"mov_sat r0.xyzw, l(2.0, -2.0, 0x7fc00000, 0.5)", {ONE, 0, 0, 0x3f000000}},
        {"movc r0.xyz, l(0x80000000, 1, 0, 0), l(5), l(6)", {5, 5, 6}},
        {"swapc r0.xy, r1.xy, l(1, 0, 0, 0), l(5), l(6); mov r0.zw, r1.xxxy", {6, 5, 5, 6}},

        /* 22.11: bits */
        {"and r0.x, l(12), l(10); or r0.y, l(12), l(10); xor r0.z, l(12), l(10); not r0.w, l(1)",
                {8, 14, 6, 0xfffffffe}},
        {"ishl r0.x, l(1), l(33); ushr r0.y, l(0x80000000), l(32); ishr r0.z, l(0x80000000), l(63)",
                {2, 0x80000000, ALL}},
        {"ubfe r0.xyzw, l(8, 32, 0, 4), l(28, 0, 4, 4), l(0xa00000b0)", {0xa, 0, 0, 0xb}},
        {"ibfe r0.xyzw, l(8, 0, 4, 5), l(28, 4, 4, 4), l(0xa00000b0)",
                {0xfffffffa, 0, 0xfffffffb, 0xb}},
        {"bfi r0.xyz, l(8, 4, 32, 0), l(28, 4, 0, 0), l(0xff), l(0x101)",
                {0xf0000101, 0x1f1, 0x101}},
        {"bfrev r0.x, l(0x12345678); countbits r0.yz, l(0, -1, 0x101, 0)", {0x1e6a2c48, 32, 2}},
        {"firstbit_hi r0.xy, l(0x10000000, 0, 0, 0); firstbit_lo r0.zw, l(0, 0, 24, 0)",
                {3, ALL, 3, ALL}},
        {"firstbit_shi r0.xyzw, l(0xffff0000, -1, 0, 1)", {16, ALL, ALL, 31}},

        /* 22.12: integers */
        {"iadd r0.x, l(0), -l(0x3f800000); ineg r0.y, l(1); imad r0.z, l(-2), l(3), l(7);"
         "umad r0.w, l(0x10000), l(0x10001), l(1)",
                {0xc0800000, ALL, 1, 0x10001}},
        {"imin r0.x, l(-1), l(1); imax r0.y, l(-1), l(1); umin r0.z, l(-1), l(1);"
         "umax r0.w, l(-1), l(1)",
                {ALL, 1, 1, ALL}},
        {"imul r0.x, r0.y, l(-1), l(2); umul r0.z, r0.w, l(-1), l(2)",
                {ALL, 0xfffffffe, 1, 0xfffffffe}},
        {"mov r0.xy, l(17, 5, 0, 0); udiv r0.x, r0.y, r0.x, r0.y; udiv r0.z, r0.w, l(7), l(0)",
                {3, 2, ALL, ALL}},
        {"uaddc r0.x, r0.y, l(-1), l(3); usubb r0.z, r0.w, l(0), l(1)", {2, 1, ALL, 1}},
        {"uaddc null, r0.x, l(-2), l(1); usubb null, r0.y, l(1), l(1); udiv r0.z, null, l(9), l(2)",
                {0, 0, 4}},
        {"msad r0.x, l(0x00ff0010), l(0x12003420), l(1)", {272}},

        /* 22.6: comparisons */
        {"ilt r0.x, l(-1), l(1); ult r0.y, l(-1), l(1); ige r0.z, l(-1), l(1);"
         "uge r0.w, l(-1), l(1)",
                {ALL, 0, 0, ALL}},
        {"ieq r0.xy, l(1, 2, 0, 0), l(1); ine r0.zw, l(0, 0, 1, 2), l(1)", {ALL, 0, 0, ALL}},
        {"mov r1.x, l(0x7fc00000); eq r0.x, r1.x, r1.x; ne r0.y, r1.x, r1.x; lt r0.z, r1.x, l(1.0);"
         "ge r0.w, r1.x, l(1.0)",
                {0, ALL, 0, 0}},
        {"eq r0.x, l(0x80000000), l(0); lt r0.yz, l(0, 1.0, 2.0, 0), l(2.0);"
         "ge r0.w, l(2.0), l(2.0)",
                {ALL, ALL, 0, ALL}},

        /* 22.10: floats */
        {"add r0.x, l(1.5), -l(0.5); mul r0.y, l(-2.0), l(0); mad r0.z, l(2.0), l(3.0), l(-4.0);"
         "add r0.w, l(0x7f800000), l(1.0)",
                {ONE, 0x80000000, 0x40000000, 0x7f800000}},
        {"min r0.xy, l(0x7fc00000, 1.0, 0, 0), l(2.0); max r0.zw, l(1.0), l(0, 0, 0x7fc00000, 2.0)",
                {0x40000000, ONE, ONE, 0x40000000}},
        {"mov r1.xyzw, l(1.0, 2.0, 3.0, 4.0); dp2 r0.x, r1.xyzw, r1.xyzw;"
         "dp3 r0.y, r1.xyzw, r1.xyzw; dp4 r0.z, r1.xyzw, r1.xyzw; dp2_sat r0.w, r1.xyzw, r1.xyzw",
                {0x40a00000, 0x41600000, 0x41f00000, ONE}},
        {"round_ne r0.xyz, l(2.5, -0.5, 1.5, 0); frc r0.w, l(-0.25)",
                {0x40000000, 0x80000000, 0x40000000, 0x3f400000}},
        {"round_ni r0.x, l(-1.5); round_pi r0.y, l(0.25); round_z r0.z, l(-1.5)",
                {0xc0000000, ONE, 0xbf800000}},

        /* 22.13: conversions */
        {"ftoi r0.xyzw, l(3000000000.0, -3000000000.0, 0x7fc00000, -1.5)",
                {0x7fffffff, 0x80000000, 0, ALL}},
        {"ftou r0.xyzw, l(-1.5, 5000000000.0, 0x7fc00000, 2.75)", {0, ALL, 0, 2}},
        {"itof r0.x, l(-1); utof r0.y, l(0x80000000)", {0xbf800000, 0x4f000000}},
        {"f32tof16 r0.xyzw, l(0x3f801fff, 65520.0, 0xff800000, 0x33800000)",
                {0x3c00, 0x7bff, 0xfc00, 1}},
        {"f16tof32 r0.xyz, l(0xffff0001, 0xbc00, 0x7c00, 0)", {0x33800000, 0xbf800000, 0x7f800000}},

        /* 22.14 to 22.17: doubles */
        {"itod r0.xyzw, l(1, -2, 0, 0)", {DOUBLE_ONE, 0, 0xc0000000}},
        {"utod r0.xy, l(-1); ftod r0.zw, l(5.0, 1.0, 6.0, 7.0)",
                {0xffe00000, 0x41efffff, DOUBLE_ONE}},
        {"itod r1.xyzw, l(3, 2, 0, 0); dadd r0.xy, r1.xyxy, -r1.zwzw; dmul r0.zw, r1.xyxy, r1.xyzw",
                {DOUBLE_ONE, 0, 0x40180000}},
        {"itod r1.xyzw, l(-3, 2, 0, 0); dmov_sat r0.xy, |r1.xyxy|;"
         "dfma r0.zw, r1.xyxy, r1.zwzw, r1.zwzw",
                {DOUBLE_ONE, 0, 0xc0100000}},
        {"itod r1.xyzw, l(1, 2, 0, 0); dmin r0.xy, r1.xyxy, r1.zwzw; dmax r0.zw, r1.xyxy, r1.zwzw",
                {DOUBLE_ONE, 0, 0x40000000}},
        {"itod r1.xyzw, l(1, 2, 0, 0); deq r0.yw, r1.xyzw, r1.xyxy; dlt r0.xz, r1.xyxy, r1.xyzw",
                {0, ALL, ALL, 0}},
        {"itod r1.xyzw, l(1, 2, 0, 0); dne r0.xy, r1.xyzw, r1.xyxy; dge r0.zw, r1.xyxy, r1.xyzw",
                {0, ALL, ALL, 0}},
        {"dmovc r0.xyzw, l(0, 1, 1, 0), l(1, 2, 3, 4), l(5, 6, 7, 8)", {5, 6, 3, 4}},
        {"itod r1.xyzw, l(-1, 2, 0, 0); dtof r0.w, r1.xyzw; dtoi r0.z, r1.xyzw; dtou r0.xy, "
         "r1.xyzw",
                {0, 2, ALL, 0xbf800000}},

        /* 22.7: control flow */
        {"if_nz l(0x80000000); mov r0.x, l(1); else; mov r0.y, l(1); endif;"
         "if_z l(1); if_z l(0); else; endif; mov r0.z, l(1); else; mov r0.w, l(1); endif",
                {1, 0, 0, 1}},
        {"loop; iadd r0.x, r0.x, l(1); ige r1.x, r0.x, l(5); breakc_nz r1.x; and r1.x, r0.x, l(1);"
         "continuec_z r1.x; iadd r0.y, r0.y, r0.x; endloop",
                {5, 4}},
        {"loop; loop; iadd r0.x, r0.x, l(1); break; endloop; iadd r0.y, r0.y, l(1); break; endloop",
                {1, 1}},
        {"loop; iadd r0.x, r0.x, l(1); switch r0.x; case l(1); continue; default;"
         "iadd r0.z, r0.z, l(1); case l(2); case l(9); iadd r0.y, r0.y, l(1); break; endswitch;"
         "iadd r0.w, r0.w, l(1); ieq r1.x, r0.x, l(3); breakc_nz r1.x; endloop",
                {3, 2, 1, 2}},
        {"switch l(3); case l(0); switch l(3); case l(3); mov r0.x, l(1); break; endswitch; break;"
         "endswitch; mov r0.y, l(1)",
                {0, 1}},
        {"call l1; callc_z r0.x, l1; callc_nz r0.x, l1; ret; label l1; iadd r0.x, r0.x, l(1);"
         "retc_z r0.y; mov r0.z, l(1); ret",
                {2}},

        /* Indexed registers; icb holds (1, 2, 3, 4) and (5, 6, 7, 8), and cb0 and t0 count from 10.
         */
        {"mov r1.xy, l(1, -1, 0, 0); mov r0.x, icb[r1.x + 0].y; mov r0.y, icb[r1.x + 1].y;"
         "mov r0.z, icb[r1.y + 1].w; mov r0.w, cb0[r1.x + 0].z",
                {6, 0, 4, 16}},
        {"mov r1.x, l(1); mov x0[r1.x + 0].xy, l(7); mov x0[r1.x + 1].xy, l(8);"
         "mov r0.xyz, x0[1].xyzw; mov r0.w, x0[r1.x + 1].x",
                {7, 7, 0, 0}},
        {"udiv r1.x, x0[r1.x + 0].x, l(9), l(5); mov r0.x, x0[0].x", {4}},

        /* 22.4 and 22.17: buffers and atomics; u1 starts as 1, 0, 0, 0. */
        {"ld_structured r0.xzw, l(1), l(4), t0.zxyx", {17, 0, 16, 15}},
        {"store_raw u1.xy, l(4), l(5, 6, 7, 8); ld_raw r0.xyzw, l(0), u1.xyzw", {1, 5, 6, 0}},
        {"store_structured g0.x, l(1), l(4), l(9); ld_structured r0.xy, l(1), l(0), g0.xyxx",
                {0, 9}},
        {"imm_atomic_umin r0.x, u1, l(0), l(-1); imm_atomic_imin r0.y, u1, l(0), l(-1);"
         "imm_atomic_umax r0.z, u1, l(0), l(2); atomic_imax u1, l(0), l(2);"
         "imm_atomic_exch r0.w, u1, l(0), l(0)",
                {1, 1, ALL, 2}},
        {"atomic_iadd u1, l(0), l(11); imm_atomic_and r0.x, u1, l(0), l(10); atomic_or u1, l(0), "
         "l(9);"
         "imm_atomic_xor r0.y, u1, l(0), l(3); ld_raw r0.z, l(0), u1.xxxx",
                {12, 9, 10}},
        {"imm_atomic_cmp_exch r0.x, u1, l(0), l(1), l(9); atomic_cmp_store u1, l(0), l(1), l(5);"
         "ld_raw r0.y, l(0), u1.xxxx",
                {1, 9}},
};

static const struct {
    const char *code;
    enum outcome outcome;
} stops[] = {
        {"add r0.x, l(1), l(1.0)", OUTCOME_UNDEFINED},
        {"add r0.x, l(16777216.0), l(1.0)", OUTCOME_UNDEFINED},
        {"mul r0.x, l(0x7f800000), l(0)", OUTCOME_UNDEFINED},
        {"mul r0.x, l(0x00800000), l(0.5)", OUTCOME_UNDEFINED},
        {"mad r0.x, l(0x3f800800), l(0x3f800800), l(0xbf801000)", OUTCOME_UNDEFINED},
        {"min r0.x, l(0x80000000), l(0)", OUTCOME_UNDEFINED},
        {"mov r0.x, l(0x7fc00000); mov r0.x, -r0.x", OUTCOME_UNDEFINED},
        {"utof r0.x, l(0x1000001)", OUTCOME_UNDEFINED},
        {"msad r0.x, l(9), l(1), l(-1)", OUTCOME_UNDEFINED},
        {"udiv r0.xy, r0.yz, l(9), l(2)", OUTCOME_UNDEFINED},
        {"mov r0.x, l(2); mov r0.x, cb0[r0.x + 0].x", OUTCOME_UNDEFINED},
        {"ld_raw r0.x, l(16), u1.xxxx", OUTCOME_UNDEFINED},
        {"ld_structured r0.xy, l(0), l(12), t0.xyxx", OUTCOME_UNDEFINED},
        {"loop; endloop", OUTCOME_ENDLESS},
        {"call l0; ret; label l0; call l0; ret", OUTCOME_ENDLESS},
        {"sqrt r0.x, l(2.0)", OUTCOME_REFUSED},
        {"mov r2.x, l(0)", OUTCOME_REFUSED},
        {"if_z l(0); break; endif", OUTCOME_REFUSED},
        {"switch l(0); default; continue; endswitch", OUTCOME_REFUSED},
        {"loop; break; endif", OUTCOME_REFUSED},
        {"if_z l(0)", OUTCOME_REFUSED},
        {"call l3", OUTCOME_REFUSED},
};

/* With four invocations. */
static const struct {
    const char *code;
    enum outcome outcome;
    uint32_t u1[4];
} groups[] = {
        {"ishl r0.x, vThreadID.x, l(2); store_raw u1.x, r0.x, r0.x", OUTCOME_FINISHED,
                {0, 4, 8, 12}},
        {"iadd r0.x, r0.x, l(5); atomic_iadd u1, l(0), r0.x", OUTCOME_FINISHED, {21}},
        {"ld_raw r0.x, l(0), u1.xxxx", OUTCOME_FINISHED, {1}},
        {"store_raw u1.x, l(0), vThreadID.x", OUTCOME_UNDEFINED, {0}},
        {"imm_atomic_iadd r0.x, u1, l(0), l(1)", OUTCOME_UNDEFINED, {0}},
        {"atomic_iadd u1, l(0), l(1); atomic_or u1, l(0), l(1)", OUTCOME_UNDEFINED, {0}},
        {"if_z vThreadID.x; store_raw u1.x, l(0), l(1); else; ld_raw r0.x, l(0), u1.xxxx; endif",
                OUTCOME_UNDEFINED, {0}},
};

static void add_lines(struct sample *sample, const char *code)
{
    while (*code) {
        size_t length = strcspn(code, ";");

        snprintf(sample->lines[sample->count++], LINE_SIZE, "%.*s", (int)length, code);
        code += length + strspn(code + length, "; ");
    }
}

/* With one invocation, `code` runs as a subroutine, after which r0 goes to u0. */
static struct run run_code(const char *code, bool group, struct memory *result)
{
    static struct sample sample;

    sample.count = 0;
    sample.memory = (struct memory){.constants = {{8, {10, 11, 12, 13, 14, 15, 16, 17}}},
            .views = {{8, {10, 11, 12, 13, 14, 15, 16, 17}}},
            .uavs = {{4, {0}}, {4, {1}}}};
    add_lines(&sample,
            "cs_5_0; dcl_immediateConstantBuffer {{1, 2, 3, 4}, {5, 6, 7, 8}};"
            "dcl_constantbuffer cb0[2], dynamicIndexed; dcl_resource_structured t0, 16;"
            "dcl_uav_raw u0; dcl_uav_raw u1; dcl_input vThreadID.x; dcl_temps 2;"
            "dcl_indexableTemp x0[2], 4; dcl_tgsm_structured g0, 8, 2");
    add_lines(&sample,
            group ? "dcl_thread_group 4, 1, 1"
                  : "dcl_thread_group 1, 1, 1; call l9; store_raw u0.xyzw, l(0), r0.xyzw; ret;"
                    "label l9");
    add_lines(&sample, code);
    return sample_interpret(&sample, result);
}

static void check_words(const char *code, const uint32_t *actual, const uint32_t *expected)
{
    for (unsigned i = 0; i < 4; i++)
        ck_assert_msg(actual[i] == expected[i], "%s: word %u is %#x, not %#x", code, i, actual[i],
                expected[i]);
}

START_TEST(gives_specified_result)
{
    struct memory memory;
    struct run run = run_code(results[_i].code, false, &memory);

    ck_assert_msg(run.outcome == OUTCOME_FINISHED, "%s: stopped", results[_i].code);
    check_words(results[_i].code, memory.uavs[0].words, results[_i].r0);
}
END_TEST

START_TEST(stops_without_single_result)
{
    struct memory memory;
    struct run run = run_code(stops[_i].code, false, &memory);

    ck_assert_msg(run.outcome == stops[_i].outcome, "%s: outcome %d", stops[_i].code, run.outcome);
}
END_TEST

START_TEST(finds_races)
{
    struct memory memory;
    struct run run = run_code(groups[_i].code, true, &memory);

    ck_assert_int_eq(run.outcome, groups[_i].outcome);
    if (run.outcome == OUTCOME_FINISHED)
        check_words(groups[_i].code, memory.uavs[1].words, groups[_i].u1);
}
END_TEST

static bool has_line(const struct sample *sample, void *prefix)
{
    for (size_t i = 0; i < sample->count; i++) {
        if (!strncmp(sample->lines[i], prefix, strlen(prefix)))
            return true;
    }
    return false;
}

/* A continue needs its loop, and the loop a way out; nothing else of a large program may stay. */
START_TEST(shrinks_to_what_fails)
{
    static struct sample sample;
    char wanted[] = "continue";
    struct memory memory;
    uint64_t seed = 100 * (uint64_t)_i;

    do
        sample_generate(&sample, seed++);
    while (sample.count < 70 || !has_line(&sample, wanted));
    sample_shrink(&sample, has_line, wanted);
    ck_assert(has_line(&sample, wanted));
    ck_assert_uint_le(sample.count, 14);
    ck_assert_int_eq(sample_interpret(&sample, &memory).outcome, OUTCOME_FINISHED);
}
END_TEST

/* The generator drops what turns out undefined, which must not starve it of any instruction. */
START_TEST(generates_every_operation)
{
    static struct sample sample;
    bool seen[OPCODE_LIMIT] = {false};

    for (uint64_t seed = 0; seed < 500; seed++) {
        sample_generate(&sample, seed);
        for (unsigned opcode = 0; opcode < OPCODE_LIMIT; opcode++) {
            char prefix[48];

            snprintf(prefix, sizeof(prefix), "%s ", opcode_name(opcode));
            seen[opcode] = seen[opcode] || has_line(&sample, prefix);
        }
    }
    for (unsigned opcode = 0; opcode < OPCODE_LIMIT; opcode++)
        ck_assert_msg(seen[opcode] || !find_operation(opcode), "no %s", opcode_name(opcode));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("interpreter");
    TCase *tests = tcase_create("interpreter");

    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, gives_specified_result, 0, ARRAY_SIZE(results));
    tcase_add_loop_test(tests, stops_without_single_result, 0, ARRAY_SIZE(stops));
    tcase_add_loop_test(tests, finds_races, 0, ARRAY_SIZE(groups));
    tcase_add_loop_test(tests, shrinks_to_what_fails, 0, 3);
    tcase_add_test(tests, generates_every_operation);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
