/* Statements against tokens that were worked out from d3d12TokenizedProgramFormat.hpp. */
#include "checks.h"

#define TOKENS(...) {__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4

/* Operands that many rows use. */
#define R0_XYZW 0x001000f2, 0
#define R0_X 0x00100012, 0
#define R1_Y 0x00100022, 1
#define FROM_R2_Z 0x0010002a, 2
#define FROM_R3_W 0x0010003a, 3
#define FROM_R1_XYZW 0x00100e46, 1

static const struct encoding {
    const char *text;
    uint32_t tokens[20];
    size_t count;
} encodings[] = {
        /* The opcodes that the corpus lacks. */
        {"emit_then_cut", TOKENS(0x01000014)},
        {"emit_then_cut_stream m2", TOKENS(0x03000077, 0x00110000, 2)},
        {"umul r0.x, r1.y, r2.z, r3.w", TOKENS(0x09000051, R0_X, R1_Y, FROM_R2_Z, FROM_R3_W)},
        {"umad r0.x, r2.z, r3.w, l(5)", TOKENS(0x09000052, R0_X, FROM_R2_Z, FROM_R3_W, 0x4001, 5)},
        {"uaddc r0.x, r1.y, r2.z, r3.w", TOKENS(0x09000084, R0_X, R1_Y, FROM_R2_Z, FROM_R3_W)},
        {"usubb r0.x, null, r2.z, r3.w", TOKENS(0x08000085, R0_X, 0xd000, FROM_R2_Z, FROM_R3_W)},
        {"debug_break", TOKENS(0x010000d0)},

        /* Controls. */
        {"mov_sat [precise] r0.xyzw, r1.xyzw", TOKENS(0x05782036, R0_XYZW, FROM_R1_XYZW)},
        {"if_z r2.z", TOKENS(0x0300001f, FROM_R2_Z)},
        {"callc_nz r2.z, l7", TOKENS(0x05040005, FROM_R2_Z, 0x0010a000, 7)},
        {"sync_ugroup_g_t", TOKENS(0x010038be)},
        {"resinfo_rcpFloat r0.x, l(0), t1.xyzw", TOKENS(0x0700083d, R0_X, 0x4001, 0, 0x107e46, 1)},
        {"sampleinfo_uint r0.x, t1.x", TOKENS(0x0500086f, R0_X, 0x0010700a, 1)},
        {"ld_aoffimmi(-8,7,-1) r0.x, r1.xyzw, t1.xyzw",
                TOKENS(0x8800002d, 0x001ef001, R0_X, FROM_R1_XYZW, 0x107e46, 1)},

        /* Operands. */
        {"mov r0.x, -|r2.z| {min16f as def32}", TOKENS(0x06000036, R0_X, 0x8010002a, 0x40c1, 2)},
        {"mov r0.x, r2.z {nonuniform}", TOKENS(0x06000036, R0_X, 0x8010002a, 0x20001, 2)},
        {"mov r0.x, r2.xz {mask}", TOKENS(0x05000036, R0_X, 0x00100052, 2)},
        {"mov r0.x, cb1[x2[r3.w + 0].x + 4].y",
                TOKENS(0x0a000036, R0_X, 0x0620801a, 1, 4, 0x0420300a, 2, FROM_R3_W)},
        {"dmov r0.xyzw, d(1.000000l, -2.500000l)",
                TOKENS(0x080000c7, R0_XYZW, 0x5002, 0, 0x3ff00000, 0, 0xc0040000)},
        {"dmov r0.xyzw, d(0x7ff8000000000001)", TOKENS(0x060000c7, R0_XYZW, 0x5001, 1, 0x7ff80000)},

        /* Declarations. */
        {"dcl_globalFlags allResourcesBound", TOKENS(0x0108006a)},
        {"dcl_input vCycleCounter.xy", TOKENS(0x0200005f, 0x00028032)},
        {"dcl_input vJoinInstanceID", TOKENS(0x0200005f, 0x00018000)},
        {"dcl_input_ps undefined v1.x", TOKENS(0x03000062, 0x00101012, 1)},
        {"dcl_input_siv v1.x, 99", TOKENS(0x04000061, 0x00101012, 1, 99)},
        {"dcl_inputprimitive triangleadj", TOKENS(0x0100385d)},
        {"dcl_inputprimitive patch32", TOKENS(0x0101385d)},
        {"dcl_outputtopology linestrip", TOKENS(0x0100185c)},
        {"dcl_hs_join_phase_instance_count 3", TOKENS(0x0200009a, 3)},
        {"dcl_sampler s3, mode_mono", TOKENS(0x0300105a, 0x00106000, 3)},
        {"dcl_uav_structured_glc_rov_opc u1, 8", TOKENS(0x0483009e, 0x0011e000, 1, 8)},
        {"dcl_function_table ft1 = {}", TOKENS(0x03000091, 1, 0)},

        /* Custom data. */
        {"dcl_immediateConstantBuffer { }", TOKENS(0x1835, 2)},
        {"customdata 2, 0x00000007", TOKENS(0x1035, 3, 7)},
        {"customdata 4, 0x00000001", TOKENS(0x2035, 3, 1)},
        {"errorf \"a\\n\\x80\"\", r2.z",
                TOKENS(0x2035, 11, 0x200103, 1, 4, 1, 2, FROM_R2_Z, 0x22800a61, 0)},

        /* Encodings that no mnemonic gives: a stray control, a bad operand, padding, a wide index.
         */
        {"dword 0x0100083e  // ret", TOKENS(0x0100083e)},
        {"dword 0x00002035, 0x00000009, 0x00200102, 0x00000001, 0x00000000, 0x00000001, "
         "0x00000001, 0x000ff000, 0x00000000  // printf \"\"",
                TOKENS(0x2035, 9, 0x200102, 1, 0, 1, 1, 0xff000, 0)},
        {"dword 0x0200003e, 0x00000009  // ret", TOKENS(0x0200003e, 9)},
        {"dword 0x0400004c, 0x0050000a, 0x00000000, 0x00000002  // switch r2.x",
                TOKENS(0x0400004c, 0x0050000a, 0, 2)},
};

