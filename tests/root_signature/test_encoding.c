/* The RTS0 encoding, against words that are written out here. */
#include <stdlib.h>
#include <string.h>

#include "example.h"
#include "suite.h"

enum {
    PAYLOAD_OFFSET = 44 /* In a container of one chunk. */
};

/* clang-format off */
static const uint32_t payload[] = {
    3, 3, 24, 1, 116, 0x401,              /* Version 1.2, parameters, samplers, flags. */
    0, 5, 60,   1, 0, 92,   4, 1, 104,    /* Type, visibility and body of each parameter. */
    1, 68,   2, 7, 8, 9, 0x8, 10,         /* A table and its range. */
    11, 12, 13,                           /* Constants. */
    14, 15, 0x2,                          /* A UAV. */
    0xd5, 1, 2, 3, 0x3f000000, 16, 4, 3,  /* A static sampler. */
    0x3f800000, 0x40000000, 17, 18, 2, 0x1,
};
/* clang-format on */

START_TEST(every_field_is_read)
{
    struct dxlift_root_signature *s = must_parse(payload, sizeof(payload));
    const struct dxlift_root_parameter *p = s->parameters;
    const struct dxlift_root_range *range = p[0].ranges;
    const struct dxlift_static_sampler *sampler = s->samplers;

    ck_assert(s->version == DXLIFT_ROOT_VERSION_1_2 && s->flags == 0x401);
    ck_assert(s->parameter_count == 3 && s->sampler_count == 1);
    ck_assert(p[0].type == DXLIFT_ROOT_TABLE && p[0].visibility == 5 && p[0].range_count == 1);
    ck_assert(range->resource_class == DXLIFT_CLASS_CBV && range->count == 7);
    ck_assert(range->first_register == 8 && range->space == 9);
    ck_assert(range->flags == 0x8 && range->offset == 10);
    ck_assert(p[1].type == DXLIFT_ROOT_CONSTANTS && p[1].value_count == 13);
    ck_assert(p[1].reg == 11 && p[1].space == 12);
    ck_assert(p[2].type == DXLIFT_ROOT_UAV && p[2].visibility == 1);
    ck_assert(p[2].reg == 14 && p[2].space == 15 && p[2].flags == 0x2);
    ck_assert(sampler->filter == 0xd5 && sampler->address_u == 1 && sampler->address_v == 2);
    ck_assert(sampler->address_w == 3 && sampler->mip_lod_bias == 0.5f);
    ck_assert(sampler->max_anisotropy == 16 && sampler->comparison == 4);
    ck_assert(sampler->border_color == 3 && sampler->min_lod == 1 && sampler->max_lod == 2);
    ck_assert(sampler->reg == 17 && sampler->space == 18);
    ck_assert(sampler->visibility == 2 && sampler->flags == 0x1);
    dxlift_free(s);
}
END_TEST

START_TEST(every_field_is_written)
{
    struct dxlift_root_signature *signature = must_parse(payload, sizeof(payload));
    struct dxlift_blob *blob = must_serialize(signature);

    ck_assert_uint_eq(blob->size, PAYLOAD_OFFSET + sizeof(payload));
    ck_assert_mem_eq((const char *)blob->data + PAYLOAD_OFFSET, payload, sizeof(payload));
    dxlift_free(must_parse(blob->data, blob->size));
    dxlift_free(blob);
    dxlift_free(signature);
}
END_TEST

static struct dxlift_error must_refuse(const void *data, size_t size, enum dxlift_result expected)
{
    struct dxlift_root_signature stale, *signature = &stale;
    struct dxlift_error error;

    ck_assert_int_eq(dxlift_root_signature_parse(data, size, NULL, &signature, &error), expected);
    ck_assert_ptr_null(signature);
    ck_assert_str_ne(error.message, "");
    return error;
}

