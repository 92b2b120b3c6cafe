/* Other tools' listings and people's edits, each beside the same shader as FXC spells it. */
#include "checks.h"

struct pair {
    const char *written;
    const char *plain;
};

static const struct pair statements[] = {
        /* Microsoft's disassembler and 3Dmigoto. */
        {"ld_indexable [precise](buffer)(uint) r0, r1, t0",
                "ld_indexable(buffer)(uint) [precise] r0, r1, t0"},
        {"sample_aoffimmi_indexable [precise(xy)](1,0,0)(texture2d)(float) r0, r1, t0, s0",
                "sample_aoffimmi_indexable(1,0,0)(texture2d)(float) [precise(xy)] r0, r1, t0, s0"},
        {"resinfo_indexable [precise](texture2d)(float)_uint r0, l(0), t0",
                "resinfo_indexable(texture2d)(float)_uint [precise] r0, l(0), t0"},
        {"sync_sat_ugroup_g_t", "sync_ugroup_g_t"},
        {"sync_sat_uglobal", "sync_uglobal_ugroup"},
        {"nop\nundecipherable custom data\nret", "nop\nret"},
        {"undecipherable custom data 00000035 00000003 deadbeef", "customdata 0, 0xdeadbeef"},
        {"dmov r0, d(0x00000001, 0x3ff00000, 0x00000000, 0xc0040000)",
                "dmov r0, d(0x3ff0000000000001, -2.5)"},
        {"dmov r0, d(1.0l, 0x00000000, 0x7ff00000)", "dmov r0, d(1.0, inf)"},
        {"dmov r0, d(0x1, 0x2)", "dmov r0, d(5e-324, 1e-323)"},

        /* vkd3d-compiler. */
        {"breakp_z r0.x\ncontinuep_nz r0.y\nretp_z r0.z",
                "breakc_z r0.x\ncontinuec_nz r0.y\nretc_z r0.z"},
        {"dsx_sat r0, r1\ndsy r0, r1", "deriv_rtx_sat r0, r1\nderiv_rty r0, r1"},
        {"mul [precise(x)]_sat r0.x, r1.x, r2.x", "mul_sat [precise(x)] r0.x, r1.x, r2.x"},
        {"sincos_sat r1.x_sat, r1.y, r0.x", "sincos_sat r1.x, r1.y, r0.x"},
        {"mov r0, primID\nmov r0, -vDomainLocation.xyxx", "mov r0, vPrim\nmov r0, -vDomain.xyxx"},
        {"dcl_sampler s1[1:1], comparisonMode, space=2",
                "dcl_sampler S1[1:1], mode_comparison, space=2"},
        {"dcl_resource_buffer (int,int,int,int) t0", "dcl_resource_buffer (sint) t0"},
        {"dcl_inputprimitive pointlist", "dcl_inputprimitive point"},
        {"dcl_inputprimitive linelist", "dcl_inputprimitive line"},
        {"dcl_inputprimitive trianglelist", "dcl_inputprimitive triangle"},
        {"dcl_inputprimitive linelist_adj", "dcl_inputprimitive lineadj"},
        {"dcl_inputprimitive trianglelist_adj", "dcl_inputprimitive triangleadj"},
        {"dcl_globalFlags skipOptimization | unknown_flags(0x80)",
                "dcl_globalFlags skipOptimization | enable11_1ShaderExtensions"},
        {"dmov r0, d(-infl, nanl)", "dmov r0, d(0xfff0000000000000, 0x7ff8000000000000)"},

        /* People. */
        {"mov r0, r1 ;; // a\n;\nret;", "mov r0, r1\nret"},
        {"dcl_sampler s0;\ndcl_uav_raw U0[0:0];\ndcl_globalFlags;",
                "dcl_sampler s0\ndcl_uav_raw U0[0:0]\ndcl_globalFlags"},
        {"dcl_immediateConstantBuffer { {1, 2, 3, 4} };",
                "dcl_immediateConstantBuffer { {1, 2, 3, 4} }"},
        {"mov r0.xyz, l(0.25,0.5,1)", "mov r0.xyz, l(0.25, 0.5, 1, 0)"},
        {"mov r0.xy, -l(1, 5)", "mov r0.xy, -l(1, 5, 0, 0)"},
        {"mov r0.xyzx, r1\nmov r0.zwzz, r1\nmov r0.yyyy, r1",
                "mov r0.xyz, r1\nmov r0.zw, r1\nmov r0.y, r1"},
        {"mov r0, /* r2 */ r1 /*/ a\nnop // */\nret // /* b", "mov r0, r1\nret"},
        {"printf \"/* a\"", "printf \"\\x2f* a\""},
};

