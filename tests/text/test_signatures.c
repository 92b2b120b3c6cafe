/* Signatures from tables and from declarations, against the fields that FXC stores. */
#include "checks.h"

/* Each element as "semantic index stream register system-value type mask used precision;". */
static const struct {
    const char *text;
    const char *inputs;
    const char *outputs;
    const char *patch_constants;
} shaders[] = {
        {"vs_4_0\n"
         "dcl_input_sgv v2.x, vertex_id\n dcl_input v0.xz\n dcl_input v1.xy {sint}\n"
         "dcl_output_siv o0.xyzw, position\n dcl_output_siv o2.x, clip_distance\n"
         "dcl_output_siv o1.xyzw, clip_distance\n dcl_output_siv o2.yz, cull_distance\n"
         "dcl_output o3.xy\n dcl_output o3.z {uint}",
                "ISGN TEXCOORD 0 0 0 0 3 7 5 0;TEXCOORD 1 0 1 0 2 3 3 0;SV_VertexID 0 0 2 6 1 1 1 "
                "0;",
                "OSGN SV_Position 0 0 0 1 3 f 0 0;SV_ClipDistance 0 0 1 2 3 f 0 0;"
                "SV_ClipDistance 1 0 2 2 3 1 e 0;SV_CullDistance 0 0 2 3 3 6 9 0;"
                "TEXCOORD 3 0 3 0 3 3 c 0;TEXCOORD 303 0 3 0 1 4 b 0;",
                ""},
        {"ps_5_0\n"
         "dcl_input_ps constant v1.xz\n dcl_input_ps_sgv v1.y, primitive_id\n dcl_input vCoverage\n"
         "dcl_output oDepthGE\n dcl_output o2.xy {uint}\n dcl_output oMask",
                "ISGN TEXCOORD 1 0 1 0 3 5 5 0;SV_PrimitiveID 0 0 1 7 1 2 2 0;",
                "OSGN SV_Target 2 0 2 0 1 3 c 0;SV_DepthGreaterEqual 0 0 -1 0 3 1 e 0;"
                "SV_Coverage 0 0 -1 0 1 1 e 0;",
                ""},
        {"ps_5_0\n dcl_input_ps constant v0.x {min16i}\n dcl_output o0.x",
                "ISG1 TEXCOORD 0 0 0 0 2 1 1 4;", "OSG1 SV_Target 0 0 0 0 3 1 e 0;", ""},
        {"gs_5_0\n"
         "dcl_input vPrim\n dcl_input_siv v[3][1].xyzw, position\n dcl_input vGSInstanceID\n"
         "dcl_stream m2\n dcl_output o0.x\n"
         "dcl_stream m0\n dcl_output_siv o0.x, rendertarget_array_index",
                "ISGN SV_Position 0 0 1 1 3 f f 0;SV_PrimitiveID 0 0 -1 7 1 1 1 0;",
                "OSG5 SV_RenderTargetArrayIndex 0 0 0 4 1 1 e 0;TEXCOORD 0 2 0 0 3 1 e 0;", ""},
        {"hs_5_0\n hs_decls\n dcl_output_control_point_count 2\n"
         "hs_control_point_phase\n dcl_input v[2][0].x\n dcl_input vPrim\n dcl_output o1.xy\n"
         "hs_fork_phase\n dcl_input vicp[2][0].y\n dcl_input vocp[2][1].x\n"
         "dcl_output_siv o0.x, finalLineDensityTessFactor\n dcl_output o2.x\n"
         "hs_join_phase\n dcl_input vpc0.x\n dcl_output_siv o1.x, finalLineDetailTessFactor\n"
         "dcl_output o2.y",
                "ISGN TEXCOORD 0 0 0 0 3 3 3 0;", "OSGN TEXCOORD 1 0 1 0 3 3 c 0;",
                "PCSG SV_TessFactor 0 0 0 16 3 1 e 0;SV_TessFactor 1 0 1 15 3 1 e 0;"
                "TEXCOORD 2 0 2 0 3 3 c 0;"},
        /* Without a control point phase, the inputs pass through. */
        {"hs_5_0\n hs_decls\n dcl_output_control_point_count 3\n"
         "hs_fork_phase\n dcl_input vocp[3][1].xy",
                "ISGN TEXCOORD 1 0 1 0 3 3 3 0;", "OSGN TEXCOORD 1 0 1 0 3 3 c 0;", "PCSG "},
        {"// Input signature:\n// SV_Position 0 xyzw 0 POS float\n"
         "hs_5_0\n hs_decls\n dcl_output_control_point_count 3",
                "ISGN SV_Position 0 0 0 1 3 f f 0;", "OSGN SV_Position 0 0 0 1 3 f 0 0;", "PCSG "},
        {"hs_5_0\n hs_decls\n dcl_output_control_point_count 0\n"
         "hs_fork_phase\n dcl_input vicp[3][0].x",
                "ISGN TEXCOORD 0 0 0 0 3 1 1 0;", "OSGN ", "PCSG "},
        {"ds_5_0\n dcl_input vDomain.xy\n dcl_input vicp[4][0].xyz\n dcl_input vpc6.x\n"
         "dcl_input_siv vpc2.x, finalQuadUeq1EdgeTessFactor\n dcl_output o0.x",
                "ISGN TEXCOORD 0 0 0 0 3 7 7 0;", "OSGN TEXCOORD 0 0 0 0 3 1 e 0;",
                "PCSG SV_TessFactor 2 0 2 11 3 1 1 0;TEXCOORD 6 0 6 0 3 1 1 0;"},
        {"cs_5_0\n dcl_input vThreadID.x", "ISGN ", "OSGN ", ""},

        /* A table replaces the declarations of its own signature only. */
        {"ps_4_0\n"
         "// Output signature:\n// SV_Target 1 xyzw 1 TARGET uint\n//\n"
         "// SV_Depth 0 N/A oDepth DEPTH float\n\n// Writes 2 values.\n"
         "dcl_input_ps v0.x\n dcl_output o0.x",
                "ISGN TEXCOORD 0 0 0 0 3 1 1 0;",
                "OSGN SV_Target 1 0 1 0 1 f 0 0;SV_Depth 0 0 -1 0 3 1 e 0;", ""},
        {"// input signature:\n// no input\nvs_4_0\ndcl_input v0.x", "ISGN ", "OSGN ", ""},
        /* Under a heading, an empty Used column means that nothing is. */
        {"// Input signature:\n// Name Index Mask Register SysValue Format Used\n"
         "// A 0 xyz 0 NONE int x z\n// Name 1 x 1 NONE float\nvs_4_0",
                "ISGN A 0 0 0 0 2 7 5 0;Name 1 0 1 0 3 1 0 0;", "OSGN ", ""},
        /* Values that FXC never writes. */
        {"// Output signature:\n// m7:a\\x20b\\x3a 0 0x00 9 64 7:3 0xf1\n"
         "// \\x00 0 N/A special 99 uint NO\nps_5_0",
                "ISG1 ", "OSG1 a b: 0 7 9 64 7 0 f1 3; 0 0 -1 99 1 1 f 0;", ""},
};

