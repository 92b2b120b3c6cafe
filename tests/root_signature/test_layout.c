/* The binding tables that docs/root-signatures.md promises. */
#include <stdio.h>
#include <string.h>

#include "example.h"
#include "suite.h"

/* One line per binding: source, registers, stages, shape and place. */
static void describe(const struct dxlift_root_layout *layout, char *text, size_t size)
{
    static const char *const kinds[] = {"flat", "array", "heap", "constants", "address"};
    static const char *const shapes[] = {
            [0] = "any", [1] = "image", [2] = "texel", [4] = "storage", [8] = "uniform"};
    size_t length = 0;

    text[0] = 0;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        const struct dxlift_binding *b = &layout->bindings[i];

        length += (size_t)snprintf(text + length, size - length,
                "%u: %c%u[%d] space%u stages%02x %s %s %u.%u+%u push%u:%u\n", layout->sources[i],
                "tubsc"[b->resource_class], b -> first_register, (int)b -> count, b -> space,
                b -> stage_mask, shapes[b->shapes], kinds[b->kind], b -> set, b -> binding,
                b -> element, b -> push_offset, b -> size);
        ck_assert_uint_lt(length, size);
    }
}

static void expect(struct dxlift_root_layout *layout, const char *expected)
{
    char text[1500];

    describe(layout, text, sizeof(text));
    ck_assert_str_eq(text, expected);
    dxlift_free(layout);
}

START_TEST(ranges_get_a_binding_per_descriptor_type)
{
    static const uint32_t push_offsets[] = {
            0, DXLIFT_NONE, DXLIFT_NONE, DXLIFT_NONE, DXLIFT_NONE, DXLIFT_NONE};
    struct example example;
    struct dxlift_root_layout *layout;

    example_init(&example);
    layout = must_lay_out(&example.signature, 0);
    ck_assert_uint_eq(layout->push_size, 12);
    ck_assert_mem_eq(layout->push_offsets, push_offsets, sizeof(push_offsets));
    expect(layout,
            "0: b0[1] space0 stages3f any constants 0.0+0 push0:12\n"
            "1: t0[4] space0 stages3f storage array 0.0+0 push0:0\n"
            "1: t0[4] space0 stages3f texel array 0.1+0 push0:0\n"
            "1: t0[4] space0 stages3f image array 0.2+0 push0:0\n"
            "1: u2[2] space0 stages3f storage array 0.3+0 push0:0\n"
            "1: u2[2] space0 stages3f texel array 0.4+0 push0:0\n"
            "1: u2[2] space0 stages3f image array 0.5+0 push0:0\n"
            "1: c2[2] space0 stages3f storage array 0.6+0 push0:0\n"
            "1: c2[2] space0 stages3f texel array 0.7+0 push0:0\n"
            "1: b0[-1] space1 stages3f uniform array 0.8+0 push0:0\n"
            "2: s0[2] space0 stages01 any array 0.9+0 push0:0\n"
            "3: b1[1] space0 stages02 uniform flat 0.10+0 push0:0\n"
            "4: t4[1] space0 stages3f storage flat 0.11+0 push0:0\n"
            "4: t4[1] space0 stages3f texel flat 0.12+0 push0:0\n"
            "5: u0[1] space0 stages3f storage flat 0.13+0 push0:0\n"
            "5: u0[1] space0 stages3f texel flat 0.14+0 push0:0\n"
            "6: s2[1] space0 stages3f any flat 0.15+0 push0:0\n");
}
END_TEST

START_TEST(heaps_and_addresses_go_through_push_data)
{
    static const uint32_t push_offsets[] = {24, 36, 40, 0, 8, 16};
    struct example example;
    struct dxlift_root_layout *layout;

    example_init(&example);
    layout = must_lay_out(
            &example.signature, DXLIFT_ROOT_LAYOUT_HEAPS | DXLIFT_ROOT_LAYOUT_ADDRESSES);
    ck_assert_uint_eq(layout->push_size, 44);
    ck_assert_mem_eq(layout->push_offsets, push_offsets, sizeof(push_offsets));
    expect(layout,
            "0: b0[1] space0 stages3f any constants 0.0+0 push24:12\n"
            "1: t0[4] space0 stages3f storage heap 1.1+0 push36:0\n"
            "1: t0[4] space0 stages3f texel heap 1.2+0 push36:0\n"
            "1: t0[4] space0 stages3f image heap 1.3+0 push36:0\n"
            "1: u2[2] space0 stages3f storage heap 1.1+4 push36:0\n"
            "1: u2[2] space0 stages3f texel heap 1.4+4 push36:0\n"
            "1: u2[2] space0 stages3f image heap 1.5+4 push36:0\n"
            "1: c2[2] space0 stages3f storage heap 1.6+4 push36:0\n"
            "1: c2[2] space0 stages3f texel heap 1.7+4 push36:0\n"
            "1: b0[-1] space1 stages3f uniform heap 1.0+10 push36:0\n"
            "2: s0[2] space0 stages01 any heap 2.0+0 push40:0\n"
            "3: b1[1] space0 stages02 any address 0.0+0 push0:0\n"
            "4: t4[1] space0 stages3f any address 0.0+0 push8:0\n"
            "5: u0[1] space0 stages3f any address 0.0+0 push16:0\n"
            "6: s2[1] space0 stages3f any flat 0.0+0 push0:0\n");
}
END_TEST