START_TEST(statement_has_its_tokens)
{
    const struct encoding *row = &encodings[_i];
    struct bytes container = assemble_statements(row->text);
    struct part program = find_program(container.data);
    char line[256];

    ck_assert_uint_eq(program.size / 4, 2 + row->count);
    for (size_t i = 0; i < row->count; i++)
        ck_assert_msg(word_at(program.data, 2 + i) == row->tokens[i], "%s: token %zu is %#x",
                row->text, i, word_at(program.data, 2 + i));
    (void)snprintf(line, sizeof(line), "ps_5_0\n%s\n", row->text);
    assert_prints(container, line);
}
END_TEST

static const struct {
    const char *written;
    const char *printed;
} short_forms[] = {
        {"mov r0, v1", "mov r0.xyzw, v1.xyzw"},
        {"mov r0.rg, r1.ab", "mov r0.xy, r1.wzzz"},
        {"if r0\nendif", "if_nz r0.x\nendif"},
        {"mov r0.x, cb0[r1.y].x", "mov r0.x, cb0[r1.y + 0].x"},
        {"mov r0.x, cb0[ 0x10 + r1.y ].x", "mov r0.x, cb0[r1.y + 16].x"},
        {"mov r0.x, cb0[r1.y - 1].x", "mov r0.x, cb0[r1.y + 4294967295].x"},
        {"sample(1,-2) r0, v0, t0, s0", "sample_aoffimmi(1,-2,0) r0.xyzw, v0.xyzw, t0.xyzw, s0"},
        {"ld2dms r0, r1, t0, r2", "ldms r0.xyzw, r1.xyzw, t0.xyzw, r2.x"},
        {"atomic_iadd u0, r0, l(1)", "atomic_iadd u0, r0.xyzw, l(1)"},
        {"store_raw u0, l(0), r0", "store_raw u0.xyzw, l(0), r0.xyzw"},
        {"emitThenCut_stream m0", "emit_then_cut_stream m0"},
        {"  12  0x00000094: ret", "ret"},
        {"dcl_input_ps v0.xy", "dcl_input_ps linear v0.xy"},
        {"dcl_input_ps_sgv v0.x, isFrontFace", "dcl_input_ps_sgv constant v0.x, is_front_face"},
        {"dcl_index_range o0.x, 4", "dcl_indexrange o0.x 4"},
        {"dcl_sampler s0", "dcl_sampler s0, mode_default"},
        {"dcl_constantbuffer cb0[4]", "dcl_constantbuffer CB0[4], immediateIndexed"},
        {"dcl_constantbuffer cb0[1:*][4]",
                "dcl_constantbuffer CB0[1:*][4], immediateIndexed, space=0"},
        {"dcl_resource_texture2dms (uint) t0",
                "dcl_resource_texture2dms(0) (uint,uint,uint,uint) t0"},
        {"dcl_hs_max_tessfactor 64", "dcl_hs_max_tessfactor l(64.000000)"},
        {"dcl_immediateConstantBuffer\n{\n{1, 2, 3, 4}, // one\n}",
                "dcl_immediateConstantBuffer { { 1, 2, 3, 4} }"},
};

