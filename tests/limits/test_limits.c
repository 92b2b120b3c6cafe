/* Each limit can be reached, and one step past it is refused before any code is made. */
#include <stdlib.h>

#include "dxbc/container.h"
#include "shapes.h"
#include "suite.h"
#include "support/validate.h"
#include "tracker.h"

enum {
    SPIRV_ID_BOUND = 4194303,
    SPIRV_HEADER_WORDS = 5,
    SPIRV_FUNCTION_END = 1 << 16 | 56,
};

/* spirv-val takes minutes over tens of thousands of branches, so those modules are only walked. */
enum scrutiny {
    WALK,
    VALIDATE
};

/* The count includes four declarations and three instructions around the nops. */
static void instructions(FILE *out, unsigned count)
{
    begin_compute(out, 1);
    repeat(out, "nop\n", count - 7);
    end_compute(out);
}

static void nested_calls(FILE *out, unsigned depth)
{
    begin_compute(out, 1);
    fputs("call l1\n", out);
    end_compute(out);
    for (unsigned i = 1; i < depth; i++)
        fprintf(out, "label l%u\ncall l%u\nret\n", i, i + 1);
    fprintf(out, "label l%u\nnot r0.x, r0.x\nret\n", depth);
}

static void undeclared_temps(FILE *out, unsigned count)
{
    begin_compute(out, 1);
    fprintf(out, "not r%u.x, r0.x\nmov r0.y, r%u.x\n", count - 1, count - 1);
    end_compute(out);
}

static void buffers(FILE *out, unsigned count)
{
    fputs("cs_5_1\ndcl_thread_group 1, 1, 1\n", out);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "dcl_uav_raw U%u[%u:%u], space=0\n", i, i, i);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "store_raw U%u[%u].x, l(0), l(1)\n", i, i);
    fputs("ret\n", out);
}

static void long_array(FILE *out, unsigned length)
{
    declare_compute(out);
    fprintf(out, "dcl_indexableTemp x0[%u], 4\n", length);
    begin_body(out, 1);
    fputs("mov x0[r0.x + 0].xyzw, r0.xyzw\nmov r0.xyzw, x0[r0.y + 0].xyzw\n", out);
    end_compute(out);
}

static void shared_blocks_of(FILE *out, unsigned count, unsigned size)
{
    declare_compute(out);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "dcl_tgsm_raw g%u, %u\n", i, size);
    begin_body(out, 1);
    fprintf(out, "imm_atomic_iadd r0.x, g%u, r0.y, r0.z\n", count - 1);
    end_compute(out);
}

static void shared_blocks(FILE *out, unsigned count)
{
    shared_blocks_of(out, count, 4);
}

static void shared_words(FILE *out, unsigned count)
{
    shared_blocks_of(out, 1, 4 * count);
}

static void interface_slots(FILE *out, unsigned count)
{
    declare_compute(out);
    fprintf(out,
            "dcl_function_body fb0\ndcl_function_table ft0 = {fb0}\n"
            "dcl_interface_dynamicindexed fp0[%u][1] = {ft0}\n",
            count);
    begin_body(out, 1);
    fputs("fcall fp0[r0.x + 0][0]\n", out);
    end_compute(out);
    fputs("label fb0\nnot r0.x, r0.x\nret\n", out);
}

/* Interfaces of up to 4,096 classes, each called once, that have `count` classes in all. */
static void dispatched_classes(FILE *out, unsigned count)
{
    enum {
        TABLES = 4096
    };

    declare_compute(out);
    fputs("dcl_function_body fb0\n", out);
    for (unsigned i = 0; i < TABLES; i++)
        fprintf(out, "dcl_function_table ft%u = {fb0}\n", i);
    for (unsigned i = 0; i < count; i++) {
        if (i % TABLES == 0)
            fprintf(out, "dcl_interface fp%u[1][1] = {", i / TABLES);
        fprintf(out, "ft%u%s", i % TABLES, i + 1 == count || (i + 1) % TABLES == 0 ? "}\n" : ", ");
    }
    begin_body(out, 1);
    for (unsigned i = 0; i < count; i += TABLES)
        fprintf(out, "fcall fp%u[0][0]\n", i / TABLES);
    end_compute(out);
    fputs("label fb0\nnot r0.x, r0.x\nret\n", out);
}