#define PROGRAM "vs_5_0\ndcl_input v0.x\nret\n"

static const struct pair shaders[] = {
        {"Microsoft (R) D3D10 Shader Compiler 9.19.949.1104\n"
         "Copyright (C) Microsoft Corporation 2002-2007. All rights reserved.\n\n" PROGRAM
         "\ncompilation succeeded; no code produced\n",
                PROGRAM},
        {"Microsoft (R) Direct3D Shader Compiler 10.1 (using C:\\Kits\\d3dcompiler_47.dll)\n"
         "Copyright (C) 2013 Microsoft. All rights reserved.\n"
         "C:\\a b.hlsl(3,5-9): warning X3206: implicit truncation of vector type\n"
         "compilation object save succeeded; see C:\\a.cso\n" PROGRAM,
                PROGRAM},
        {"#if 0\n" PROGRAM "#endif\n\nconst BYTE g_main[] =\n{\n     68,  88, \n      0\n};\n",
                PROGRAM},
        {"vs_5_0;\ndcl_input v0.x\nret", PROGRAM},
        {"gs_5_0\n"
         ".input\n"
         ".param TEXCOORD12.xyz, v1.xz, int\n"
         ".param SV_PrimitiveID, primID, uint, PRIMID\n"
         ".output\n"
         ".param SV_Position.xyzw, o0.xyzw, float, POS\n"
         ".param A2B.y, o1, uint, NONE, UINT_16, m2\n"
         ".text\n"
         "ret",
                "// Input signature:\n"
                "// Name Index Mask Register SysValue Format Used\n"
                "// TEXCOORD 12 xyz 1 NONE int x z\n"
                "// SV_PrimitiveID 0 N/A primID PRIMID uint YES\n"
                "//\n"
                "// Output signature:\n"
                "// Name Index Mask Register SysValue Format Used\n"
                "// SV_Position 0 xyzw 0 POS float xyzw\n"
                "// m2:A2B 0 y 1 NONE min16u\n"
                "gs_5_0\nret"},
        {"ds_5_0\n.input\n.param A.x, vicp3.x, float, NONE, FIXED_8_2\n"
         ".patch_constant\n.param SV_TessFactor1.x, vpc1.x, float, LINEDET\n.text\nret",
                "// Input signature:\n// A 0 x 3 NONE min2_8f\n//\n"
                "// Patch Constant signature:\n// SV_TessFactor 1 x 1 LINEDET float\nds_5_0\nret"},
        {"ps_5_0\n.output\n.param SV_Target1.x, o1.x, uint, TARGET\n"
         ".param SV_DepthLessEqual, oDepthLE, float, DEPTHLE\n.text\nret",
                "// Output signature:\n// SV_Target 1 x 1 TARGET uint\n"
                "// SV_DepthLessEqual 0 N/A oDepthLE DEPTHLE float YES\nps_5_0\nret"},
};

static void assert_same(struct bytes written, struct bytes plain)
{
    ck_assert_uint_eq(written.size, plain.size);
    ck_assert_mem_eq(written.data, plain.data, plain.size);
    free(written.data);
    free(plain.data);
}

START_TEST(statement_gives_the_same_tokens)
{
    assert_same(
            assemble_statements(statements[_i].written), assemble_statements(statements[_i].plain));
}
END_TEST

START_TEST(shader_gives_the_same_container)
{
    assert_same(assemble(shaders[_i].written), assemble(shaders[_i].plain));
}
END_TEST

START_TEST(nul_may_end_any_line)
{
    static const char text[] = "vs_5_0\r\ndcl_input v0.x\r\nret\0\r\n\0\0\n// Added later.\n\0\n";
    struct dxlift_text_result result;

    ck_assert_int_eq(dxlift_assemble(text, sizeof(text), NULL, &result), DXLIFT_OK);
    assert_same((struct bytes){result.data, result.size}, assemble(PROGRAM));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("spellings");
    TCase *tests = tcase_create("spellings");

    tcase_add_loop_test(tests, statement_gives_the_same_tokens, 0, COUNT(statements));
    tcase_add_loop_test(tests, shader_gives_the_same_container, 0, COUNT(shaders));
    tcase_add_test(tests, nul_may_end_any_line);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
