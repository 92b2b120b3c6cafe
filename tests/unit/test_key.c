/* dxlift_cache_key(): it changes whenever the output can, and with nothing that a process or a
 * platform decides. */
#include <stdio.h>

#include "expect.h"

/* Options in which every pointer leads somewhere. They need not be valid. */
struct host {
    struct dxlift_options options;
    struct dxlift_binding binding;
    struct dxlift_signature signature;
    struct dxlift_signature_element element;
    struct dxlift_stream_output_entry capture;
    struct dxlift_stage_io io;
    struct dxlift_varying varying;
    struct dxlift_vertex_attribute attribute;
    struct dxlift_parameter parameter;
    char names[4][2];
};

struct span {
    size_t offset, size;
};

#define SPAN(member)                                                                               \
    {                                                                                              \
        offsetof(struct host, member), sizeof(((struct host *)0)->member)                          \
    }
#define POINTER(member)                                                                            \
    {                                                                                              \
        offsetof(struct host, member), sizeof(void *)                                              \
    }
/* What lies between two members. */
#define PADDING(before, after)                                                                     \
    {                                                                                              \
        offsetof(struct host, before) + 4,                                                         \
                offsetof(struct host, after) - offsetof(struct host, before) - 4                   \
    }

static void fill_host(struct host *h)
{
    *h = (struct host){.options = {.entry_point = h->names[0],
                               .bindings = &h->binding,
                               .binding_count = 1,
                               .previous_outputs = &h->signature,
                               .stream_output = &h->capture,
                               .stream_output_count = 1,
                               .previous_io = &h->io,
                               .attributes = &h->attribute,
                               .attribute_count = 1,
                               .parameters = &h->parameter,
                               .parameter_count = 1},
            .signature = {&h->element, 1},
            .element.semantic = h->names[1],
            .capture.semantic = h->names[2],
            .io = {.outputs = &h->varying, .output_count = 1},
            .varying.semantic = h->names[3],
            .names = {"a", "b", "c", "d"}};
}

/* A refusal gives zeros, which differ from every key. */
static struct dxlift_key key_of(const struct bytes *dxbc, const struct dxlift_options *options)
{
    struct dxlift_key key;

    (void)dxlift_cache_key(dxbc ? dxbc->data : NULL, dxbc ? dxbc->size : 0, options, &key, NULL);
    return key;
}

static bool are_equal(struct dxlift_key a, struct dxlift_key b)
{
    return !memcmp(&a, &b, sizeof(a));
}

static bool is_within(size_t offset, const struct span *spans, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (offset - spans[i].offset < spans[i].size)
            return true;
    }
    return false;
}

/* So a member that is added to one of the structs fails this test until it is hashed. */
START_TEST(every_member_counts)
{
    static const struct span lists[] = {POINTER(options.entry_point), POINTER(options.bindings),
            SPAN(options.binding_count), POINTER(options.previous_outputs),
            POINTER(options.stream_output), SPAN(options.stream_output_count),
            POINTER(options.previous_io), POINTER(options.attributes),
            SPAN(options.attribute_count), POINTER(options.parameters),
            SPAN(options.parameter_count), POINTER(signature.elements), SPAN(signature.count),
            POINTER(element.semantic), POINTER(capture.semantic), POINTER(io.outputs),
            SPAN(io.output_count), POINTER(varying.semantic)};
    static const struct span no_effect[] = {SPAN(options.allocator), SPAN(options.memory_limit),
            POINTER(io.inputs), SPAN(io.input_count), PADDING(signature.count, element),
            PADDING(options.push_buffer.binding, options.previous_outputs),
            PADDING(options.patch_location, options.stream_output),
            PADDING(options.input_primitive, options.granted_features),
            /* The bytes that hold no feature of their member's kind. */
            {offsetof(struct host, options.missing_features) + 4, 4},
            {offsetof(struct host, options.granted_features), 4},
            {offsetof(struct host, options.granted_features) + 7, 1},
            {offsetof(struct host, options.denied_features), 4},
            {offsetof(struct host, options.denied_features) + 7, 1}};
    struct dxlift_key plain;
    struct host h;

    fill_host(&h);
    plain = key_of(NULL, &h.options);
    for (size_t at = 0; at < offsetof(struct host, names); at++) {
        if (is_within(at, lists, ARRAY_SIZE(lists)))
            continue;
        ((uint8_t *)&h)[at] ^= 1;
        ck_assert_msg(are_equal(plain, key_of(NULL, &h.options))
                        == is_within(at, no_effect, ARRAY_SIZE(no_effect)),
                "byte %zu", at);
        ((uint8_t *)&h)[at] ^= 1;
    }
    for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
        memset((uint8_t *)&h + lists[i].offset, 0, lists[i].size);
        ck_assert_msg(!are_equal(plain, key_of(NULL, &h.options)), "pointer or count %zu", i);
        fill_host(&h);
    }
    for (size_t i = 0; i < ARRAY_SIZE(h.names); i++) {
        h.names[i][0] = 'z';
        ck_assert(!are_equal(plain, key_of(NULL, &h.options)));
        fill_host(&h);
    }
}
END_TEST

