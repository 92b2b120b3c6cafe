/* What the adapter asks the host about resources, and what it makes of the answers. */
#include <string.h>

#include "host.h"

#define START(shader, places) start(shader, places, COUNT_OF(places))
#define TABLE(table) .bindings = (table), .binding_count = COUNT_OF(table)
#define HEAP(set, binding, word, offset, type)                                                     \
    {                                                                                              \
        (set), (binding), (word), {(offset), 1}, (type)                                            \
    }

static const char every_class_shader[] =
        "cs_5_1\n"
        "dcl_constantbuffer CB0[2:2][2], dynamicIndexed, space=0\n"
        "dcl_sampler S0[1:1], mode_default, space=0\n"
        "dcl_resource_texturecube (float,float,float,float) T0[5:8], space=3\n"
        "dcl_resource_raw T1[3:3], space=0\n"
        "dcl_resource_buffer (uint,uint,uint,uint) T2[4:4], space=0\n"
        "dcl_uav_structured U0[1:1], 24, space=0\n"
        "dcl_input vThreadID.x\n"
        "dcl_temps 2\n"
        "dcl_thread_group 1, 1, 1\n"
        "mov r1.x, vThreadID.x\n"
        "sample_l r0.x, CB0[2][r1.x + 0].xyzx, T0[r1.x + 5].xxxx, S0[1], l(0)\n"
        "ld_raw r0.y, r0.x, T1[3].xxxx\n"
        "ld r0.y, r0.yyyy, T2[4].xxxx\n"
        "imm_atomic_alloc r0.z, U0[1]\n"
        "store_structured U0[1].x, r0.z, l(0), r0.y\n"
        "ret\n";

static const char counter_shader[] = "cs_5_1\n"
                                     "dcl_uav_structured U0[1:*], 4, space=0\n"
                                     "dcl_input vThreadID.x\n"
                                     "dcl_temps 1\n"
                                     "dcl_thread_group 1, 1, 1\n"
                                     "mov r0.y, vThreadID.x\n"
                                     "imm_atomic_alloc r0.x, U0[r0.y + 1]\n"
                                     "store_structured U0[r0.y + 1].x, r0.x, l(0), r0.x\n"
                                     "ret\n";

static const char constants_shader[] = "ps_5_0\n"
                                       "dcl_constantbuffer cb1[2], dynamicIndexed\n"
                                       "dcl_resource_raw t9\n"
                                       "dcl_output o0.xyzw\n"
                                       "dcl_temps 1\n"
                                       "mov r0.x, cb1[0].x\n"
                                       "mov o0.xyzw, cb1[r0.x + 0].xyzw\n"
                                       "ret\n";

static const struct host_place heap_places[] = {
        {'b', 2, HEAP(1, 2, 3, 10, ABI_DESCRIPTOR_USUAL)},
        {'s', 1, HEAP(0, 0, 4, 11, ABI_DESCRIPTOR_USUAL)},
        {'t', 5, HEAP(2, 0, 3, 12, ABI_DESCRIPTOR_USUAL)},
        {'t', 3, HEAP(3, 0, 3, 16, ABI_DESCRIPTOR_STORAGE_BUFFER), .offset_buffer = {1, 1}},
        {'t', 4, HEAP(4, 0, 3, 17, ABI_DESCRIPTOR_USUAL), .offset_buffer = {1, 1}},
        {'u', 1, HEAP(3, 0, 5, 18, ABI_DESCRIPTOR_STORAGE_BUFFER),
                HEAP(5, 0, 5, 18, ABI_DESCRIPTOR_TEXEL_BUFFER), {1, 1}},
};

#define HEAP_ENTRY(class, shape, offset, first, ...)                                               \
    {                                                                                              \
        DXLIFT_CLASS_##class, __VA_ARGS__, .shapes = (shape), .kind = DXLIFT_BIND_HEAP,            \
                                           .push_offset = (offset), .element = (first)             \
    }

