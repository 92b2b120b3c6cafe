/* The adapter beside the system's libvkd3d-shader. */
#define _DEFAULT_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client.h"
#include "corpus.h"
#include "shaders.h"

#define PEER "libvkd3d-shader.so.1"

struct scan_result {
    int result;
    uint32_t count;
    struct abi_descriptor items[256];
};

/* Why the two results for one shader may differ. The last is a failure. */
enum difference {
    NEWER_FLAGS,
    RANGE_LENGTH,
    NEWER_TYPE,
    CLASS_LINKAGE,
    UNKNOWN_OPCODE,
    DEBUG_CHECKSUM,
    BREAKC_IN_SWITCH,
    OVERLAPPING_RANGES,
    UNEXPLAINED,
    DIFFERENCE_COUNT
};

static const struct {
    const char *explanation;
    const char *complaint; /* What the peer prints when it refuses a shader for this reason. */
} differences[DIFFERENCE_COUNT] = {
        [NEWER_FLAGS] = {"have atomics or raw buffers, for which 1.2 has no flags", NULL},
        [RANGE_LENGTH] = {"have a range of registers, whose length 1.2 gives as 1", NULL},
        [NEWER_TYPE] = {"have a mixed or double resource, which 1.2 calls float", NULL},
        [CLASS_LINKAGE] = {"reach registers through class instances, which the peer omits", NULL},
        [UNKNOWN_OPCODE] = {"have an instruction that the peer lacks", "Unrecognized opcode"},
        [DEBUG_CHECKSUM] = {"have FXC's debug checksum, which the peer refuses", "Checksum {"},
        [BREAKC_IN_SWITCH] = {"leave a switch by breakc, which the peer refuses", "outside loop"},
        [OVERLAPPING_RANGES] = {"have index ranges that overlap, which 1.17 refuses", "collides"},
        [UNEXPLAINED] = {"differ for no known reason", NULL},
};

static struct corpus corpus;

/* `messages` may be NULL. */
static void scan_with(const struct library *library, const struct bytes *dxbc,
        struct scan_result *out, char **messages)
{
    struct abi_descriptors list = {.link.type = ABI_LINK_DESCRIPTORS};
    struct abi_request request = {.link.next = &list,
            .source = {dxbc->data, dxbc->size},
            .source_format = ABI_SOURCE_DXBC,
            .target_format = ABI_TARGET_SPIRV,
            .options = &(struct abi_option){ABI_OPTION_API_VERSION, ABI_VERSION_MIXED_AND_DOUBLE},
            .option_count = 1,
            .log_level = ABI_LOG_ERRORS};

    out->result = library->scan(&request, messages);
    out->count = out->result == ABI_OK ? list.count : 0;
    for (uint32_t i = 0; i < out->count && i < COUNT_OF(out->items); i++)
        out->items[i] = list.items[i];
    if (out->result == ABI_OK)
        free(list.items);
}

/* `out` is shared memory, and `log` gets what the peer prints. Returns false if it crashed. */
static bool scan_in_child(
        const struct library *peer, const struct bytes *dxbc, struct scan_result *out, FILE *log)
{
    pid_t child = fork();
    int status;

    if (!child) {
        char *messages = NULL;

        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(fileno(log), STDERR_FILENO);
        scan_with(peer, dxbc, out, &messages);
        (void)fputs(messages ? messages : "", stderr);
        _exit(EXIT_SUCCESS);
    }
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    return status == 0;
}

/* The functions below return a set, with bit n for difference n. */

static unsigned explain_refusal(FILE *log)
{
    char line[1024];
    unsigned found = 0;

    ck_assert_int_eq(fseek(log, 0, SEEK_SET), 0);
    while (fgets(line, sizeof(line), log)) {
        for (unsigned i = 0; i < DIFFERENCE_COUNT; i++) {
            if (differences[i].complaint && strstr(line, differences[i].complaint))
                found |= 1u << i;
        }
    }
    return found ? found : 1u << UNEXPLAINED;
}

static unsigned compare_descriptors(struct abi_descriptor ours, const struct abi_descriptor *theirs)
{
    unsigned found = 0;

    if (ours.flags != theirs->flags) {
        ours.flags &= ~(uint32_t)(ABI_DESCRIPTOR_ATOMIC | ABI_DESCRIPTOR_RAW);
        found |= 1u << NEWER_FLAGS;
    }
    if (ours.count > 1 && theirs->count == 1) {
        ours.count = 1;
        found |= 1u << RANGE_LENGTH;
    }
    if (ours.return_type >= DXLIFT_RETURN_MIXED && theirs->return_type == DXLIFT_RETURN_FLOAT) {
        ours.return_type = DXLIFT_RETURN_FLOAT;
        found |= 1u << NEWER_TYPE;
    }
    return memcmp(&ours, theirs, sizeof(ours)) ? 1u << UNEXPLAINED : found;
}

static bool has_class_linkage(const struct bytes *dxbc)
{
    struct dxlift_shader *shader;
    bool found;

    ck_assert_int_eq(dxlift_shader_parse(dxbc->data, dxbc->size, NULL, &shader, NULL), DXLIFT_OK);
    found = dxlift_shader_reflect(shader)->interface_slots != 0;
    dxlift_shader_free(shader);
    return found;
}

