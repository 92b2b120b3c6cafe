/* Guards on what translation costs, by counts that do not depend on the machine. */
#include <string.h>

#include "support/counting_allocator.h"
#include "support/peer_options.h"
#include "tally.h"

enum {
    MAX_ALLOCATOR_CALLS = 8,

    /* What `dxlift-bench` reports for libvkd3d-shader 1.2 on benchmark.txt. */
    PEER_SHADERS = 1089,
    PEER_BYTES = 10740708,
    MAX_PERCENT_OF_PEER = 55,
};

static const char *stays_within_memory(
        const struct bytes *shader, const struct dxlift_options *options)
{
    struct allocation_counts counts = {0};
    struct dxlift_options counted = *options;
    struct dxlift_module module;
    enum dxlift_result result;

    counted.allocator = counting_allocator(&counts);
    result = dxlift_translate(shader->data, shader->size, &counted, &module);
    dxlift_module_free(&module);
    if (result)
        return dxlift_result_name(result);
    if (!counts.calls || counts.calls > MAX_ALLOCATOR_CALLS)
        return fault("%zu allocator calls", counts.calls);
    if (counts.peak > promised_peak_memory(shader->size))
        return fault("a peak of %zu bytes for a container of %zu", counts.peak, shader->size);
    return counts.held ? fault("%zu bytes are never released", counts.held) : NULL;
}

START_TEST(allocator_calls_and_peak_memory)
{
    check_every_shader(stays_within_memory, &(struct dxlift_options){0}, "defaults");
    check_every_shader(stays_within_memory, &peer_like_options, "as the peer");
}
END_TEST

START_TEST(output_size)
{
    struct corpus lists = corpus_load("/benchmark.txt");
    size_t shaders = 0, bytes = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        struct dxlift_module module;

        if (!strstr((const char *)lists.files[0].bytes.data, file->name))
            continue;
        ck_assert_int_eq(
                dxlift_translate(file->bytes.data, file->bytes.size, &peer_like_options, &module),
                DXLIFT_OK);
        shaders++;
        bytes += module.size;
        dxlift_module_free(&module);
    }
    corpus_free(&lists);
    ck_assert_uint_eq(shaders, PEER_SHADERS);
    ck_assert_uint_le(bytes, (size_t)PEER_BYTES / 100 * MAX_PERCENT_OF_PEER);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("budgets");

    tcase_add_test(tests, allocator_calls_and_peak_memory);
    if (corpus_is_own())
        tcase_add_test(tests, output_size);
    return run_corpus_suite("costs on the corpus", ".dxbc", tests);
}