/* Each of these takes dozens of SPIR-V instructions. */
static void costly_instructions(FILE *out, unsigned count)
{
    begin_compute(out, 1);
    repeat(out, "bfi r0.xyzw, r0.yzwx, r0.zwxy, r0.wxyz, r0.xyzw\n", count);
    end_compute(out);
}

static const struct limit {
    const char *name;
    shape_writer *write;
    unsigned most;
    enum scrutiny scrutiny;
} limits[] = {
        {"instructions", instructions, 2097152, VALIDATE},
        {"nesting", deep_nesting, 128, WALK},
        {"temps", temps, 4096, VALIDATE},
        {"undeclared temps", undeclared_temps, 4096, VALIDATE},
        {"nested calls", nested_calls, 64, VALIDATE},
        {"cases", huge_switch, 16383, WALK},
        {"classes", function_tables, 16383, WALK},
        {"pairs of a call site and a class", dispatched_classes, 262144, WALK},
        {"interface slots", interface_slots, 4096, VALIDATE},
        {"resources", buffers, 16384, WALK},
        {"indexable temps", indexable_temps, 4096, WALK},
        {"elements of an indexable temp", long_array, 65536, VALIDATE},
        {"immediate vectors", immediate_buffer, 65000, WALK},
        {"blocks of shared memory", shared_blocks, 4096, VALIDATE},
        {"words of shared memory", shared_words, 262144, VALIDATE},
};

/* Within every limit, but with a plain translation beyond what one SPIR-V instruction can hold, or
 * else of a size that is promised. */
static const struct limit large_programs[] = {
        {"instructions", straight_code, 500000, WALK},
        {"nesting", deep_nesting, 64, VALIDATE},
        {"breaks", breaks, 40000, WALK},
        {"continues", continues, 32765, WALK},
        {"continues", continues, 32766, WALK},
        {"continues", continues, 40000, WALK},
};

/* A length that overflowed its 16 bits would derail this. */
static void walk_module(const struct dxlift_module *module)
{
    size_t count = module->size / 4, at = SPIRV_HEADER_WORDS;

    ck_assert_uint_le(module->code[3], SPIRV_ID_BOUND);
    while (at < count - 1 && module->code[at] >> 16)
        at += module->code[at] >> 16;
    ck_assert_uint_eq(at, count - 1);
    ck_assert_uint_eq(module->code[at], SPIRV_FUNCTION_END);
}

static void check_accepted(const char *name, const void *dxbc, size_t size, enum scrutiny scrutiny)
{
    struct validation validation;
    struct dxlift_module module;
    enum dxlift_result result = dxlift_translate(dxbc, size, NULL, &module);

    ck_assert_msg(result == DXLIFT_OK, "%s: %s", name, module.message);
    walk_module(&module);
    if (scrutiny == VALIDATE)
        ck_assert_msg(validate_spirv(module.code, module.size, DXLIFT_TARGET_DEFAULT, &validation),
                "%s: %s", name, validation.message);
    dxlift_module_free(&module);
}

static void check_reached(const struct limit *limit)
{
    struct dxlift_text_result container = assemble_shape(limit->write, limit->most);

    check_accepted(limit->name, container.data, container.size, limit->scrutiny);
    dxlift_text_free(&container);
}

