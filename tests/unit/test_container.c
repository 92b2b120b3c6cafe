/* Containers, checksums, signature chunks and program headers, built word by word. */
#include "chunks.h"
#include "expect.h"

enum {
    VS_5_0 = 0x10050,
    GS_5_0 = 0x20050,
    RET = 0x0100003e,
    NOP = 0x0100003a,
};

static const uint32_t empty_program[] = {VS_5_0, 3, RET};
static const struct words empty_code = {"SHEX", empty_program, ARRAY_SIZE(empty_program)};
static const struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};

static struct dxlift_module module_of(struct bytes dxbc)
{
    return expect_module(&dxbc, NULL);
}

static void refuse(struct bytes dxbc, enum dxlift_result expected, const char *message)
{
    expect_refusal(&dxbc, NULL, expected, message);
}

static void accept_as_empty(struct bytes dxbc)
{
    struct dxlift_module module = module_of(dxbc);

    expect_same_code(module, module_of(CONTAINER(empty_code)));
}

/* Of the container that holds only `empty_code`: a header of 32 bytes, one offset, one chunk. */
static const struct {
    size_t at;
    uint32_t word;
    const char *message;
} damaged_words[] = {
        {0, 0x43425845, "does not start with \"DXBC\""},
        {20, 2, "unknown container version 0x2"},
        {24, 57, "states a size of 57 bytes, but the input has 56"},
        {24, 31, "states a size of 31 bytes"},
        {28, 7, "a table of 7 chunks does not fit"},
        {28, 0x40000001, "chunks does not fit"},
        {32, 49, "chunk 0 starts outside the container"},
        {32, 0xfffffffc, "chunk 0 starts outside the container"},
        {40, 13, "chunk 0 ends outside the container"},
        {40, 0xffffffff, "chunk 0 ends outside the container"},
};

START_TEST(damaged_header_is_refused_at_its_word)
{
    struct bytes dxbc = CONTAINER(empty_code);

    write_u32(dxbc.data + damaged_words[_i].at, damaged_words[_i].word);
    ck_assert_uint_eq(
            expect_refusal(&dxbc, NULL, DXLIFT_ERROR_INVALID_CONTAINER, damaged_words[_i].message),
            damaged_words[_i].at);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    struct bytes whole = CONTAINER(empty_code);

    for (size_t size = 1; size < whole.size; size++) {
        struct bytes part = {malloc(size), size};

        ck_assert_ptr_nonnull(part.data);
        memcpy(part.data, whole.data, size);
        refuse(part, DXLIFT_ERROR_INVALID_CONTAINER,
                size < 4            ? "not a DXBC"
                        : size < 32 ? "ends inside its header"
                                    : "states a size");
        free(part.data);
    }
}
END_TEST

START_TEST(bytes_after_the_container_are_padding)
{
    struct bytes dxbc = CONTAINER(empty_code);

    memset(dxbc.data + dxbc.size, 0xcc, 7);
    dxbc.size += 7;
    accept_as_empty(dxbc);
}
END_TEST

START_TEST(other_formats_are_named)
{
    struct bytes dxil = CONTAINER(CHUNK("DXIL", 0x10060, 2));

    /* DXIL is often unsigned. */
    memset(dxil.data + 4, 0, 16);
    refuse(dxil, DXLIFT_ERROR_DXIL, "this is DXIL (shader model 6)");
    refuse((struct bytes){(uint8_t[]){'B', 'C', 0xc0, 0xde}, 4}, DXLIFT_ERROR_DXIL, "DXIL bitcode");
    refuse((struct bytes){(uint8_t[]){0, 3, 0xff, 0xff}, 4}, DXLIFT_ERROR_D3D9, "model 3.0");
    refuse((struct bytes){(uint8_t[]){1, 1, 0xfe, 0xff}, 4}, DXLIFT_ERROR_D3D9, "model 1.1");
    refuse(CONTAINER(CHUNK("RTS0", 1)), DXLIFT_ERROR_INVALID_CONTAINER, "holds a root signature");
    refuse(CONTAINER(CHUNK("STAT", 1)), DXLIFT_ERROR_INVALID_CONTAINER, "no SHDR or SHEX chunk");
}
END_TEST

START_TEST(files_that_are_no_shaders_are_named)
{
    const enum dxlift_result result = DXLIFT_ERROR_INVALID_CONTAINER;

    refuse((struct bytes){NULL, 0}, result, "the input is empty");
    refuse((struct bytes){(uint8_t[]){1, 0x20, 0xff, 0xfe}, 4}, result, "an effect (fx_5_0)");
    refuse((struct bytes){(uint8_t[]){1, 9, 0xff, 0xfe}, 4}, result, "an effect (fx_2_0");
    refuse(CONTAINER(CHUNK("FX10", 0xfeff1001)), result, "an effect (fx_4_0");
    refuse(CONTAINER(CHUNK("LIBH", 1), CHUNK("LIBF", 0)), result, "must be linked first");
    refuse(CONTAINER(CHUNK("ISGN", 0, 8)), result, "has signatures, but no SHDR or SHEX chunk");
}
END_TEST

