/* One program for each rule that the decoder and the scan enforce, with the message that it gets.
 * `dword` writes what the assembler's syntax cannot. */
#include "expect.h"

#define VS "vs_5_0\n"
#define PS "ps_5_0\n"
#define GS "gs_5_0\n"
#define HS "hs_5_0\nhs_decls\n"
#define CS "cs_5_0\n"
#define CS51 "cs_5_1\n"
#define INPUTS "// Input signature:\n"
#define OUTPUTS "// Output signature:\n"
/* A `mov` to r0.x, of `length` tokens; its source follows. */
#define MOV(length) "dword 0x" length "000036, 0x00100012, 0, "
#define TEXTURE "dcl_sampler s0\ndcl_resource_"
#define CLASS "dcl_function_body fb0\ndcl_function_table ft0 = {fb0}\n"
#define INTERFACE CLASS "dcl_interface fp0[1][1] = {ft0}\n"

struct refusal {
    const char *text;
    const char *message;
};

static const struct refusal encodings[] = {
        {VS "dword 0x010007ff", "unknown opcode 2047"},
        {VS "dword 0x0100006b", "unknown opcode 107"},
        {VS "dword 0x0000003a", "nop: its length is 0 or runs past the program's end"},
        {VS "dword 0x0200003a", "nop: its length is 0 or runs past"},
        {VS "dword 0x00000035", "customdata: its length is 0 or runs past"},
        {VS "dword 0x00000035, 1", "customdata: its length is 0 or runs past"},
        {VS "dword 0x00000035, 0xffffffff", "customdata: its length is 0 or runs past"},
        {VS "dword 0x8100003a", "nop: the instruction ends inside"},
        {VS "dword 0x8200003a, 4", "unknown extended opcode token"},
        {VS "dword 0x01000078", "fcall: the instruction ends inside"},
        {VS "dword 0x01000068", "dcl_temps: the declaration is too short"},
        {VS "dword 0x03000036, 0x00100012, 0", "mov: the instruction ends inside an operand"},
        {VS MOV("04") "0x0010000a", "the instruction ends inside an operand"},
        {VS MOV("04") "0x8010000a", "the instruction ends inside an operand"},
        {VS MOV("04") "0x0050000a", "the instruction ends inside an operand"},
        {VS MOV("05") "0x00004002, 0", "the instruction ends inside a literal"},
        {VS MOV("05") "0x00004000, 0", "a literal has no components"},
        {VS MOV("06") "0x00104001, 0, 0", "a literal has an index"},
        {VS MOV("04") "0x0002b000", "unknown operand type"},
        {VS MOV("05") "0x0010000e, 0", "unknown way of selecting components"},
        {VS MOV("06") "0x8010000a, 2, 0", "unknown operand modifier"},
        {VS MOV("06") "0x8010000a, 0x101, 0", "unknown operand modifier"},
        {VS MOV("05") "0x0150000a, 0", "unknown form of index"},
        {VS MOV("06") "0x0050000a, 1, 0", "an index does not fit in 32 bits"},
        {VS MOV("0a") "0x0090900a, 0x0090900a, 0x0090900a, 0x0090900a, 0x0090900a, 0x0010000a, 0",
                "indices are nested too deeply"},
};

static const struct refusal stages[] = {
        {VS "discard_nz r0.x", "discard: not allowed in a vertex shader"},
        {CS "deriv_rtx r0, r0", "deriv_rtx: not allowed in a compute shader"},
        {GS TEXTURE "texture2d (float) t0\nsample r0, r0, t0, s0", "not allowed in a geometry"},
        {PS "emit", "emit: not allowed in a pixel shader"},
        {HS "dcl_tgsm_raw g0, 4", "not allowed in a hull shader"},
        {"ds_5_0\nhs_fork_phase", "not allowed in a domain shader"},
        {CS "mov r0, v0", "this stage has no v#"},
        {CS "mov o0, r0", "this stage has no o#"},
        {VS "mov r0.x, vPrim", "this stage has no vPrim"},
        {PS "mov r0.x, vThreadID.x", "this stage has no vThreadID"},
        {VS "mov oDepth, r0.x", "this stage has no oDepth"},
        {CS "dcl_uav_raw_rov u0", "only a pixel shader can have a rasterizer-ordered view"},
        {HS "mov r0, r0", "it is outside any phase of the hull shader"},
        {HS "hs_control_point_phase\nhs_control_point_phase", "only one control point phase"},
        {HS "hs_control_point_phase\nmov r0, vocp[0][0]", "only fork and join phases have vocp"},
        {HS "dcl_hs_fork_phase_instance_count 2", "it is not in a fork or join phase"},
};

