/* Which entry serves a resource, and what the module then reports. */
#include <stdio.h>

#include "expect.h"

#define TEXTURES "ps_5_1\ndcl_resource_texture2d (float) T0[6:9], space=2\nld o0, v0, T0[7]"
#define RAW "ps_5_0\ndcl_resource_raw t6\nld_raw o0, l(0), t6"
#define STRUCTURED "ps_5_0\ndcl_resource_structured t6, 4\nld_structured o0.x, l(0), l(0), t6.x"
#define CONSTANTS "ps_5_0\ndcl_constantbuffer cb6[3]\nmov o0, cb6[1]"
#define COUNTER "cs_5_0\ndcl_uav_structured u6, 4\nimm_atomic_alloc r0.x, u6"
#define UNBOUNDED(index) "ps_5_1\ndcl_resource_raw T0[6:*]\nld_raw o0, l(0), T0[" index "]"
#define ALL .space = DXLIFT_ANY_SPACE, .count = DXLIFT_UNBOUNDED
#define CBV .resource_class = DXLIFT_CLASS_CBV

static struct dxlift_module bind_one(
        const char *text, struct dxlift_options options, const struct dxlift_binding *entry)
{
    options.bindings = entry;
    options.binding_count = 1;
    return translate_text(text, &options);
}

static const struct {
    const char *text;
    struct dxlift_binding entry;
    uint32_t type, binding, element, descriptors;
} places[] = {
        {TEXTURES, {.space = 2, .first_register = 4, .count = 6, .binding = 10},
                DXLIFT_DESCRIPTOR_SAMPLED_IMAGE, 12, 0, 4},
        {TEXTURES, {.space = 2, .count = 16, .kind = DXLIFT_BIND_ARRAY, .element = 100},
                DXLIFT_DESCRIPTOR_SAMPLED_IMAGE, 0, 106, 116},
        {TEXTURES, {ALL, .kind = DXLIFT_BIND_ARRAY, .flags = DXLIFT_BINDING_RUNTIME_ARRAY},
                DXLIFT_DESCRIPTOR_SAMPLED_IMAGE, 0, 6, DXLIFT_UNBOUNDED},
        {TEXTURES, {ALL, .kind = DXLIFT_BIND_HEAP, .binding = 3}, DXLIFT_DESCRIPTOR_SAMPLED_IMAGE,
                3, 6, DXLIFT_UNBOUNDED},
        {RAW, {.first_register = 6, .binding = 1}, DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 1, 0, 1},
        {RAW, {ALL, .shapes = DXLIFT_SHAPE_TEXEL_BUFFER}, DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER, 6,
                0, 1},
        {CONSTANTS, {CBV, ALL}, DXLIFT_DESCRIPTOR_UNIFORM_BUFFER, 6, 0, 1},
        {CONSTANTS, {CBV, ALL, .shapes = DXLIFT_SHAPE_STORAGE_BUFFER},
                DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 6, 0, 1},
        {CONSTANTS, {CBV, ALL, .preferred_shapes = DXLIFT_SHAPE_STORAGE_BUFFER},
                DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 6, 0, 1},
        {CONSTANTS, {CBV, ALL, .preferred_shapes = DXLIFT_SHAPE_IMAGE},
                DXLIFT_DESCRIPTOR_UNIFORM_BUFFER, 6, 0, 1},
        {RAW, {ALL, .preferred_shapes = DXLIFT_SHAPE_TEXEL_BUFFER},
                DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER, 6, 0, 1},
        {UNBOUNDED("6"), {.first_register = 6}, DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 0, 0, 1},
        {UNBOUNDED("8"), {.count = 9}, DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 6, 0, 3},
        {UNBOUNDED("9"), {.count = 9}, DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 6, 0, DXLIFT_UNBOUNDED},
        {UNBOUNDED("v0.x + 6"), {.first_register = 6}, DXLIFT_DESCRIPTOR_STORAGE_BUFFER, 0, 0,
                DXLIFT_UNBOUNDED},
};