static uint64_t warnings_of(struct bytes dxbc)
{
    struct dxlift_module module = module_of(dxbc);
    uint64_t warnings = module.warnings;

    dxlift_module_free(&module);
    return warnings;
}

START_TEST(repeated_chunks_give_a_warning)
{
    ck_assert_uint_eq(warnings_of(CONTAINER(empty_code, CHUNK("PRIV", 0), CHUNK("PRIV", 0))), 0);
    ck_assert_uint_eq(
            warnings_of(CONTAINER(empty_code, empty_code)), DXLIFT_WARNING_REPEATED_CHUNK);
    ck_assert_uint_eq(warnings_of(CONTAINER(CHUNK("OSGN", 0, 8), CHUNK("OSG5", 0, 8), empty_code)),
            DXLIFT_WARNING_REPEATED_CHUNK);
}
END_TEST

START_TEST(code_is_the_first_shdr_or_shex_chunk)
{
    accept_as_empty(CONTAINER(CHUNK("SHDR", VS_5_0, 3, RET)));
    accept_as_empty(CONTAINER(CHUNK("Aon9", 1, 2), empty_code, CHUNK("SHDR", 0)));
    accept_as_empty(CONTAINER(CHUNK("SHEX", VS_5_0, 3, RET, 0xdeadbeef)));
}
END_TEST

/* The checksum pads its last block in one of two ways, by the length modulo 64. The corpus shows
 * that the values are FXC's; this shows that each way covers every byte. */
START_TEST(checksum_covers_every_byte)
{
    static const uint32_t filler[32];
    struct bytes dxbc = CONTAINER(empty_code, {"PRIV", filler, 16 + (size_t)_i});
    struct dxlift_module module = module_of(dxbc);

    for (size_t at = 4; at < dxbc.size; at = at == 19 ? dxbc.size - 64 : at + 1) {
        dxbc.data[at] ^= 0x10;
        refuse(dxbc, DXLIFT_ERROR_CHECKSUM, "the checksum does not match");
        dxbc.data[at] ^= 0x10;
    }
    checksum_store(dxbc.data, dxbc.size, CHECKSUM_DEBUG);
    expect_same_code(module_of(dxbc), module);
}
END_TEST

START_TEST(checksum_can_be_skipped)
{
    struct bytes dxbc = CONTAINER(empty_code);
    struct dxlift_module module = module_of(dxbc);
    struct dxlift_shader *shader;

    memset(dxbc.data + 4, 0, 16);
    expect_same_code(expect_module(&dxbc, &unchecked), module);
    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL)
            == DXLIFT_ERROR_CHECKSUM);
    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, &unchecked, &shader, NULL) == DXLIFT_OK);
    dxlift_shader_free(shader);
}
END_TEST

START_TEST(bad_program_headers_are_refused)
{
    const enum dxlift_result invalid = DXLIFT_ERROR_INVALID_SHADER;

    refuse(CONTAINER(CHUNK("SHEX", VS_5_0)), invalid, "the program ends inside its header");
    refuse(CONTAINER(CHUNK("SHEX", 0xfff00050, 2)), invalid, "type 0xfff0 is not a shader stage");
    refuse(CONTAINER(CHUNK("SHEX", 0x10030, 2)), invalid, "shader model 3.0 is not one of");
    refuse(CONTAINER(CHUNK("SHEX", 0x10052, 2)), invalid, "shader model 5.2 is not one of");
    refuse(CONTAINER(CHUNK("SHEX", 0x10060, 2)), invalid, "shader model 6.0 is not one of");
    refuse(CONTAINER(CHUNK("SHEX", VS_5_0, 1)), invalid, "states 1 tokens");
    refuse(CONTAINER(CHUNK("SHEX", VS_5_0, 4, NOP)), invalid, "4 tokens, but its chunk holds 3");
}
END_TEST

static void check_element(struct bytes dxbc, unsigned file, uint32_t stream, uint32_t precision)
{
    const struct dxlift_reflection *info;
    const struct dxlift_signature *signature;
    const struct dxlift_signature_element *element;
    struct dxlift_module module = module_of(dxbc);
    struct dxlift_shader *shader;

    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL) == DXLIFT_OK);
    info = dxlift_shader_reflect(shader);
    signature = file == 0 ? &info->inputs : file == 1 ? &info->outputs : &info->patch_constants;
    ck_assert_uint_eq(signature->count, 1);
    element = signature->elements;
    ck_assert_str_eq(element->semantic, "Abc");
    ck_assert(element->semantic_index == 7 && element->reg == 2 && element->mask == 7);
    ck_assert(element->component_type == DXLIFT_COMPONENT_SINT && !element->system_value);
    /* An output's chunk stores the components that are never written. */
    ck_assert_uint_eq(element->used_mask, file == 1 ? 6 : 1);
    ck_assert_uint_eq(element->stream, stream);
    ck_assert_uint_eq(element->min_precision, precision);
    dxlift_shader_free(shader);
    dxlift_module_free(&module);
}