static const struct refusal structures[] = {
        {VS "else", "else: it does not belong to an if"},
        {VS "if_nz r0.x\nelse\nelse\nendif", "else: it does not belong to an if"},
        {VS "loop\nendif", "endif: it does not match the innermost"},
        {VS "if_nz r0.x\nloop\nendif\nendloop", "endif: it does not match the innermost"},
        {VS "ret\nendswitch", "endswitch: it does not match the innermost"},
        {VS "if_nz r0.x", "never closed"},
        {VS "ret\nloop", "never closed"},
        {VS "loop\nlabel l0\nendloop", "label: an if, a loop or a switch is never closed"},
        {VS "if_nz r0.x\nbreak\nendif", "break: it is outside any loop or switch"},
        {VS "switch r0.x\ndefault\ncontinue\nendswitch", "continue: it is outside any loop"},
        {VS "case l(0)", "case: it is not directly inside a switch"},
        {VS "switch r0.x\ndefault\nif_z r0.x\ncase l(0)\nendif\nendswitch", "not directly inside"},
        {VS "switch r0.x\ndefault\ndefault\nendswitch", "default: the switch already has one"},
        {VS "switch r0.x\ncase l(7)\nbreak\ncase l(7)\nendswitch", "already has a case 7"},
        {VS "switch r0.x\ncase r0.x\nendswitch", "case: its value is not a literal"},
};

static const struct refusal calls[] = {
        {VS "call l1", "call: label 1 is not defined"},
        {VS "call r0.x", "call: the operand is not a label"},
        {VS "label r0.x", "label: the operand is not a label"},
        {VS "label l1\nlabel l1", "label 1 is defined twice"},
        {VS "call l0\nlabel l0\ncall l0", "a subroutine calls itself"},
        {VS "call l0\nlabel l0\ncall l1\nlabel l1\ncallc_z r0.x, l0", "a subroutine calls itself"},
        {VS INTERFACE "fcall fp0[0][0]\nlabel fb0\nfcall fp0[0][0]", "a subroutine calls itself"},
        {VS CLASS CLASS, "dcl_function_table: number 0 is declared twice"},
        {VS "dword 0x04000091, 0, 2, 0", "its 2 entries do not fit in the declaration"},
        {VS "fcall fp3[0][0]", "fp3 is not declared"},
        {VS "dcl_interface fp0[1][1] = {ft2}\nfcall fp0[0][0]", "ft2 is not declared"},
        {VS INTERFACE "fcall fp0[0][1]\nlabel fb0", "ft0 has no call site 1"},
        {VS INTERFACE "fcall fp0[0][0]", "fb0 is not defined"},
        {VS "dword 0x04000078, 0, 0x0010000a, 0", "not an interface and its element"},
        {VS "mov r0, this[0]", "in a shader that has interfaces"},
};

static const struct refusal declarations[] = {
        {CS "dcl_thread_group 0, 1, 1", "dcl_thread_group: 0 is not between 1 and 1024"},
        {CS "dcl_thread_group 32, 32, 2", "a group of 32 x 32 x 2 threads is larger than 1024"},
        {CS "dcl_tgsm_raw g0, 6", "shared memory must be a whole number of words"},
        {CS "dcl_tgsm_structured g0, 4, 0", "and not empty"},
        {CS "dcl_tgsm_raw g1, 4\ndcl_tgsm_raw g1, 4", "g1 is declared twice"},
        {CS "dcl_tgsm_raw u0, 4", "the operand is not a g# register"},
        {VS "customdata 3, 1, 2, 3", "the immediate constant buffer ends inside a vector"},
        {VS "customdata 3, 1, 2, 3, 4\ncustomdata 3, 1, 2, 3, 4", "only one immediate constant"},
        {GS "dcl_inputprimitive 4", "unknown primitive 4"},
        {GS "dcl_inputprimitive 40", "40 is not between 1 and 39"},
        {GS "dcl_outputtopology 4", "topology 4 is not a point list or a strip"},
        {GS "dcl_maxout 1025", "1025 is not between 0 and 1024"},
        {GS "dcl_gsinstances 33", "33 is not between 1 and 32"},
        {GS "dcl_stream m4", "dcl_stream: the operand is not one of the streams m0 to m3"},
        {HS "dcl_input_control_point_count 33", "33 is not between 0 and 32"},
        {HS "dcl_output_control_point_count 33", "33 is not between 0 and 32"},
        {HS "dcl_tessellator_domain 0", "0 is not between 1 and 3"},
        {HS "dcl_tessellator_partitioning 5", "5 is not between 1 and 4"},
        {HS "dcl_tessellator_output_primitive 5", "5 is not between 1 and 4"},
        {HS "dcl_hs_max_tessfactor l(64.5)", "the factor is not between 1 and 64"},
        {HS "dcl_hs_max_tessfactor l(nan)", "the factor is not between 1 and 64"},
        {CS "dcl_uav_structured u0, 6", "a stride of 6 bytes is not a multiple of 4"},
        {CS "dcl_resource_structured t0, 0", "a stride of 0 bytes"},
        {CS "dcl_uav_typed_texturecube (float) u0", "dimension 6 is not one of a typed UAV"},
        {CS "dword 0x04005858, 0x00107000, 0, 0x5555", "dimension 11 is not one of a typed SRV"},
        {CS "dword 0x04001858, 0x00107000, 0, 0x9999", "unknown return type 9"},
        {CS "dcl_sampler t0", "the operand is not a s# register in this shader model's form"},
        {CS51 "dword 0x0300005a, 0x00106000, 0", "in this shader model's form"},
        {CS51 "dword 0x0500005a, 0x00306e46, 0, 0, 0", "the declaration has no register space"},
        {CS51 "dcl_sampler S0[5:4]", "the range ends at 4, before its start at 5"},
        {CS "dcl_uav_raw u2\ndcl_uav_structured u2, 4", "u2 is declared twice, in different ways"},
};