/* After two root descriptors, word n of the root arguments is at byte 16 + 4 n. */
static struct dxlift_binding heap_table[] = {
        HEAP_ENTRY(CBV, DXLIFT_SHAPE_UNIFORM_BUFFER, 28, 10, 0, 2, .set = 1, .binding = 2),
        HEAP_ENTRY(SAMPLER, 0, 32, 11, 0, 1, .set = 0),
        HEAP_ENTRY(SRV, DXLIFT_SHAPE_IMAGE, 28, 12, 3, 5, 4, .set = 2),
        HEAP_ENTRY(SRV, DXLIFT_SHAPE_STORAGE_BUFFER, 28, 16, 0, 3, .set = 3),
        HEAP_ENTRY(SRV, DXLIFT_SHAPE_TEXEL_BUFFER, 28, 17, 0, 4, .set = 4),
        HEAP_ENTRY(UAV, DXLIFT_SHAPE_STORAGE_BUFFER, 36, 18, 0, 1, .set = 3),
        HEAP_ENTRY(COUNTER, DXLIFT_SHAPE_TEXEL_BUFFER, 36, 18, 0, 1, .set = 5),
};

static void start_heaps(void)
{
    START(every_class_shader, heap_places);
    dxil_spv_converter_set_root_descriptor_count(host.converter, 2);
    dxil_spv_converter_set_root_constant_word_count(host.converter, 6);
}

START_TEST(the_host_is_told_what_each_range_is)
{
    /* Stage, kind, space, register, count and alignment, in the numbers of the interface. */
    static const uint32_t expected[][6] = {{6, 13, 0, 2, 1, 0}, {6, 14, 0, 1, 1, 0},
            {6, 5, 3, 5, 4, 0}, {6, 11, 0, 3, 1, 16}, {6, 10, 0, 4, 1, 0}, {6, 12, 0, 1, 1, 8}};

    start_heaps();
    expect_native((struct dxlift_options){TABLE(heap_table)}, 0);
    ck_assert_uint_eq(host.question_count, COUNT_OF(expected));
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        const struct abi_range *range = &host.questions[i].range;
        const uint32_t found[6] = {range->stage, range->kind, range->space, range->first_register,
                range->count, range->alignment};

        ck_assert_msg(!memcmp(found, expected[i], sizeof(found)), "range %u differs", i);
        ck_assert_uint_eq(host.questions[i].has_counter, i == 5);
    }
}
END_TEST

START_TEST(offset_buffers_serve_texels_and_loosely_aligned_views)
{
    start_heaps();
    SET(numbers, ABI_OPTION_SSBO_ALIGNMENT, {16});
    SET(numbers, ABI_OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT, {0, 1, 2});
    heap_table[5].flags = DXLIFT_BINDING_OFFSET_BUFFER;
    expect_native((struct dxlift_options){TABLE(heap_table), .offset_buffer = {1, 1}}, 0);

    SET(numbers, ABI_OPTION_SSBO_ALIGNMENT, {64});
    SET(flags, ABI_OPTION_BINDLESS_TYPED_BUFFER_OFFSETS, {1});
    heap_table[3].flags = heap_table[4].flags = DXLIFT_BINDING_OFFSET_BUFFER;
    expect_native((struct dxlift_options){TABLE(heap_table), .offset_buffer = {1, 1}}, 0);

    start_heaps();
    SET(flags, ABI_OPTION_BINDLESS_TYPED_BUFFER_OFFSETS, {1});
    SET(numbers, ABI_OPTION_BINDLESS_OFFSET_BUFFER_LAYOUT, {0, 0, 1});
    expect_failure(ABI_UNSUPPORTED,
            "t4 in space 0 needs an offset buffer, and BINDLESS_OFFSET_BUFFER_LAYOUT");
}
END_TEST

START_TEST(heap_constants_and_push_data_can_be_buffers)
{
    start_heaps();
    SET(flags, ABI_OPTION_BINDLESS_CBV_SSBO_EMULATION, {1});
    SET(push_buffer, ABI_OPTION_ROOT_CONSTANT_INLINE_UNIFORM_BLOCK, 7, 3, 1);
    heap_table[0].shapes = DXLIFT_SHAPE_STORAGE_BUFFER;
    expect_native(
            (struct dxlift_options){TABLE(heap_table), .use_push_buffer = 1, .push_buffer = {7, 3}},
            0);
}
END_TEST