/* Returns the number of allocations that it took. */
static size_t check_refused(const char *name, const void *dxbc, size_t size, const char *text)
{
    struct tracker tracker = {0};
    struct dxlift_options options = tracked_options(&tracker);
    struct dxlift_module module;
    enum dxlift_result result = dxlift_translate(dxbc, size, &options, &module);

    ck_assert_msg(result == DXLIFT_ERROR_LIMIT && strstr(module.message, text), "%s: %s: %s", name,
            dxlift_result_name(result), module.message);
    ck_assert_ptr_null(module.code);
    ck_assert_uint_eq(tracker.blocks, 0);
    return tracker.requests;
}

START_TEST(limit_is_reached)
{
    check_reached(&limits[_i]);
}
END_TEST

START_TEST(large_program_translates)
{
    check_reached(&large_programs[_i]);
}
END_TEST

/* Parsing makes no code, so its refusal shows that none was needed to find the fault. */
START_TEST(limit_is_kept)
{
    const struct limit *limit = &limits[_i];
    struct dxlift_text_result container = assemble_shape(limit->write, limit->most + 1);
    struct dxlift_shader *shader;

    check_refused(limit->name, container.data, container.size, "limit of");
    ck_assert_int_eq(dxlift_shader_parse(container.data, container.size, NULL, &shader, NULL),
            DXLIFT_ERROR_LIMIT);
    dxlift_text_free(&container);
}
END_TEST

START_TEST(ids_run_out)
{
    struct dxlift_text_result container = assemble_shape(costly_instructions, 400000);

    check_refused("ids", container.data, container.size, "4194303 ids");
    dxlift_text_free(&container);
}
END_TEST

/* A small program, and a chunk of zeros that brings the container to `size` bytes. */
static uint8_t *padded_container(size_t size)
{
    struct dxlift_text_result small = assemble_shape(straight_code, 2);
    struct chunk chunks[2] = {{0}, {.tag = TAG('P', 'R', 'I', 'V')}};
    uint8_t *bytes = malloc(size), *zeros = calloc(1, size);
    struct container container;
    struct diag diag;

    diag_init(&diag, NULL);
    ck_assert(bytes && zeros && container_parse(&container, small.data, small.size, NULL, &diag));
    chunks[0] = container.code;
    chunks[1].data = zeros;
    chunks[1].size = (uint32_t)(size - container_size(chunks, 2));
    container_write(bytes, chunks, 2, CHECKSUM_RETAIL);
    free(zeros);
    dxlift_text_free(&small);
    return bytes;
}

START_TEST(container_size_is_reached_and_kept)
{
    size_t most = 256 << 20;
    uint8_t *bytes = padded_container(most);

    check_accepted("container", bytes, most, VALIDATE);
    free(bytes);
    bytes = padded_container(most + 4);
    ck_assert_uint_eq(check_refused("container", bytes, most + 4, "268435456"), 0);
    free(bytes);
}
END_TEST

START_TEST(entry_point_name_outgrows_an_instruction)
{
    static char name[4 << 16];
    struct dxlift_options options = {.entry_point = memset(name, 'a', sizeof(name) - 1)};
    struct dxlift_text_result container = assemble_shape(straight_code, 2);
    struct dxlift_module module;
    enum dxlift_result result = dxlift_translate(container.data, container.size, &options, &module);

    ck_assert(result == DXLIFT_ERROR_LIMIT || result == DXLIFT_ERROR_INVALID_ARGUMENT);
    ck_assert_ptr_nonnull(strstr(module.message, "entry"));
    dxlift_text_free(&container);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("limits");
    TCase *tests = tcase_create("limits");

    tcase_set_timeout(tests, 240);
    tcase_add_loop_test(tests, limit_is_reached, 0, ARRAY_SIZE(limits));
    tcase_add_loop_test(tests, limit_is_kept, 0, ARRAY_SIZE(limits));
    tcase_add_loop_test(tests, large_program_translates, 0, ARRAY_SIZE(large_programs));
    tcase_add_test(tests, ids_run_out);
    tcase_add_test(tests, container_size_is_reached_and_kept);
    tcase_add_test(tests, entry_point_name_outgrows_an_instruction);
    suite_add_tcase(suite, tests);
    return run_suite(suite);
}