static void assert_signature(const void *container, const char *tags, const char *expected)
{
    struct part signature = find_part(container, tags);
    char text[1024] = "";
    size_t length = 0;

    if (signature.data)
        length += (size_t)snprintf(text, sizeof(text), "%.4s ", (const char *)signature.data - 8);
    for (size_t i = 0; i < element_count(signature); i++) {
        struct stored_element e = element_at(signature, i);

        length += (size_t)snprintf(text + length, sizeof(text) - length,
                "%s %u %u %d %u %u %x %x %u;", e.semantic, e.index, e.stream, (int)e.reg,
                e.system_value, e.type, e.mask, e.used, e.precision);
    }
    ck_assert_str_eq(text, expected);
}

START_TEST(shader_has_its_signatures)
{
    struct bytes container = assemble(shaders[_i].text);

    assert_signature(container.data, INPUT_TAGS, shaders[_i].inputs);
    assert_signature(container.data, OUTPUT_TAGS, shaders[_i].outputs);
    assert_signature(container.data, PATCH_TAGS, shaders[_i].patch_constants);
    assert_prints(container, "// Output signature:\n");
}
END_TEST

START_TEST(tables_have_fxc_columns)
{
    assert_prints(assemble("ps_5_0\ndcl_output o1.yz {int}\ndcl_output oDepth"),
            "// Name                 Index   Mask Register SysValue  Format   Used\n"
            "// -------------------- ----- ------ -------- -------- ------- ------\n"
            "// SV_Target                1    yz         1   TARGET     int    yz \n"
            "// SV_Depth                 0    N/A   oDepth    DEPTH   float    YES\n");
}
END_TEST

START_TEST(derivation_has_a_limit)
{
    char text[16384] = "vs_5_0\n";
    size_t length = strlen(text);
    struct dxlift_text_result result;

    for (int i = 0; i < 600; i++)
        length += (size_t)snprintf(text + length, sizeof(text) - length, "dcl_input v%d\n", i);
    ck_assert_int_eq(dxlift_assemble(text, length, NULL, &result), DXLIFT_ERROR_SYNTAX);
    ck_assert_ptr_nonnull(strstr(result.message, "give it as a table"));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("signatures");
    TCase *tests = tcase_create("signatures");

    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, shader_has_its_signatures, 0, COUNT(shaders));
    tcase_add_test(tests, tables_have_fxc_columns);
    tcase_add_test(tests, derivation_has_a_limit);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