START_TEST(addresses_and_spellings_of_the_default_do_not_count)
{
    struct dxlift_options spelled = {.target = DXLIFT_TARGET_VULKAN_1_1,
            .entry_point = "main",
            .missing_features = ~DXLIFT_ASSUMED_FEATURES};
    struct host a, b;

    fill_host(&a);
    fill_host(&b);
    ck_assert(are_equal(key_of(NULL, &a.options), key_of(NULL, &b.options)));
    ck_assert(are_equal(key_of(NULL, NULL), key_of(NULL, &spelled)));
    ck_assert(!are_equal(key_of(NULL, NULL), (struct dxlift_key){{0}}));
}
END_TEST

/* Every switch and every feature, one at a time, on a shader that many of them change. */
START_TEST(other_code_has_another_key)
{
    struct bytes dxbc = assemble("ps_5_0\ndcl_uav_raw u1\ndcl_input_ps linear v0.xyzw\n"
                                 "dcl_output o0.xyzw\ndiscard_z v0.x\nsincos r0.x, r0.y, v0.y\n"
                                 "ld_raw r0.z, v0.z, u1\nmad o0, r0, v0, v0");
    struct dxlift_module plain = expect_module(&dxbc, NULL), module;
    unsigned changed = 0;

    for (unsigned i = 0; i < 3 * 64; i++) {
        uint64_t bit = UINT64_C(1) << i % 64;
        struct dxlift_options options = {.switches = i / 64 == 0 ? bit : 0,
                .missing_features = i / 64 == 1 ? bit : 0,
                .granted_features = i / 64 == 2 ? bit : 0};

        (void)dxlift_translate(dxbc.data, dxbc.size, &options, &module);
        if (module.code
                && (module.size != plain.size || memcmp(module.code, plain.code, plain.size))) {
            ck_assert_msg(!are_equal(key_of(&dxbc, NULL), key_of(&dxbc, &options)), "bit %u", i);
            changed++;
        }
        dxlift_module_free(&module);
    }
    ck_assert_uint_ge(changed, 8);
    dxlift_module_free(&plain);
    free(dxbc.data);
}
END_TEST

/* The container is longer than the block in which keys are made. */
START_TEST(every_byte_of_the_container_counts)
{
    char text[4096] = "vs_5_0\n";
    struct bytes dxbc, padded;
    struct dxlift_key plain;

    for (size_t i = 0; i < 100; i++)
        (void)snprintf(text + strlen(text), 32, "mov r0, l(%zu, 2, 3, 4)\n", i);
    dxbc = assemble(text);
    plain = key_of(&dxbc, NULL);
    ck_assert(!are_equal(plain, key_of(NULL, NULL)));
    for (size_t at = 0; at < dxbc.size; at++) {
        dxbc.data[at] ^= 0x80;
        ck_assert_msg(!are_equal(plain, key_of(&dxbc, NULL)), "byte %zu", at);
        dxbc.data[at] ^= 0x80;
    }
    padded = (struct bytes){calloc(dxbc.size + 9, 1), dxbc.size + 9};
    ck_assert_ptr_nonnull(padded.data);
    memcpy(padded.data, dxbc.data, dxbc.size);
    ck_assert(are_equal(plain, key_of(&padded, NULL)));
    free(padded.data);
    free(dxbc.data);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    struct dxlift_options later = {.reserved[0] = 1};
    struct dxlift_key key;

    ck_assert(dxlift_cache_key(NULL, 0, NULL, NULL, NULL) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_cache_key(NULL, 4, NULL, &key, NULL) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_cache_key(NULL, 0, &later, &key, NULL) == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert(dxlift_cache_key("text", 4, NULL, &key, NULL) == DXLIFT_ERROR_INVALID_CONTAINER);
    ck_assert(are_equal(key, (struct dxlift_key){{0}}));
}
END_TEST

START_TEST(version_number_is_the_release)
{
    uint32_t number = dxlift_version_number();
    char text[32];

    (void)snprintf(
            text, sizeof(text), "%u.%u.%u", number / 1000000, number / 1000 % 1000, number % 1000);
    ck_assert_str_eq(text, dxlift_version());
    ck_assert_uint_gt(DXLIFT_MAKE_VERSION(1, 10, 0), DXLIFT_MAKE_VERSION(1, 9, 999));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("key");
    TCase *tests = tcase_create("key");

    tcase_add_test(tests, every_member_counts);
    tcase_add_test(tests, addresses_and_spellings_of_the_default_do_not_count);
    tcase_add_test(tests, other_code_has_another_key);
    tcase_add_test(tests, every_byte_of_the_container_counts);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, version_number_is_the_release);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