/* Semantic index, system value, type, register, then the two masks. */
#define FIELDS 7, 0, 2, 2, 0x0107
#define NAME 0x00636241

START_TEST(sig_chunk_forms)
{
    const struct words geometry = CHUNK("SHEX", GS_5_0, 2), domain = CHUNK("SHEX", 0x40050, 2);

    check_element(CONTAINER(CHUNK("ISGN", 1, 8, 32, FIELDS, NAME), geometry), 0, 0, 0);
    check_element(CONTAINER(CHUNK("OSGN", 1, 8, 32, FIELDS, NAME), geometry), 1, 0, 0);
    check_element(CONTAINER(CHUNK("PCSG", 1, 8, 32, FIELDS, NAME), domain), 2, 0, 0);
    check_element(CONTAINER(CHUNK("OSG5", 1, 8, 3, 36, FIELDS, NAME), geometry), 1, 3, 0);
    check_element(CONTAINER(CHUNK("ISG1", 1, 8, 0, 40, FIELDS, 4, NAME), geometry), 0, 0, 4);
    check_element(CONTAINER(CHUNK("OSG1", 1, 8, 2, 40, FIELDS, 4, NAME), geometry), 1, 2, 4);
    check_element(CONTAINER(CHUNK("PSG1", 1, 8, 0, 40, FIELDS, 4, NAME), domain), 2, 0, 4);
    check_element(CONTAINER(CHUNK("ISGN", 1, 12, NAME, 8, FIELDS), geometry), 0, 0, 0);
}
END_TEST

START_TEST(damaged_signatures_are_refused)
{
    const enum dxlift_result invalid = DXLIFT_ERROR_INVALID_CONTAINER;
    static uint32_t large[MAX_WORDS] = {521, 8};

    refuse(CONTAINER(CHUNK("ISGN", 1), empty_code), invalid, "a signature ends inside its header");
    refuse(CONTAINER(CHUNK("ISGN", 2, 8, 32, FIELDS, NAME), empty_code), invalid,
            "2 elements do not fit");
    refuse(CONTAINER(CHUNK("ISGN", 1, 0xfffffff8, 32, FIELDS, NAME), empty_code), invalid,
            "1 elements do not fit");
    refuse(CONTAINER(CHUNK("OSGN", 1, 8, 36, FIELDS, NAME), empty_code), invalid,
            "a semantic name lies outside");
    refuse(CONTAINER(CHUNK("OSGN", 1, 8, 32, FIELDS, 0x41414141), empty_code), invalid,
            "a semantic name lies outside");
    refuse(CONTAINER({"ISGN", large, MAX_WORDS}, empty_code), DXLIFT_ERROR_LIMIT,
            "521 elements; the limit is 520");

    memcpy(large, (const uint32_t[]){1, 8, 32, FIELDS}, 32);
    memset(large + 8, 'A', 1028);
    refuse(CONTAINER({"ISGN", large, MAX_WORDS}, empty_code), invalid, "over 1024 bytes long");
}
END_TEST

START_TEST(dxbc_optional_parts)
{
    static const uint32_t unknown_data = 53 | 9 << 11;

    accept_as_empty(CONTAINER(CHUNK("ISGN", 0, 8), CHUNK("OSGN", 0, 0xffffffff), empty_code));
    accept_as_empty(CONTAINER({"ISGN", NULL, 0}, empty_code));
    accept_as_empty(CONTAINER(CHUNK("SHEX", VS_5_0, 2)));
    accept_as_empty(CONTAINER(CHUNK("SHEX", VS_5_0, 7, unknown_data, 4, 0xffffffff, 0, RET)));
    for (uint32_t stage = DXLIFT_STAGE_PIXEL; stage <= DXLIFT_STAGE_COMPUTE; stage++) {
        struct dxlift_module module = module_of(CONTAINER(CHUNK("SHEX", stage << 16 | 0x50, 2)));

        ck_assert_uint_eq(module.stage, stage);
        dxlift_module_free(&module);
    }
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("container");
    TCase *tests = tcase_create("container");

    tcase_add_loop_test(tests, damaged_header_is_refused_at_its_word, 0, ARRAY_SIZE(damaged_words));
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_test(tests, bytes_after_the_container_are_padding);
    tcase_add_test(tests, other_formats_are_named);
    tcase_add_test(tests, files_that_are_no_shaders_are_named);
    tcase_add_test(tests, repeated_chunks_give_a_warning);
    tcase_add_test(tests, code_is_the_first_shdr_or_shex_chunk);
    tcase_add_loop_test(tests, checksum_covers_every_byte, 0, 16);
    tcase_add_test(tests, checksum_can_be_skipped);
    tcase_add_test(tests, bad_program_headers_are_refused);
    tcase_add_test(tests, sig_chunk_forms);
    tcase_add_test(tests, damaged_signatures_are_refused);
    tcase_add_test(tests, dxbc_optional_parts);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