/* The host has no place for t9, which the shader declares and does not use. */
START_TEST(root_constants_reach_to_the_end_of_the_root_arguments)
{
    static const struct host_place places[] = {
            {'b', 1, {.root_index = 3}, .is_root_constants = true}};
    static const struct dxlift_binding table[] = {{DXLIFT_CLASS_CBV, 0, 1,
            .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 20, .size = 24}};

    START(constants_shader, places);
    dxil_spv_converter_set_root_descriptor_count(host.converter, 1);
    dxil_spv_converter_set_root_constant_word_count(host.converter, 9);
    expect_native((struct dxlift_options){TABLE(table)}, 0);

    dxil_spv_converter_set_root_constant_word_count(host.converter, 3);
    expect_failure(ABI_UNSUPPORTED, "cb1 in space 0 lies past the end of the root constants");
}
END_TEST

START_TEST(root_constants_end_at_the_next_root_argument)
{
    struct host_place places[COUNT_OF(heap_places)];

    memcpy(places, heap_places, sizeof(places));
    places[0] = (struct host_place){'b', 2, {.root_index = 1}, .is_root_constants = true};
    heap_table[0] = (struct dxlift_binding){DXLIFT_CLASS_CBV, 0, 2,
            .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 20, .size = 8};
    start_heaps();
    host.places = places;
    expect_native((struct dxlift_options){TABLE(heap_table)}, 0);
}
END_TEST

START_TEST(root_descriptors_are_addresses)
{
    static const struct host_place places[] = {
            {'b', 1, {.root_index = 2, .type = ABI_DESCRIPTOR_ADDRESS}}};
    struct dxlift_binding table[] = {
            {DXLIFT_CLASS_CBV, 0, 1, .kind = DXLIFT_BIND_ADDRESS, .push_offset = 16}};

    START(constants_shader, places);
    SET(flags, ABI_OPTION_PHYSICAL_STORAGE_BUFFER, {1});
    expect_native((struct dxlift_options){TABLE(table)}, DXLIFT_FEATURE_DEVICE_ADDRESS);

    if (_i)
        SET(numbers, ABI_OPTION_SHADER_QUIRK, {ABI_QUIRK_ROBUST_PHYSICAL_CBV});
    else
        SET(flags, ABI_OPTION_ROBUST_PHYSICAL_CBV_LOAD, {1});
    table[0].size = 32;
    expect_native((struct dxlift_options){TABLE(table)}, DXLIFT_FEATURE_DEVICE_ADDRESS);
}
END_TEST

/* So VK_EXT_descriptor_heap's tables look: the set names the table, and the binding an offset. */
START_TEST(an_unbounded_range_leaves_higher_registers_their_own_places)
{
    static const char shader[] = "cs_5_1\n"
                                 "dcl_uav_raw U0[0:*], space=0\n"
                                 "dcl_uav_raw U1[7:7], space=0\n"
                                 "dcl_thread_group 1, 1, 1\n"
                                 "store_raw U0[3].x, l(0), l(1)\n"
                                 "store_raw U1[7].x, l(0), l(2)\n"
                                 "ret\n";
    static const struct host_place places[] = {
            {'u', 0, {2, 5, .type = ABI_DESCRIPTOR_STORAGE_BUFFER}},
            {'u', 7, {103, 1, .type = ABI_DESCRIPTOR_TEXEL_BUFFER}}};
    static const struct dxlift_binding table[] = {
            {DXLIFT_CLASS_UAV, 0, 7, .shapes = DXLIFT_SHAPE_TEXEL_BUFFER, .set = 103, .binding = 1},
            {DXLIFT_CLASS_UAV, 0, 0, DXLIFT_UNBOUNDED, .set = 2, .binding = 5}};

    START(shader, places);
    expect_native((struct dxlift_options){TABLE(table)}, 0);
}
END_TEST

START_TEST(ranges_of_different_types_may_start_at_one_offset_of_a_table)
{
    struct host_place places[COUNT_OF(heap_places)];

    for (uint32_t i = 0; i < COUNT_OF(places); i++)
        places[i] = (struct host_place){
                heap_places[i].letter, heap_places[i].reg, {.type = heap_places[i].view.type}};
    for (uint32_t i = 0; i < COUNT_OF(heap_table); i++) {
        struct dxlift_binding *entry = &heap_table[i];

        entry->kind = DXLIFT_BIND_ARRAY;
        entry->set = entry->binding = entry->element = entry->push_offset = 0;
    }
    START(every_class_shader, places);
    expect_native((struct dxlift_options){TABLE(heap_table)}, 0);
}
END_TEST