START_TEST(entry_places_its_resource)
{
    struct dxlift_module module =
            bind_one(places[_i].text, (struct dxlift_options){0}, &places[_i].entry);

    ck_assert_uint_eq(module.binding_count, 1);
    ck_assert(module.bindings->entry == 0 && module.bindings->first_register == 6);
    ck_assert_uint_eq(module.bindings->descriptor_type, places[_i].type);
    ck_assert_uint_eq(module.bindings->binding, places[_i].binding);
    ck_assert_uint_eq(module.bindings->element, places[_i].element);
    ck_assert_uint_eq(module.bindings->descriptor_count, places[_i].descriptors);
    ck_assert_uint_eq(
            COUNT(&module, SpvOpDecorate, ANY, SpvDecorationBinding, places[_i].binding), 1);
    dxlift_module_free(&module);
}
END_TEST

static const struct {
    const char *text;
    struct dxlift_binding entry;
    const char *message;
} misses[] = {
        {RAW, {.first_register = 7, .count = DXLIFT_UNBOUNDED}, "no binding serves t6 in space 0"},
        {RAW, {.count = 6}, "no binding serves t6"},
        {RAW, {.first_register = 6, .space = 1}, "no binding serves t6"},
        {RAW, {ALL, .stage_mask = 1 << DXLIFT_STAGE_VERTEX}, "no binding serves t6"},
        {RAW, {ALL, .shapes = DXLIFT_SHAPE_IMAGE}, "no binding serves t6"},
        {CONSTANTS, {ALL}, "no binding serves cb6"},
        {TEXTURES, {.space = 2, .count = 9}, "t6 in space 2 and the rest of its range"},
        {TEXTURES, {ALL, .kind = DXLIFT_BIND_ADDRESS}, "no binding serves t6"},
        {COUNTER, {.resource_class = DXLIFT_CLASS_UAV, ALL}, "no binding serves the counter of u6"},
        {"ps_5_0\ndcl_sampler s1\ndcl_resource_texture2d (float) t0\nsample o0, v0, t0, s1", {ALL},
                "no binding serves s1"},
};

START_TEST(unserved_resource_is_named)
{
    refuse_text(misses[_i].text,
            &(struct dxlift_options){.bindings = &misses[_i].entry, .binding_count = 1},
            DXLIFT_ERROR_MISSING_BINDING, misses[_i].message);
}
END_TEST

START_TEST(first_entry_that_serves_is_used)
{
    static const struct dxlift_binding entries[] = {
            {ALL, .shapes = DXLIFT_SHAPE_IMAGE}, {ALL, .set = 4}, {ALL, .set = 5}};
    struct dxlift_module module =
            translate_text(RAW, &(struct dxlift_options){.bindings = entries, .binding_count = 3});

    ck_assert(module.bindings->entry == 1 && module.bindings->set == 4);
    ck_assert_uint_eq(COUNT(&module, SpvOpDecorate, ANY, SpvDecorationDescriptorSet, 4), 1);
    dxlift_module_free(&module);
}
END_TEST

enum {
    MANY = 300
};

static uint32_t next_below(uint32_t *state, uint32_t limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 16) % limit;
}

static bool serves(const struct dxlift_binding *entry, const struct dxlift_used_binding *used)
{
    uint32_t shape = used->resource % 2 ? DXLIFT_SHAPE_IMAGE : DXLIFT_SHAPE_STORAGE_BUFFER;

    return entry->stage_mask != 1 << DXLIFT_STAGE_VERTEX && entry->shapes & shape
            && (entry->space == used->space || entry->space == DXLIFT_ANY_SPACE)
            && entry->first_register <= used->first_register
            && used->first_register + used->count <= (uint64_t)entry->first_register + entry->count;
}