START_TEST(the_texel_buffer_switch_leaves_out_storage_buffers)
{
    struct dxlift_options options = {.switches = DXLIFT_SWITCH_TEXEL_BUFFERS};
    struct example example;
    struct dxlift_root_layout *layout;

    example_init(&example);
    ck_assert_int_eq(dxlift_root_signature_layout(&example.signature, 0, &options, &layout, NULL),
            DXLIFT_OK);
    ck_assert_uint_eq(layout->binding_count, 12);
    for (uint32_t i = 0; i < layout->binding_count; i++)
        ck_assert_uint_ne(layout->bindings[i].shapes, DXLIFT_SHAPE_STORAGE_BUFFER);
    dxlift_free(layout);
}
END_TEST

START_TEST(visibility_selects_one_stage)
{
    static const uint32_t stages[] = {[VISIBLE_VERTEX] = DXLIFT_STAGE_VERTEX,
            [VISIBLE_HULL] = DXLIFT_STAGE_HULL,
            [VISIBLE_DOMAIN] = DXLIFT_STAGE_DOMAIN,
            [VISIBLE_GEOMETRY] = DXLIFT_STAGE_GEOMETRY,
            [VISIBLE_PIXEL] = DXLIFT_STAGE_PIXEL};
    struct example example;
    struct dxlift_root_layout *layout;

    example_init(&example);
    example.parameters[CONSTANTS].visibility = _i;
    layout = must_lay_out(&example.signature, 0);
    ck_assert_uint_eq(layout->bindings[0].stage_mask, 1u << stages[_i]);
    dxlift_free(layout);

    example_init(&example);
    example.signature.flags = 1u << _i;
    layout = must_lay_out(&example.signature, 0);
    ck_assert_uint_eq(layout->bindings[0].stage_mask, 0x3f & ~(1u << stages[_i]));
    dxlift_free(layout);
}
END_TEST

START_TEST(what_no_stage_sees_has_no_binding)
{
    struct example example;

    example_init(&example);
    example.signature.flags = 0x20;
    example.signature.parameter_count = SAMPLER_TABLE + 1;
    example.parameters[CONSTANTS].value_count = 0;
    example.parameters[TABLE].visibility = VISIBLE_MESH;
    expect(must_lay_out(&example.signature, 0),
            "0: b0[1] space0 stages3e any constants 0.0+0 push0:4\n"
            "3: s2[1] space0 stages3f any flat 0.0+0 push0:0\n");
}
END_TEST

START_TEST(impossible_layouts_are_refused)
{
    struct example example;
    struct dxlift_root_layout *layout;

    example_init(&example);
    ck_assert_int_eq(dxlift_root_signature_layout(&example.signature, 4, NULL, &layout, NULL),
            DXLIFT_ERROR_INVALID_ARGUMENT);
    example.signature.flags = 0x80;
    ck_assert_int_eq(dxlift_root_signature_layout(&example.signature, 0, NULL, &layout, NULL),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    example.signature.flags = 0;
    example.sampler.visibility = 8;
    ck_assert_int_eq(dxlift_root_signature_layout(&example.signature, 0, NULL, &layout, NULL),
            DXLIFT_ERROR_INVALID_ROOT_SIGNATURE);
    ck_assert_ptr_null(layout);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signature layouts");
    TCase *tests = tcase_create("layout");

    tcase_add_test(tests, ranges_get_a_binding_per_descriptor_type);
    tcase_add_test(tests, heaps_and_addresses_go_through_push_data);
    tcase_add_test(tests, the_texel_buffer_switch_leaves_out_storage_buffers);
    tcase_add_loop_test(tests, visibility_selects_one_stage, VISIBLE_VERTEX, VISIBLE_PIXEL + 1);
    tcase_add_test(tests, what_no_stage_sees_has_no_binding);
    tcase_add_test(tests, impossible_layouts_are_refused);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