START_TEST(an_unbounded_range_is_offered_again_as_one_register)
{
    static const struct host_place places[] = {{'u', 1, {0, 4}, {0, 5}, .is_single = true}};
    static const struct dxlift_binding table[] = {
            {DXLIFT_CLASS_UAV, 0, 1, .shapes = DXLIFT_SHAPE_TEXEL_BUFFER, .binding = 4},
            {DXLIFT_CLASS_COUNTER, 0, 1, .shapes = DXLIFT_SHAPE_TEXEL_BUFFER, .binding = 5}};

    START(counter_shader, places);
    expect_native((struct dxlift_options){TABLE(table)}, 0);
    ck_assert_uint_eq(host.questions[0].range.count, UINT32_MAX);
}
END_TEST

/* The second row answers the question for the whole heap. */
static const struct host_place counter_places[] = {
        {'u', 1, HEAP(3, 0, 1, 6, ABI_DESCRIPTOR_STORAGE_BUFFER),
                HEAP(1, 2, 1, 6, ABI_DESCRIPTOR_USUAL)},
        {'t', UINT32_MAX, HEAP(1, 2, UINT32_MAX, 0, ABI_DESCRIPTOR_STORAGE_BUFFER)},
};

static struct dxlift_binding counter_table[] = {
        HEAP_ENTRY(UAV, DXLIFT_SHAPE_STORAGE_BUFFER, 4, 6, 0, 1, .set = 3),
        {DXLIFT_CLASS_COUNTER, 0, 1, .kind = DXLIFT_BIND_ADDRESS_TABLE, .set = 1, .binding = 2,
                .element = 6, .push_offset = 4, .size = 32, .table_offset = 24},
};

static void start_counters(void)
{
    START(counter_shader, counter_places);
    SET(flags, ABI_OPTION_PHYSICAL_STORAGE_BUFFER, {1});
    SET(numbers, ABI_OPTION_PHYSICAL_ADDRESS_DESCRIPTOR_INDEXING, {4, 3});
}

static void set_meta(enum abi_meta meta, enum abi_meta_kind kind, uint32_t binding)
{
    ck_assert(!dxil_spv_converter_set_meta_descriptor(host.converter, meta, kind, 100, binding));
    if (meta == ABI_META_HEAP_BYTES) {
        counter_table[1].set = 100;
        counter_table[1].binding = binding;
    }
}

START_TEST(counters_in_the_heap_are_addresses_in_a_table)
{
    start_counters();
    expect_native((struct dxlift_options){TABLE(counter_table)}, DXLIFT_FEATURE_DEVICE_ADDRESS);
    set_meta(ABI_META_HEAP_BYTES, ABI_META_STORAGE_BUFFER, 1);
    expect_native((struct dxlift_options){TABLE(counter_table)}, DXLIFT_FEATURE_DEVICE_ADDRESS);
    set_meta(ABI_META_HEAP_BYTES, ABI_META_UNIFORM_ADDRESS, 1);
    counter_table[1].flags = DXLIFT_BINDING_INDIRECT_TABLE;
    expect_native((struct dxlift_options){TABLE(counter_table)}, DXLIFT_FEATURE_DEVICE_ADDRESS);

    START(counter_shader, counter_places);
    counter_table[1] = (struct dxlift_binding)HEAP_ENTRY(
            COUNTER, DXLIFT_SHAPE_TEXEL_BUFFER, 4, 6, 0, 1, .set = 1, .binding = 2);
    expect_native((struct dxlift_options){TABLE(counter_table)}, 0);
}
END_TEST

START_TEST(heap_indices_are_checked_against_the_size_that_the_host_gives)
{
    struct dxlift_parameter limit = {DXLIFT_PARAMETER_BUFFER_LENGTH, 32, .buffer = {1, 2}};
    const struct dxlift_options options = {
            TABLE(counter_table), .parameters = &limit, .parameter_count = 1};

    start_counters();
    SET(flags, ABI_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS, {1});
    expect_change(options, DXLIFT_FEATURE_DEVICE_ADDRESS);
    ck_assert_uint_eq(host.questions[1].range.kind, 16);
    ck_assert_uint_eq(host.questions[1].range.space, UINT32_MAX);

    set_meta(ABI_META_HEAP_BYTES, ABI_META_STORAGE_BUFFER, 1);
    limit.buffer = (struct dxlift_descriptor_slot){100, 1};
    expect_native(options, DXLIFT_FEATURE_DEVICE_ADDRESS);

    set_meta(ABI_META_HEAP_SIZE, ABI_META_UNIFORM_WORD, 2);
    limit = (struct dxlift_parameter){DXLIFT_PARAMETER_UNIFORM_BUFFER, .buffer = {100, 2}};
    expect_native(options, DXLIFT_FEATURE_DEVICE_ADDRESS);

    start(counter_shader, counter_places, 1);
    SET(flags, ABI_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS, {1});
    expect_failure(ABI_UNSUPPORTED, "DESCRIPTOR_HEAP_ROBUSTNESS is refused");
}
END_TEST