/* Many resources against many entries are searched, where few are scanned. */
START_TEST(first_entry_of_a_large_table_is_used)
{
    static struct dxlift_binding entries[MANY];
    static char text[160 * MANY];
    uint32_t state = (uint32_t)_i;
    int length = sprintf(text, "ps_5_1\n");
    struct dxlift_module module;

    for (uint32_t i = 0; i < MANY; i++) {
        uint32_t first = next_below(&state, 200), last = first + next_below(&state, 6);

        length += sprintf(text + length, "dcl_resource_%s T%u[%u:%u], space=%u\n",
                i % 2 ? "texture2d (uint)" : "raw", i, first, last, next_below(&state, 3));
        length += sprintf(
                text + length, "%s r0.x, r0.x, T%u[%u].x\n", i % 2 ? "ld" : "ld_raw", i, first);
        entries[i] = (struct dxlift_binding){.kind = DXLIFT_BIND_HEAP, .binding = i};
        entries[i].space = next_below(&state, 4) - 1;
        entries[i].first_register = next_below(&state, 200);
        entries[i].count = next_below(&state, 90) ? 1 + next_below(&state, 12) : DXLIFT_UNBOUNDED;
        entries[i].stage_mask = next_below(&state, 3);
        entries[i].shapes =
                next_below(&state, 2) ? DXLIFT_SHAPE_IMAGE : DXLIFT_SHAPE_STORAGE_BUFFER;
    }
    (void)sprintf(text + length, "mov o0.x, r0.x\n");
    entries[MANY - 1] = (struct dxlift_binding){ALL, .kind = DXLIFT_BIND_HEAP, .shapes = 15};
    module = translate_text(
            text, &(struct dxlift_options){.bindings = entries, .binding_count = MANY});
    ck_assert_uint_eq(module.binding_count, MANY);
    for (uint32_t i = 0; i < MANY; i++) {
        uint32_t expected = 0;

        while (!serves(&entries[expected], &module.bindings[i]))
            expected++;
        ck_assert_uint_eq(module.bindings[i].entry, expected);
    }
    dxlift_module_free(&module);
}
END_TEST

START_TEST(unused_resource_needs_no_entry)
{
    static const struct dxlift_binding entry = {ALL, .kind = DXLIFT_BIND_AUTOMATIC};
    struct dxlift_module module = bind_one(
            "vs_5_0\ndcl_sampler s0\ndcl_resource_raw t1\ndcl_resource_raw t6\nld_raw o0, l(0), t6",
            (struct dxlift_options){0}, &entry);

    ck_assert_uint_eq(module.binding_count, 1);
    ck_assert(module.bindings->resource == 2 && module.bindings->binding == 1);
    dxlift_module_free(&module);
}
END_TEST

#define STORE "\ndcl_uav_raw u1\nstore_raw u1.x, l(0), l(1)"
#define INDEXED                                                                                    \
    "ps_5_1\ndcl_resource_texture2d (float) T0[0:3]\nld o0, v0, T0[v0.x + 0] {nonuniform}"
#define COARSE (DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_DYNAMIC_INDEXING)
#define PARTS (DXLIFT_FEATURE_DYNAMIC_SAMPLED_IMAGE | DXLIFT_FEATURE_NON_UNIFORM_SAMPLED_IMAGE)
#define STORES (DXLIFT_FEATURE_PIXEL_STORES | DXLIFT_FEATURE_VERTEX_STORES)

static const struct {
    const char *text;
    uint64_t missing, granted, reported;
} features[] = {
        {INDEXED, 0, 0, COARSE},
        {INDEXED, 0, PARTS, COARSE},
        {INDEXED, COARSE, PARTS | DXLIFT_FEATURE_RUNTIME_ARRAY, PARTS},
        {INDEXED, DXLIFT_FEATURE_DESCRIPTOR_INDEXING, PARTS,
                DXLIFT_FEATURE_DYNAMIC_INDEXING | DXLIFT_FEATURE_NON_UNIFORM_SAMPLED_IMAGE},
        {"ps_5_0" STORE, UINT64_MAX, 0, 0},
        {"ps_5_0" STORE, 0, STORES, DXLIFT_FEATURE_PIXEL_STORES},
        {"vs_5_0" STORE, 0, STORES, DXLIFT_FEATURE_VERTEX_STORES},
        {"cs_5_0" STORE, 0, STORES, 0},
        {RAW, 0, STORES, 0},
};

START_TEST(used_features_are_reported)
{
    struct dxlift_module module = translate_text(features[_i].text,
            &(struct dxlift_options){.missing_features = features[_i].missing,
                    .granted_features = features[_i].granted});

    ck_assert_uint_eq(
            module.features & (COARSE | DXLIFT_GRANTABLE_FEATURES), features[_i].reported);
    dxlift_module_free(&module);
}
END_TEST