START_TEST(every_truncation_is_refused)
{
    for (size_t size = 4; size < sizeof(payload); size++) {
        /* Unaligned, and ending where its block does, so that a sanitiser sees any overrun. */
        char *copy = malloc(size + 1);

        ck_assert_ptr_nonnull(copy);
        memcpy(copy + 1, payload, size);
        must_refuse(copy + 1, size, DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
        free(copy);
    }
}
END_TEST

static const struct {
    size_t word;
    uint32_t value;
    size_t reported_offset;
} damages[] = {{1, 0x15555556, 8}, {2, 0xfffffff8, 8}, {3, 2, 16}, {4, UINT32_MAX, 16}, {6, 5, 24},
        {8, 0xfffffffc, 32}, {14, 164, 56}, {15, 0x20000000, 64}, {16, 0xfffffff0, 64}};

START_TEST(damage_is_located)
{
    uint32_t words[COUNT(payload)];
    struct dxlift_error error;

    memcpy(words, payload, sizeof(words));
    words[damages[_i].word] = damages[_i].value;
    error = must_refuse(words, sizeof(words), DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_uint_eq(error.offset, damages[_i].reported_offset);
}
END_TEST

START_TEST(tables_cannot_multiply_shared_ranges)
{
    enum {
        TABLES = 100,
        BODY = 6 + 3 * TABLES,
        RANGES = 100
    };
    uint32_t words[BODY + 2 + 5 * RANGES] = {1, TABLES, 24, [BODY] = RANGES, 4 * (BODY + 2)};
    struct dxlift_error error;

    for (size_t i = 0; i < TABLES; i++)
        words[6 + 3 * i + 2] = 4 * BODY;
    error = must_refuse(words, sizeof(words), DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_ptr_nonnull(strstr(error.message, "more ranges"));
    words[1] = 1;
    dxlift_free(must_parse(words, sizeof(words)));
}
END_TEST

START_TEST(containers_are_checked)
{
    struct dxlift_root_signature *signature = must_parse(payload, sizeof(payload));
    struct dxlift_blob *blob = must_serialize(signature);
    struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    uint8_t bytes[PAYLOAD_OFFSET + sizeof(payload)];
    struct dxlift_error error;

    memcpy(bytes, blob->data, sizeof(bytes));
    dxlift_free(blob);
    dxlift_free(signature);

    bytes[PAYLOAD_OFFSET] = 4;
    must_refuse(bytes, sizeof(bytes), DXLIFT_ERROR_CHECKSUM);
    ck_assert_int_eq(
            dxlift_root_signature_parse(bytes, sizeof(bytes), &unchecked, &signature, &error),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_uint_eq(error.offset, PAYLOAD_OFFSET);
    bytes[PAYLOAD_OFFSET - 8] = 'X';
    ck_assert_int_eq(
            dxlift_root_signature_parse(bytes, sizeof(bytes), &unchecked, &signature, &error),
            DXLIFT_ERROR_INVALID_CONTAINER);
    ck_assert_ptr_nonnull(strstr(error.message, "no root signature"));
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    struct example example;
    struct dxlift_blob *blob;

    must_refuse(NULL, 0, DXLIFT_ERROR_INVALID_CONTAINER);
    must_refuse(NULL, 64, DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(dxlift_root_signature_parse(payload, sizeof(payload), NULL, NULL, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
    example_init(&example);
    example.sampler.reg = 0;
    ck_assert_int_eq(dxlift_root_signature_serialize(&example.signature, NULL, &blob, NULL),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_ptr_null(blob);
    dxlift_free(blob);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signature encoding");
    TCase *tests = tcase_create("encoding");

    tcase_add_test(tests, every_field_is_read);
    tcase_add_test(tests, every_field_is_written);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_loop_test(tests, damage_is_located, 0, COUNT(damages));
    tcase_add_test(tests, tables_cannot_multiply_shared_ranges);
    tcase_add_test(tests, containers_are_checked);
    tcase_add_test(tests, bad_arguments_are_refused);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
