/* The IFCE chunk, laid out as FXC writes it. */
#include "chunks.h"
#include "expect.h"

#define HALVES(low, high) ((low) | (uint32_t)(high) << 16)

/* The places of its parts, in words. */
enum {
    INTERFACES = 7,
    TYPES = INTERFACES + 8,
    INSTANCES = TYPES + 6,
    LISTS = INSTANCES + 8,
    NAMES = LISTS + 5,
    LENGTH = NAMES + 4,
};

/* clang-format off */
static const uint32_t classes[LENGTH] = {
        2, 2, 2, 4, 4 * INSTANCES, 4 * TYPES, 4 * INTERFACES,
        3, 2, 4 * LISTS, 4 * (LISTS + 1),
        1, 1, 4 * (LISTS + 3), 4 * (LISTS + 4),
        4 * NAMES, HALVES(0, 2), HALVES(0, 0),
        4 * (NAMES + 1), HALVES(0, 5), HALVES(3, 1),
        4 * (NAMES + 2), HALVES(0, 1), HALVES(2, 6), HALVES(0xffff, 0xffff),
        4 * (NAMES + 3), HALVES(1, 4), HALVES(1, 8), HALVES(9, 7),
        HALVES(1, 0), 11, 12, HALVES(1, 0xabab), 13,
        TAG('D', 'i', 'm', 0), TAG('L', 'i', 't', 0), TAG('o', 'n', 'e', 0), TAG('r', 'o', 'w', 0),
};
/* clang-format on */

static struct dxlift_shader *shader;

static void free_shader(void)
{
    dxlift_shader_free(shader);
}

static const struct dxlift_reflection *reflect(const uint32_t *words, size_t count)
{
    struct bytes dxbc = CONTAINER(CHUNK("SHEX", 0x50, 2), {"IFCE", words, count});
    struct dxlift_module module = expect_module(&dxbc, NULL);

    ck_assert(dxlift_shader_parse(dxbc.data, dxbc.size, NULL, &shader, NULL) == DXLIFT_OK);
    ck_assert_uint_eq(module.warnings, dxlift_shader_reflect(shader)->warnings);
    dxlift_module_free(&module);
    memset(dxbc.data, 0, dxbc.size);
    return dxlift_shader_reflect(shader);
}

static void expect_damaged(const struct dxlift_reflection *info)
{
    ck_assert_uint_eq(info->warnings, DXLIFT_WARNING_DAMAGED_CLASSES);
    ck_assert(!info->linkage.type_count && !info->linkage.instance_count
            && !info->linkage.interface_count);
}

START_TEST(types_and_instances_are_listed)
{
    const struct dxlift_reflection *info = reflect(classes, LENGTH);
    const struct dxlift_class_type *lit = &info->linkage.types[1];
    const struct dxlift_class_instance *one = info->linkage.instances, *row = one + 1;

    ck_assert_uint_eq(info->warnings, 0);
    ck_assert(info->linkage.type_count == 2 && info->linkage.instance_count == 2);
    ck_assert_str_eq(lit->name, "Lit");
    ck_assert(lit->constant_vectors == 5 && lit->textures == 3 && lit->samplers == 1);
    ck_assert_str_eq(one->name, "one");
    ck_assert(one->type == 0 && one->texture == DXLIFT_NONE && one->sampler == DXLIFT_NONE);
    ck_assert(row->type == 1 && row->element_count == 4);
    ck_assert(row->constant_buffer == 1 && row->constant_offset == 8);
    ck_assert(row->texture == 9 && row->sampler == 7);
    ck_assert_uint_eq(DXLIFT_INSTANCE_BASES(row->constant_buffer, row->constant_offset,
                              row->texture, row->sampler),
            0x00080971);
}
END_TEST

START_TEST(interfaces_take_slots_in_order)
{
    static const struct dxlift_function_table tables[] = {{1, 11}, {0, 12}};
    const struct dxlift_class_linkage *linkage = &reflect(classes, LENGTH)->linkage;
    const struct dxlift_interface *array = linkage->interfaces, *single = array + 1;

    ck_assert_uint_eq(linkage->interface_count, 2);
    ck_assert(array->first_slot == 0 && array->slot_count == 3 && array->table_count == 2);
    ck_assert(!memcmp(array->tables, tables, sizeof(tables)));
    ck_assert(single->first_slot == 3 && single->slot_count == 1 && single->table_count == 1);
    ck_assert(single->tables[0].type == 1 && single->tables[0].table == 13);
}
END_TEST

START_TEST(lists_may_be_empty)
{
    ck_assert_uint_eq(reflect((const uint32_t[]){0, 0, 0, 0, 999, 999, 999}, 7)->warnings, 0);
}
END_TEST

static const struct {
    size_t at;
    uint32_t word;
} damage[] = {{0, 0x10000001}, {1, 0x40000001}, {2, 99}, {3, 3}, {4, 0xfffffff0}, {5, 4 * LENGTH},
        {6, 4 * NAMES}, {INTERFACES, 0xffffffff}, {INTERFACES + 1, 0x80000001},
        {INTERFACES + 2, 4 * LENGTH - 2}, {INTERFACES + 3, 4 * LENGTH - 4}, {TYPES, 4 * LENGTH},
        {INSTANCES, 0xffffffff}, {INSTANCES + 1, HALVES(2, 1)}, {LISTS, HALVES(1, 2)},
        {NAMES + 3, TAG('r', 'o', 'w', 's')}};

START_TEST(damage_gives_a_warning)
{
    uint32_t words[LENGTH];

    memcpy(words, classes, sizeof(words));
    words[damage[_i].at] = damage[_i].word;
    expect_damaged(reflect(words, LENGTH));
}
END_TEST

START_TEST(truncation_gives_a_warning)
{
    expect_damaged(reflect(classes, (size_t)_i));
}
END_TEST

/* Each of 100 interfaces lists the same 200 tables. */
START_TEST(shared_lists_are_bounded)
{
    enum {
        COUNT = 100,
        TYPE = 7 + 4 * COUNT,
        ZEROS = TYPE + 3
    };
    uint32_t words[ZEROS + 200] = {0, 1, COUNT, COUNT, 0, 4 * TYPE, 28, [TYPE] = 4 * ZEROS};

    for (size_t i = 0; i < COUNT; i++)
        memcpy(&words[7 + 4 * i], (uint32_t[]){1, 200, 4 * ZEROS, 4 * ZEROS}, 16);
    expect_damaged(reflect(words, ARRAY_SIZE(words)));
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("linkage");
    TCase *tests = tcase_create("linkage");

    tcase_add_checked_fixture(tests, NULL, free_shader);
    tcase_add_test(tests, types_and_instances_are_listed);
    tcase_add_test(tests, interfaces_take_slots_in_order);
    tcase_add_test(tests, lists_may_be_empty);
    tcase_add_loop_test(tests, damage_gives_a_warning, 0, ARRAY_SIZE(damage));
    tcase_add_loop_test(tests, truncation_gives_a_warning, 0, LENGTH);
    tcase_add_test(tests, shared_lists_are_bounded);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