static const struct refusal operands[] = {
        {VS "mov r0, s0", "an operand of type 6 cannot stand here"},
        {VS "mov v0, r0", "an operand of type 1 cannot be written"},
        {VS "mov l(0), r0", "an operand of type 4 cannot be written"},
        {VS "mov r0, r[r1.x]", "r# takes one index, which cannot be computed"},
        {VS "mov r0, v32", "register 32 of v# is past the last, 31"},
        {PS "mov o8, r0", "register 8 of o# is past the last, 7"},
        {VS "mov r0, v[0][0]", "v# has 2 indices, not 1"},
        {GS "mov r0, v0", "v# has 1 indices, not 2"},
        {CS MOV("06") "0x0092000a, 0x0010000a, 0", "vThreadID cannot be indexed"},
        {PS "mov oDepth, r0.x\nmov oDepthGE, r0.x", "a shader has only one depth output"},
        {VS "mov r0, x3[0]", "x3 is not declared"},
        {VS "mov x3[0], r0", "x3 is not declared"},
        {VS "dcl_indexableTemp x0[2], 4\nmov r0, x0", "x# has the wrong indices"},
        {VS MOV("04") "0x0000900a", "icb takes one index"},
        {VS "mov r0, cb1[0]", "cb1 is not declared"},
        {VS "dcl_constantbuffer cb0[1]\nmov r0, cb0[x1[0].x]", "x1 is not declared"},
        {VS "mov o[x1[0].x], r0", "x1 is not declared"},
        {VS "dcl_constantbuffer cb0[1]\nmov r0, cb0", "a cb# operand has 1 indices"},
        {VS "dadd r0.x, r0, r0", "a double is written to .xy, .zw or both"},
        {PS "dword 0x040000c7, 0x0000c032, 0x00100e46, 0", "the output cannot hold a double"},
        {VS "dtof r0.xyz, r0", "two doubles give at most two results"},
        {PS "eval_centroid r0, r1", "only an input can be interpolated"},
        {GS "emit_stream m4", "emit_stream: the operand is not one of the streams m0 to m3"},
};

static const struct refusal resources[] = {
        {VS "ld r0, r0, t4", "t4 is not declared"},
        {CS "ld_raw r0, l(0), g4", "g4 is not declared"},
        {VS "ld r0, r0, r0", "an operand of type 0 is not a resource that it can use"},
        {CS "dcl_resource_raw t0\nstore_raw t0.x, l(0), l(0)", "type 7 is not a resource that"},
        {VS TEXTURE "texture2d (float) t0\nsample_l r0, r0, t0, t0, r0.x", "a sampler is missing"},
        {VS TEXTURE "buffer (float) t0\nsample_l r0, r0, t0, s0, r0.x", "resource 0 is not of a"},
        {PS TEXTURE "texture2dms(4) (float) t0\nlod r0, r0, t0, s0", "is not of a kind"},
        {VS TEXTURE "texture3d (float) t0\ngather4 r0, r0, t0, s0.x", "is not of a kind"},
        {VS TEXTURE "texturecube (float) t0\nld r0, r0, t0", "is not of a kind"},
        {VS TEXTURE "texture2d (float) t0\nbufinfo r0, t0", "is not of a kind"},
        {VS TEXTURE "raw t0\nresinfo r0, l(0), t0", "is not of a kind"},
        {VS TEXTURE "raw t0\nld_structured r0, l(0), l(0), t0", "is not of a kind"},
        {CS "dcl_tgsm_structured g0, 4, 4\nstore_raw g0.x, l(0), l(0)", "is not of a kind"},
        {CS "dcl_uav_typed_buffer (float) u1\natomic_or u1, l(0), l(1)", "u1 holds floats"},
        {CS "store_raw u[r0.x].x, l(0), l(0)", "cannot be computed before shader model 5.1"},
        {VS INTERFACE "ld r0, r0, t[r0.x]", "dimension 0 is not one of a typed SRV"},
        {CS51 "dword 0x090000a5, 0x00100012, 0, 0x00004001, 0, 0x00a07006, 0x0010000a, 0, 0",
                "the id of a t# range cannot be computed"},
};

