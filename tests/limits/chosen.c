/* An input that is chosen to be costly may cost only so many times what a plain one does.
 *
 *   chosen VALGRIND SELF   compares outputs, and CPU instructions as Callgrind counts them
 *   chosen                 only makes the calls; this is what Callgrind runs */
#include <inttypes.h>
#include <stdlib.h>

#include "callgrind.h"
#include "shapes.h"

enum {
    /* The map's multiplier is 2^64 over the golden ratio, so its multiples land side by side. */
    FIBONACCI = 46368,
    KEYS = 4000,
    NAMES = 512,
    NAME_PADDING = 1000,
    SMALL_TABLE = 500,
    LARGE_TABLE = 10 * SMALL_TABLE,
    CALLS = 3,
};

static void literals(FILE *out, unsigned step)
{
    begin_compute(out, 1);
    for (unsigned i = 0; i < KEYS; i += 4)
        fprintf(out, "imad r0, r0.yzwx, r0, l(%u, %u, %u, %u)\n", i * step, (i + 1) * step,
                (i + 2) * step, (i + 3) * step);
    end_compute(out);
}

static void case_values(FILE *out, unsigned step)
{
    begin_compute(out, 1);
    fputs("switch r0.x\n", out);
    for (unsigned i = 0; i < KEYS; i++)
        fprintf(out, "case l(%u)\n", i * step);
    fputs("mov r0.y, r0.z\nbreak\nendswitch\n", out);
    end_compute(out);
}

static void declare_buffers(FILE *out, unsigned count, unsigned step)
{
    fputs("cs_5_1\ndcl_thread_group 1, 1, 1\n", out);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "dcl_uav_raw U%u[%u:%u]\n", i * step, i, i);
}

static void range_numbers(FILE *out, unsigned step)
{
    declare_buffers(out, KEYS, step);
}

static void written_buffers(FILE *out, unsigned count)
{
    declare_buffers(out, count, 1);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "store_raw U%u[%u].x, l(0), l(1)\n", i, i);
}

static void read_constants(FILE *out, unsigned count)
{
    declare_buffers(out, 1, 1);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "dcl_constantbuffer CB%u[%u:%u][1]\n", i, i, i);
    for (unsigned i = 0; i < count; i++)
        fprintf(out, "store_raw U0[0].x, l(0), CB%u[%u][0].x\n", i, i);
}

static void indexed_inputs(FILE *out, unsigned length)
{
    fputs("vs_5_0\n", out);
    for (unsigned i = 0; i < length; i++)
        fprintf(out, "dcl_input v%u.xyzw\n", i);
    fprintf(out, "dcl_output o0.xyzw\ndcl_temps 1\ndcl_indexrange v0.xyzw %u\n", length);
    repeat(out, "mad r0, v[r0.x + 0], v[r0.y + 0], v[r0.z + 0]\n", 500);
    fputs("mov o0, r0\nret\n", out);
}

/* All the names are of one length, and differ only after `shared` bytes. */
static void semantics(FILE *out, unsigned shared)
{
    fputs("// Output signature:\n", out);
    for (unsigned i = 0; i < NAMES; i++) {
        fprintf(out, "// m%u:", i / 128);
        repeat(out, "A", shared);
        fprintf(out, "N%03u", i);
        repeat(out, "A", NAME_PADDING - shared);
        fprintf(out, " 0 %c %u NONE float\n", "xyzw"[i % 4], i / 4 % 32);
    }
    fputs("gs_5_0\ndcl_inputprimitive point\ndcl_outputtopology pointlist\ndcl_maxout 1\n", out);
}

static void small_doubles(FILE *out, unsigned zeros)
{
    begin_compute(out, 1);
    for (unsigned i = 0; i < 500; i++)
        fprintf(out, "dadd r0, r0, d(1.%u12345678901e-%u, 2.%u98765432109e-%u)\n", i, zeros, i,
                zeros);
    end_compute(out);
}

/* Each of these gives the nth entry of a table. */
typedef struct dxlift_binding entry_maker(unsigned n);

static struct dxlift_binding flat_entry(unsigned n)
{
    return (struct dxlift_binding){
            .resource_class = DXLIFT_CLASS_UAV, .first_register = n, .binding = n};
}

static struct dxlift_binding pushed_entry(unsigned n)
{
    if (!n)
        return flat_entry(0);
    return (struct dxlift_binding){.resource_class = DXLIFT_CLASS_CBV,
            .first_register = n - 1,
            .kind = DXLIFT_BIND_ROOT_CONSTANTS,
            .push_offset = 4 * n,
            .size = 4};
}