/* Each descriptor type, with the two parts of the indexing features that are its own. */
#define OWN_PARTS(type) DXLIFT_FEATURE_DYNAMIC_##type, DXLIFT_FEATURE_NON_UNIFORM_##type
#define AT_INDEX "[v0.x + 0] {nonuniform}"

static const struct {
    const char *text;
    uint64_t dynamic, non_uniform;
} indexed_types[] = {
        {INDEXED, OWN_PARTS(SAMPLED_IMAGE)},
        {"ps_5_1\ndcl_uav_typed_texture2d (float) U0[1:4]\nld_uav_typed o0, v0, U0" AT_INDEX,
                OWN_PARTS(STORAGE_IMAGE)},
        {"ps_5_1\ndcl_resource_buffer (float) T0[0:3]\nld o0, v0, T0" AT_INDEX,
                OWN_PARTS(UNIFORM_TEXELS)},
        {"ps_5_1\ndcl_uav_typed_buffer (float) U0[1:4]\nld_uav_typed o0, v0, U0" AT_INDEX,
                OWN_PARTS(STORAGE_TEXELS)},
        {"ps_5_1\ndcl_constantbuffer CB0[0:3][1]\nmov o0, CB0[v0.x + 0][0] {nonuniform}",
                OWN_PARTS(UNIFORM_BUFFER)},
        {"ps_5_1\ndcl_resource_raw T0[0:3]\nld_raw o0, l(0), T0" AT_INDEX,
                OWN_PARTS(STORAGE_BUFFER)},
};

START_TEST(each_type_needs_just_its_own_indexing_features)
{
    const uint64_t parts[] = {indexed_types[_i].dynamic, indexed_types[_i].non_uniform};
    struct dxlift_options options = {
            .missing_features = COARSE, .granted_features = parts[0] | parts[1]};
    struct dxlift_module module = translate_text(indexed_types[_i].text, &options);

    ck_assert_uint_eq(
            module.features & (COARSE | DXLIFT_GRANTABLE_FEATURES), options.granted_features);
    dxlift_module_free(&module);
    for (size_t i = 0; i < 2; i++) {
        options.granted_features = DXLIFT_GRANTABLE_FEATURES & ~parts[i];
        refuse_text(indexed_types[_i].text, &options, DXLIFT_ERROR_MISSING_FEATURE,
                dxlift_feature_name(parts[i]));
    }
}
END_TEST

START_TEST(two_entries_may_name_one_descriptor)
{
    static const struct dxlift_binding table[] = {
            {.first_register = 1, .binding = 7}, {.first_register = 2, .binding = 7}};
    struct dxlift_module module =
            translate_text("ps_5_0\ndcl_resource_raw t1\ndcl_resource_raw t2\n"
                           "ld_raw o0, l(0), t1\nld_raw o1, l(0), t2",
                    &(struct dxlift_options){.bindings = table, .binding_count = 2});

    ck_assert_uint_eq(module.binding_count, 2);
    ck_assert(module.bindings[0].binding == 7 && module.bindings[1].binding == 7);
    dxlift_module_free(&module);
}
END_TEST

#define TYPED "ps_5_0\ndcl_uav_typed_buffer (uint) u1\n"
#define STATUS "ps_5_0\ndcl_resource_raw t0\nld_raw_s o0.x, o0.y, l(0), t0.x"
#define COMPARED(texture)                                                                          \
    "ps_5_0\ndcl_resource_" texture                                                                \
    " t0\ndcl_sampler s0, mode_comparison\nsample_c_lz o0.x, v0, t0.x, s0, v0.w"
#define SIZED "ps_5_0\ndcl_resource_raw t0\nbufinfo o0.x, t0"