START_TEST(short_form_has_its_meaning)
{
    char line[128];

    (void)snprintf(line, sizeof(line), "ps_5_0\n%s\n", short_forms[_i].printed);
    assert_prints(assemble_statements(short_forms[_i].written), line);
}
END_TEST

static const struct {
    const char *mnemonic;
    const char *operands;
    uint32_t code;
} opcodes[] = {
#define OP(name, code, mnemonic, dst, src, stages, class, detail) {mnemonic, dst src, code},
#include "dxbc/opcodes.def"
#undef OP
};

START_TEST(every_instruction_has_its_opcode)
{
    for (int i = 0; i < COUNT(opcodes); i++) {
        char text[128];
        int length = snprintf(text, sizeof(text), "%s", opcodes[i].mnemonic);
        struct bytes container;
        struct dxlift_text_result printed;

        if (!strncmp(text, "dcl_", 4) || !strcmp(text, "customdata"))
            continue;
        for (const char *role = opcodes[i].operands; *role; role++)
            length += snprintf(text + length, sizeof(text) - (size_t)length, "%s %s",
                    role == opcodes[i].operands ? "" : ",", *role == 'i' ? "fp0[0][0]" : "r0.x");
        container = assemble_statements(text);
        ck_assert_uint_eq(word_at(find_program(container.data).data, 2) & 0x7ff, opcodes[i].code);
        printed = disassemble_exactly(container);
        ck_assert_msg(!strstr(printed.data, "dword"), "%s", text);
        dxlift_text_free(&printed);
        free(container.data);
    }
}
END_TEST

START_TEST(long_function_table_has_a_length_token)
{
    char text[2048] = "dcl_function_table ft0 = {fb0";
    size_t length = strlen(text);
    struct bytes container;

    for (int i = 1; i < 200; i++)
        length += (size_t)snprintf(text + length, sizeof(text) - length, ", fb%d", i);
    text[length] = '}';
    container = assemble_statements(text);
    ck_assert_uint_eq(word_at(find_program(container.data).data, 2), 0x80000091);
    ck_assert_uint_eq(word_at(find_program(container.data).data, 3), 204);
    assert_prints(container, text);
}
END_TEST

START_TEST(version_token)
{
    struct bytes container = assemble("ds_5_1 reserved=3");

    ck_assert_uint_eq(word_at(find_program(container.data).data, 0), 0x00040351);
    assert_prints(container, "ds_5_1 reserved=3\n");
}
END_TEST

/* Two texts with the same tokens, of which only one says that it needs the debug layer. */
START_TEST(abort_selects_the_debug_checksum)
{
    struct bytes debug = assemble_statements("abort");
    struct bytes retail = assemble_statements("dword 0x010000cf");

    ck_assert_mem_eq(debug.data + 20, retail.data + 20, debug.size - 20);
    ck_assert_mem_ne(debug.data + 4, retail.data + 4, 16);
    assert_prints(debug, "\nabort\n");
    assert_prints(retail, "\nabort\n");
}
END_TEST

START_TEST(blocks_are_indented)
{
    static const char text[] = "loop\n  if_z r0.x\n    break\n  else\n    nop\n  endif\nendloop\n"
                               "endif\nret\n";

    assert_prints(assemble_statements(text), text);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("tokens");
    TCase *tests = tcase_create("tokens");

    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, statement_has_its_tokens, 0, COUNT(encodings));
    tcase_add_loop_test(tests, short_form_has_its_meaning, 0, COUNT(short_forms));
    tcase_add_test(tests, every_instruction_has_its_opcode);
    tcase_add_test(tests, long_function_table_has_a_length_token);
    tcase_add_test(tests, version_token);
    tcase_add_test(tests, abort_selects_the_debug_checksum);
    tcase_add_test(tests, blocks_are_indented);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