static bool covers(const struct scan_result *ours, const struct abi_descriptor *wanted)
{
    for (const struct abi_descriptor *item = ours->items; item < ours->items + ours->count;
            item++) {
        if (item->resource_class == wanted->resource_class && item->space == wanted->space
                && item->dimension == wanted->dimension && wanted->reg - item->reg < item->count)
            return true;
    }
    return false;
}

static unsigned compare_lists(
        const struct bytes *dxbc, const struct scan_result *ours, const struct scan_result *theirs)
{
    unsigned found = 0;

    if (ours->count == theirs->count) {
        for (uint32_t i = 0; i < ours->count; i++)
            found |= compare_descriptors(ours->items[i], &theirs->items[i]);
        return found;
    }
    if (ours->count < theirs->count || !has_class_linkage(dxbc))
        return 1u << UNEXPLAINED;
    for (uint32_t i = 0; i < theirs->count; i++)
        found |= covers(ours, &theirs->items[i]) ? 0 : 1u << UNEXPLAINED;
    return found | 1u << CLASS_LINKAGE;
}

/* `theirs` is shared memory. */
static unsigned compare_scans(
        const struct library *peer, const struct corpus_file *file, struct scan_result *theirs)
{
    FILE *log = tmpfile();
    struct scan_result ours;
    unsigned found = 0;

    scan_with(&client.adapter, &file->bytes, &ours, NULL);
    ck_assert_msg(ours.result == (corpus_is_malformed(file) ? ABI_INVALID_SHADER : ABI_OK),
            "%s: result %d", file->name, ours.result);
    ck_assert_uint_le(ours.count, COUNT_OF(ours.items));
    ck_assert_ptr_nonnull(log);
    ck_assert_msg(scan_in_child(peer, &file->bytes, theirs, log), "%s ends the peer", file->name);
    if (ours.result != theirs->result)
        found = ours.result == ABI_OK ? explain_refusal(log) : 1u << UNEXPLAINED;
    else if (ours.result == ABI_OK)
        found = compare_lists(&file->bytes, &ours, theirs);
    ck_assert_int_eq(fclose(log), 0);
    return found;
}

START_TEST(scans_agree_across_the_corpus)
{
    struct scan_result *theirs =
            mmap(NULL, sizeof(*theirs), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    size_t counts[DIFFERENCE_COUNT] = {0}, equal = 0, total = 0;
    struct library peer;

    ck_assert_ptr_ne(theirs, MAP_FAILED);
    setenv("VKD3D_SHADER_DEBUG", "warn", 1);
    peer = library_open(PEER, RTLD_LOCAL);
    open_adapter(RTLD_LOCAL);
    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        unsigned found;

        if (corpus_is_root_signature(file))
            continue;
        found = compare_scans(&peer, file, theirs);
        if (found >> UNEXPLAINED)
            printf("%s differs for no known reason\n", file->name);
        for (unsigned i = 0; i < DIFFERENCE_COUNT; i++)
            counts[i] += found >> i & 1;
        equal += !found;
        total++;
    }
    printf("%5zu of %zu shaders give equal results\n", equal, total);
    for (unsigned i = 0; i < DIFFERENCE_COUNT; i++)
        printf("%5zu %s\n", counts[i], differences[i].explanation);
    ck_assert_int_eq(fflush(stdout), 0);
    ck_assert_uint_eq(counts[UNEXPLAINED], 0);
    /* A peer that refuses everything would otherwise pass. */
    ck_assert_uint_gt(equal, total / 2);
}
END_TEST

/* The peer is not loaded at first, and its inner call to scan finds the adapter. */
START_TEST(forwarded_module_is_the_peers)
{
    struct abi_target target = {.environment = ABI_ENVIRONMENT_OPENGL};
    struct abi_code expected;

    open_adapter(RTLD_GLOBAL);
    use_shader(PLAIN_VERTEX_SHADER);
    chain(&target.link, ABI_LINK_TARGET);
    ck_assert_int_eq(compile(), ABI_OK);
    ck_assert_int_eq(
            library_open(PEER, RTLD_NOLOAD).compile(&client.request, &expected, NULL), ABI_OK);
    ck_assert_uint_eq(client.code.size, expected.size);
    ck_assert(!memcmp(client.code.data, expected.data, expected.size));

    /* Word 2 names the generator. */
    target.environment = ABI_ENVIRONMENT_VULKAN_1_0;
    expect_module();
    ck_assert_uint_ne(((const uint32_t *)client.code.data)[2] >> 16,
            ((const uint32_t *)expected.data)[2] >> 16);
    free((void *)expected.data);
}
END_TEST

int main(void)
{
    Suite *suite;
    TCase *tests;
    int status;

    corpus = corpus_load(".dxbc");
    suite = suite_create("vkd3d peer");
    tests = client_case(suite);
    tcase_add_test(tests, scans_agree_across_the_corpus);
    tcase_add_test(tests, forwarded_module_is_the_peers);
    status = run_suite(suite);
    corpus_free(&corpus);
    return status;
}