static const struct {
    const char *text;
    struct dxlift_options options;
    uint64_t warnings;
} warnings[] = {
        {RAW, {0}, 0},
        {"ps_5_0\nld_raw_indexable(raw_buffer)(mixed,mixed,mixed,mixed) o0, l(0), t6", {0},
                DXLIFT_WARNING_UNDECLARED_RESOURCE},
        {"ps_5_0\ndcl_resource_texture2d (float) t0\nsample o0, v0, t0, s3", {0},
                DXLIFT_WARNING_UNDECLARED_RESOURCE},
        {"ps_5_1\ndcl_resource_raw T0[6:9]\nld_raw o0, l(0), T0[9]", {0}, 0},
        {"ps_5_1\ndcl_resource_raw T0[6:9]\nld_raw o0, l(0), T0[10]", {0},
                DXLIFT_WARNING_REGISTER_OUTSIDE_RANGE},
        {UNBOUNDED("2"), {0}, DXLIFT_WARNING_REGISTER_OUTSIDE_RANGE},
        {STATUS, {0}, 0},
        {STATUS, {.missing_features = DXLIFT_FEATURE_SPARSE_RESIDENCY},
                DXLIFT_WARNING_ALWAYS_RESIDENT},
        {STATUS,
                {.bindings = &(const struct dxlift_binding){.shapes = DXLIFT_SHAPE_STORAGE_BUFFER},
                        .binding_count = 1},
                DXLIFT_WARNING_ALWAYS_RESIDENT},
        {TYPED "ld_uav_typed o0, l(0), u1", {0}, 0},
        {TYPED "ld_uav_typed o0, l(0), u1",
                {.missing_features = DXLIFT_FEATURE_READ_WITHOUT_FORMAT},
                DXLIFT_WARNING_ASSUMED_FORMAT},
        {TYPED "atomic_or u1, l(0), l(1)", {.missing_features = DXLIFT_FEATURE_READ_WITHOUT_FORMAT},
                0},
        {COMPARED("texture2d (float)"), {0}, 0},
        {COMPARED("texture3d (float)"), {0}, DXLIFT_WARNING_UNDEFINED_SAMPLE},
        {COMPARED("texture2d (uint)"), {0}, DXLIFT_WARNING_UNDEFINED_SAMPLE},
        {SIZED, {0}, 0},
        {SIZED,
                {.bindings = &(const struct dxlift_binding){.kind = DXLIFT_BIND_ADDRESS},
                        .binding_count = 1},
                DXLIFT_WARNING_UNKNOWN_BUFFER_SIZE},
};

START_TEST(repair_or_fallback_warns)
{
    const uint64_t own = DXLIFT_WARNING_UNDECLARED_RESOURCE | DXLIFT_WARNING_REGISTER_OUTSIDE_RANGE
            | DXLIFT_WARNING_ALWAYS_RESIDENT | DXLIFT_WARNING_ASSUMED_FORMAT
            | DXLIFT_WARNING_UNDEFINED_SAMPLE | DXLIFT_WARNING_UNKNOWN_BUFFER_SIZE;
    struct dxlift_module module = translate_text(warnings[_i].text, &warnings[_i].options);

    ck_assert_uint_eq(module.warnings & own, warnings[_i].warnings);
    dxlift_module_free(&module);
}
END_TEST

START_TEST(automatic_numbers_count_unused_resources)
{
    struct dxlift_module module = translate_text("vs_5_0\ndcl_sampler s0\ndcl_resource_raw t6\n"
                                                 "ld_raw o0, l(0), t6",
            &(struct dxlift_options){.automatic = {.set = 2, .binding = 30}});

    ck_assert_uint_eq(module.binding_count, 1);
    ck_assert(module.bindings->set == 2 && module.bindings->binding == 31);
    ck_assert(module.bindings->resource == 1 && module.bindings->entry == DXLIFT_NONE);
    dxlift_module_free(&module);
}
END_TEST

START_TEST(loosely_aligned_buffer_is_no_plain_storage_buffer)
{
    static const struct dxlift_options options = {
            .storage_buffer_alignment = 16, .offset_buffer = {.set = 7}};
    struct dxlift_binding entry = {ALL, .kind = DXLIFT_BIND_ARRAY};
    struct dxlift_module raw = bind_one(RAW, options, &entry);
    struct dxlift_module texels = bind_one(STRUCTURED, options, &entry), offset;

    entry.flags = DXLIFT_BINDING_OFFSET_BUFFER;
    offset = bind_one(STRUCTURED, options, &entry);
    ck_assert_uint_eq(raw.bindings->descriptor_type, DXLIFT_DESCRIPTOR_STORAGE_BUFFER);
    ck_assert_uint_eq(texels.bindings->descriptor_type, DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER);
    ck_assert_uint_eq(offset.binding_count, 2);
    ck_assert_uint_eq(offset.bindings[0].descriptor_type, DXLIFT_DESCRIPTOR_STORAGE_BUFFER);
    ck_assert(offset.bindings[1].resource_class == DXLIFT_NONE && offset.bindings[1].set == 7);
    dxlift_module_free(&raw);
    dxlift_module_free(&texels);
    dxlift_module_free(&offset);
}
END_TEST