static const struct pair {
    const char *name;
    shape_writer *write;
    unsigned arguments[2]; /* The plain one, then the chosen one. */
    unsigned most;         /* Of each ratio. */
    entry_maker *entry;    /* If not NULL, there is a table of one entry more than the argument. */
} pairs[] = {
        {"colliding literals", literals, {FIBONACCI + 1, FIBONACCI}, 3, NULL},
        {"colliding case values", case_values, {FIBONACCI + 1, FIBONACCI}, 3, NULL},
        {"colliding range numbers", range_numbers, {FIBONACCI + 1, FIBONACCI}, 3, NULL},
        {"long range of inputs", indexed_inputs, {4, 32}, 2, NULL},
        {"semantics that start alike", semantics, {0, NAME_PADDING}, 2, NULL},
        {"tiny doubles", small_doubles, {0, 300}, 3, NULL},
        {"ten times the flat entries", written_buffers, {SMALL_TABLE, LARGE_TABLE}, 15, flat_entry},
        {"ten times the root constants", read_constants, {SMALL_TABLE, LARGE_TABLE}, 15,
                pushed_entry},
};

enum {
    PAIRS = sizeof(pairs) / sizeof(*pairs)
};

/* In the order of make_calls(). */
static const char *const call_names[CALLS] = {"assemble", "disassemble", "translate"};

/* Returns the module's size, or 0 if a call fails. */
static size_t make_calls(const struct pair *pair, unsigned argument)
{
    static struct dxlift_binding table[LARGE_TABLE + 1];
    struct dxlift_text_result container = assemble_shape(pair->write, argument), text;
    struct dxlift_options options = {.bindings = pair->entry ? table : NULL};
    struct dxlift_module module;
    size_t size;

    for (; pair->entry && options.binding_count <= argument; options.binding_count++)
        table[options.binding_count] = pair->entry(options.binding_count);
    if (dxlift_disassemble(container.data, container.size, NULL, &text) != DXLIFT_OK)
        printf("%s: %s\n", pair->name, text.message);
    if (dxlift_translate(container.data, container.size, &options, &module) != DXLIFT_OK)
        printf("%s: %s\n", pair->name, module.message);
    size = text.data ? module.size : 0;
    dxlift_module_free(&module);
    dxlift_text_free(&text);
    dxlift_text_free(&container);
    return size;
}

static bool is_bounded(const struct pair *pair, const char *cost, uint64_t plain, uint64_t chosen)
{
    bool bounded = plain && chosen && chosen <= pair->most * plain;

    printf("%-4s %-30s %-12s %10" PRIu64 " %11" PRIu64 " %6.2f of %u\n", bounded ? "ok" : "FAIL",
            pair->name, cost, plain, chosen, (double)chosen / (double)plain, pair->most);
    return bounded;
}

static int compare(char *valgrind, char *self)
{
    char *const arguments[] = {valgrind, "--quiet", "--tool=callgrind",
            "--callgrind-out-file=counts", "--zero-before=dxlift_assemble",
            "--dump-after=dxlift_assemble", "--zero-before=dxlift_disassemble",
            "--dump-after=dxlift_disassemble", "--zero-before=dxlift_translate",
            "--dump-after=dxlift_translate", self, NULL};
    const unsigned checks = PAIRS * (CALLS + 1);
    char folder[] = "chosen-XXXXXX";
    unsigned passed = 0;
    bool ran;

    if (!enter_callgrind_folder(valgrind, folder)) {
        perror("the folder for Callgrind's files");
        return EXIT_FAILURE;
    }
    ran = run_to_success(arguments);
    for (unsigned i = 0; i < PAIRS; i++) {
        const struct pair *pair = &pairs[i];

        for (unsigned call = 0; call < CALLS; call++)
            passed += is_bounded(pair, call_names[call], take_count(2 * i * CALLS + call),
                    take_count((2 * i + 1) * CALLS + call));
        passed += is_bounded(pair, "output", make_calls(pair, pair->arguments[0]),
                make_calls(pair, pair->arguments[1]));
    }
    /* A dump that is left over means that the counts are those of other calls. */
    if (!leave_callgrind_folder(folder) || !ran) {
        puts("FAIL Callgrind did not count exactly these calls");
        passed = 0;
    }
    printf("%u passed, %u failed\n", passed, checks - passed);
    return passed == checks ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    if (argc == 3)
        return compare(argv[1], argv[2]);
    if (argc != 1) {
        fputs("usage: chosen [/PATH/valgrind /PATH/chosen]\n", stderr);
        return 2;
    }
    for (unsigned i = 0; i < 2 * PAIRS; i++) {
        if (!make_calls(&pairs[i / 2], pairs[i / 2].arguments[i % 2]))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
