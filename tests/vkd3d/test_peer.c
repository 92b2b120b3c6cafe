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

/* How the two results for one shader relate. The last is a failure. */
enum relation {
    EQUAL,
    NEWER_FLAGS,
    PEER_CRASHES,
    PEER_REFUSES,
    UNEXPLAINED,
    RELATION_COUNT
};

static const char *const relation_names[RELATION_COUNT] = {
        [EQUAL] = "equal",
        [NEWER_FLAGS] = "differ in flags for atomics and raw buffers, which 1.2 does not have",
        [PEER_CRASHES] = "crash the peer",
        [PEER_REFUSES] = "are valid, but refused by the peer",
        [UNEXPLAINED] = "differ for no known reason",
};

static struct corpus corpus;

static void scan_with(
        const struct library *library, const struct bytes *dxbc, struct scan_result *out)
{
    struct abi_descriptors list = {.link.type = ABI_LINK_DESCRIPTORS};
    struct abi_request request = {.link.next = &list,
            .source = {dxbc->data, dxbc->size},
            .source_format = ABI_SOURCE_DXBC,
            .target_format = ABI_TARGET_SPIRV};

    out->result = library->scan(&request, NULL);
    out->count = out->result == ABI_OK ? list.count : 0;
    for (uint32_t i = 0; i < out->count && i < COUNT_OF(out->items); i++)
        out->items[i] = list.items[i];
    if (out->result == ABI_OK)
        free(list.items);
}

/* `out` is shared memory. Returns false if the peer crashed or hung. */
static bool scan_in_child(
        const struct library *peer, const struct bytes *dxbc, struct scan_result *out)
{
    pid_t child = fork();
    int status;

    if (!child) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){10, 10});
        close(STDERR_FILENO);
        scan_with(peer, dxbc, out);
        _exit(EXIT_SUCCESS);
    }
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    return status == 0;
}

static enum relation compare_descriptors(
        struct abi_descriptor ours, const struct abi_descriptor *theirs)
{
    if (!memcmp(&ours, theirs, sizeof(ours)))
        return EQUAL;
    ours.flags &= ~(uint32_t)(ABI_DESCRIPTOR_ATOMIC | ABI_DESCRIPTOR_RAW);
    if (!memcmp(&ours, theirs, sizeof(ours)))
        return NEWER_FLAGS;
    return UNEXPLAINED;
}

static enum relation compare_results(
        const struct scan_result *ours, const struct scan_result *theirs)
{
    enum relation worst = EQUAL;

    if (ours->result != theirs->result)
        return ours->result == ABI_OK ? PEER_REFUSES : UNEXPLAINED;
    if (ours->count != theirs->count)
        return UNEXPLAINED;
    for (uint32_t i = 0; i < ours->count; i++) {
        enum relation relation = compare_descriptors(ours->items[i], &theirs->items[i]);

        if (relation > worst)
            worst = relation;
    }
    return worst;
}

START_TEST(scans_agree_across_the_corpus)
{
    struct library peer = library_open(PEER, RTLD_LOCAL);
    struct scan_result ours,
            *theirs = mmap(NULL, sizeof(*theirs), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    size_t counts[RELATION_COUNT] = {0};

    ck_assert_ptr_ne(theirs, MAP_FAILED);
    open_adapter(RTLD_LOCAL);
    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        enum relation relation = PEER_CRASHES;

        if (corpus_is_root_signature(file))
            continue;
        scan_with(&client.adapter, &file->bytes, &ours);
        ck_assert_msg(ours.result == (corpus_is_malformed(file) ? ABI_INVALID_SHADER : ABI_OK),
                "%s: result %d", file->name, ours.result);
        ck_assert_uint_le(ours.count, COUNT_OF(ours.items));
        if (scan_in_child(&peer, &file->bytes, theirs))
            relation = compare_results(&ours, theirs);
        if (relation > NEWER_FLAGS)
            printf("%s: %s\n", file->name, relation_names[relation]);
        counts[relation]++;
    }
    for (size_t i = 0; i < RELATION_COUNT; i++)
        printf("%5zu %s\n", counts[i], relation_names[i]);
    ck_assert_int_eq(fflush(stdout), 0);
    ck_assert_uint_eq(counts[UNEXPLAINED], 0);
    /* A peer that fails on everything would otherwise pass. */
    ck_assert_uint_gt(counts[EQUAL], counts[PEER_CRASHES] + counts[PEER_REFUSES]);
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