START_TEST(sampler_indices_are_checked_against_the_largest_heap)
{
    static const char shader[] =
            "ps_5_1\n"
            "dcl_sampler S0[0:*], mode_default, space=0\n"
            "dcl_resource_texture2d (float,float,float,float) T0[0:0], space=0\n"
            "dcl_input_ps constant v0.xy\n"
            "dcl_output o0.xyzw\n"
            "dcl_temps 1\n"
            "mov r0.x, v0.x\n"
            "sample o0.xyzw, v0.xyxx, T0[0].xyzw, S0[r0.x + 0]\n"
            "ret\n";
    static const struct host_place places[] = {
            {'s', 0, HEAP(1, 0, 0, 0, ABI_DESCRIPTOR_USUAL)}, {'t', 0}};
    static const struct dxlift_binding table[] = {
            HEAP_ENTRY(SAMPLER, 0, 0, 0, 0, 0, .set = 1), {DXLIFT_CLASS_SRV}};
    static const struct dxlift_parameter limits[] = {
            [DXLIFT_INDEX_SAMPLER_HEAP_LIMIT] = {DXLIFT_PARAMETER_LITERAL, 2047}};

    START(shader, places);
    SET(flags, ABI_OPTION_DESCRIPTOR_HEAP_ROBUSTNESS, {1});
    expect_change((struct dxlift_options){TABLE(table), .parameters = limits,
                          .parameter_count = COUNT_OF(limits)},
            0);
}
END_TEST

START_TEST(resources_that_cannot_be_served_are_named)
{
    static const struct host_place attachment[] = {{'u', 1, {.type = 5}}};

    start(every_class_shader, heap_places, 2);
    expect_failure(ABI_INVALID_ARGUMENT, "t5 in space 3");
    START(counter_shader, attachment);
    expect_failure(ABI_UNSUPPORTED, "u1 in space 0 is an input attachment");

    /* The root signature need not have NVAPI's slot. */
    start(every_class_shader, heap_places, 5);
    SET(nvapi, ABI_OPTION_NVAPI, 1, 1, 0);
    expect_failure(ABI_UNSUPPORTED, "NVAPI");
    start_heaps();
    SET(nvapi, ABI_OPTION_NVAPI, 1, 0, 1);
    expect_native((struct dxlift_options){TABLE(heap_table)}, 0);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("proton bindings");
    TCase *tests = host_case(suite);

    tcase_add_test(tests, the_host_is_told_what_each_range_is);
    tcase_add_test(tests, offset_buffers_serve_texels_and_loosely_aligned_views);
    tcase_add_test(tests, heap_constants_and_push_data_can_be_buffers);
    tcase_add_test(tests, root_constants_reach_to_the_end_of_the_root_arguments);
    tcase_add_test(tests, root_constants_end_at_the_next_root_argument);
    tcase_add_loop_test(tests, root_descriptors_are_addresses, 0, 2);
    tcase_add_test(tests, an_unbounded_range_leaves_higher_registers_their_own_places);
    tcase_add_test(tests, ranges_of_different_types_may_start_at_one_offset_of_a_table);
    tcase_add_test(tests, an_unbounded_range_is_offered_again_as_one_register);
    tcase_add_test(tests, counters_in_the_heap_are_addresses_in_a_table);
    tcase_add_test(tests, heap_indices_are_checked_against_the_size_that_the_host_gives);
    tcase_add_test(tests, sampler_indices_are_checked_against_the_largest_heap);
    tcase_add_test(tests, resources_that_cannot_be_served_are_named);
    return run_suite(suite);
}