static const struct {
    struct dxlift_binding entry;
    uint32_t push_offset, push_size;
} pushes[] = {
        {{CBV, ALL, .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 12}, 12, 48},
        {{CBV, ALL, .kind = DXLIFT_BIND_ROOT_CONSTANTS, .push_offset = 12, .size = 20}, 12, 20},
        {{CBV, ALL, .kind = DXLIFT_BIND_ADDRESS, .push_offset = 24}, 24, 8},
        {{CBV, ALL, .kind = DXLIFT_BIND_HEAP, .flags = DXLIFT_BINDING_16_BIT_INDEX,
                 .push_offset = 6},
                4, 4},
        {{CBV, ALL}, 0, 0},
};

START_TEST(push_range_is_reported)
{
    struct dxlift_module module =
            bind_one(CONSTANTS, (struct dxlift_options){0}, &pushes[_i].entry);

    ck_assert_uint_eq(module.push_offset, pushes[_i].push_offset);
    ck_assert_uint_eq(module.push_size, pushes[_i].push_size);
    ck_assert_uint_eq(COUNT(&module, SpvOpVariable, ANY, ANY, SpvStorageClassPushConstant),
            pushes[_i].push_size != 0);
    dxlift_module_free(&module);
}
END_TEST

START_TEST(binding_can_need_a_feature)
{
    struct dxlift_binding entry = {ALL, .kind = DXLIFT_BIND_ADDRESS};
    struct dxlift_options options = {
            .missing_features = UINT64_MAX, .bindings = &entry, .binding_count = 1};

    refuse_text(RAW, &options, DXLIFT_ERROR_MISSING_FEATURE, "\"device-address\"");
    entry.kind = DXLIFT_BIND_HEAP;
    refuse_text(RAW, &options, DXLIFT_ERROR_MISSING_FEATURE, "\"descriptor-indexing\"");
}
END_TEST

START_TEST(specialization_ids_are_reported)
{
    static const struct dxlift_options options = {
            .sample_count = {DXLIFT_PARAMETER_SPECIALIZATION, .value = 4, .id = 77}};
    struct dxlift_module module = translate_text("ps_5_0\nsampleinfo o0.x, rasterizer.x", &options);

    ck_assert(module.specialization_id_count == 1 && module.specialization_ids[0] == 77);
    ck_assert_uint_eq(COUNT(&module, SpvOpDecorate, ANY, SpvDecorationSpecId, 77), 1);
    ck_assert_uint_eq(COUNT(&module, SpvOpSpecConstant, ANY, ANY, 4), 1);
    dxlift_module_free(&module);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("bindings");
    TCase *tests = tcase_create("bindings");

    tcase_add_loop_test(tests, entry_places_its_resource, 0, ARRAY_SIZE(places));
    tcase_add_loop_test(tests, unserved_resource_is_named, 0, ARRAY_SIZE(misses));
    tcase_add_test(tests, first_entry_that_serves_is_used);
    tcase_add_test(tests, automatic_numbers_count_unused_resources);
    tcase_add_test(tests, loosely_aligned_buffer_is_no_plain_storage_buffer);
    tcase_add_loop_test(tests, push_range_is_reported, 0, ARRAY_SIZE(pushes));
    tcase_add_test(tests, binding_can_need_a_feature);
    tcase_add_test(tests, specialization_ids_are_reported);
    tcase_add_loop_test(tests, first_entry_of_a_large_table_is_used, 0, 4);
    tcase_add_test(tests, unused_resource_needs_no_entry);
    tcase_add_loop_test(tests, used_features_are_reported, 0, ARRAY_SIZE(features));
    tcase_add_loop_test(
            tests, each_type_needs_just_its_own_indexing_features, 0, ARRAY_SIZE(indexed_types));
    tcase_add_test(tests, two_entries_may_name_one_descriptor);
    tcase_add_loop_test(tests, repair_or_fallback_warns, 0, ARRAY_SIZE(warnings));
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