static const struct refusal signatures[] = {
        {INPUTS "// A 1 x 0 NONE float\n// a 1 x 1 NONE float\n" VS,
                "input signature: semantic a, index 1, in register 1, is listed twice"},
        {OUTPUTS "// SV_Depth 0 N/A oDepth DEPTH float\n// SV_Depth 0 N/A oDepth DEPTH float\n" PS,
                "semantic SV_Depth, index 0, with no register, is listed twice"},
        {OUTPUTS "// A 0 xy 3 NONE float\n// B 0 yz 3 NONE float\n" VS,
                "output signature: semantic B, index 0, in register 3, shares a component"},
        {OUTPUTS "// SV_Target 8 x 8 TARGET float\n" PS, "is past the stage's last register"},
        {OUTPUTS "// m1:A 0 x 0 NONE float\n" VS, "is in a stream that the stage does not have"},
        {"// Patch Constant signature:\n// SV_TessFactor 4 x 0 QUADEDGE float\n" HS,
                "patch constant signature: semantic SV_TessFactor, index 4, in register 0, is not"},
        {OUTPUTS "// A 0 xyzw 0 POS float\n// B 0 xyzw 1 POS float\n" VS,
                "semantic B, index 0, in register 1, repeats a system value"},
        {INPUTS "// A 0 x 0 RTINDEX uint\n// B 0 y 0 RTINDEX uint\n" PS, "repeats a system value"},
        {OUTPUTS "// A 0 x 9 NONE float\n" VS "dcl_output_siv o0.x, viewport_array_index\n"
                 "dcl_output_siv o1.x, viewport_array_index",
                "output register 1 repeats a system value"},
        {VS "dcl_output_siv o0.xyzw, clip_distance\ndcl_output_siv o1.xyzw, clip_distance\n"
            "dcl_output_siv o2.x, cull_distance",
                "in register 2, makes more than 8 clip and cull distances"},
        {HS "hs_fork_phase\ndcl_output o1.xy\nhs_join_phase\ndcl_output o1.y",
                "in register 1, is an output of two phases"},
        {VS "dcl_input_siv v0.x, 23", "system value 23 is not one of shader models 4.0 to 5.1"},
        {PS "dcl_input_ps 8 v0.x", "unknown interpolation mode 8"},
        {VS "dcl_input v[r0.x].x", "a declaration's register cannot be computed"},
        {VS "dcl_indexrange v30.x 3", "the range is not within the input or output registers"},
        {VS "dcl_indexrange r0.x 3", "an operand of type 0 cannot stand here"},
};

/* Parsing makes no code, so its refusal shows that the emitters need no check of their own. */
static void check_refusal(const struct refusal *refusal)
{
    struct bytes dxbc = assemble(refusal->text);
    struct dxlift_shader *shader;

    expect_refusal(&dxbc, NULL, DXLIFT_ERROR_INVALID_SHADER, refusal->message);
    ck_assert_int_eq(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL),
            DXLIFT_ERROR_INVALID_SHADER);
    free(dxbc.data);
}

#define TABLE_TEST(name, table)                                                                    \
    START_TEST(name)                                                                               \
    {                                                                                              \
        check_refusal(&(table)[_i]);                                                               \
    }                                                                                              \
    END_TEST

TABLE_TEST(bad_encoding, encodings)
TABLE_TEST(wrong_stage, stages)
TABLE_TEST(bad_structure, structures)
TABLE_TEST(bad_call, calls)
TABLE_TEST(bad_declaration, declarations)
TABLE_TEST(bad_operand, operands)
TABLE_TEST(bad_resource, resources)
TABLE_TEST(sig_malformed, signatures)

int main(void)
{
    Suite *suite = suite_create("refusals");
    TCase *tests = tcase_create("refusals");

    tcase_add_loop_test(tests, bad_encoding, 0, ARRAY_SIZE(encodings));
    tcase_add_loop_test(tests, wrong_stage, 0, ARRAY_SIZE(stages));
    tcase_add_loop_test(tests, bad_structure, 0, ARRAY_SIZE(structures));
    tcase_add_loop_test(tests, bad_call, 0, ARRAY_SIZE(calls));
    tcase_add_loop_test(tests, bad_declaration, 0, ARRAY_SIZE(declarations));
    tcase_add_loop_test(tests, bad_operand, 0, ARRAY_SIZE(operands));
    tcase_add_loop_test(tests, bad_resource, 0, ARRAY_SIZE(resources));
    tcase_add_loop_test(tests, sig_malformed, 0, ARRAY_SIZE(signatures));
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
