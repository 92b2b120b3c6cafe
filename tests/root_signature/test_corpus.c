/* The corpus's root signatures, which Microsoft's compiler wrote. */
#include <string.h>

#include "corpus.h"
#include "example.h"
#include "suite.h"

static struct corpus corpus;

static uint32_t word_at(const uint8_t *bytes, size_t offset)
{
    uint32_t word;

    memcpy(&word, bytes + offset, sizeof(word));
    return word;
}

/* The RTS0 chunk with its tag and size, or no data. */
static struct dxlift_blob find_chunk(const uint8_t *container)
{
    for (size_t i = 0; i < word_at(container, 28); i++) {
        const uint8_t *chunk = container + word_at(container, 32 + 4 * i);

        if (!memcmp(chunk, "RTS0", 4))
            return (struct dxlift_blob){chunk, 8 + (size_t)word_at(chunk, 4)};
    }
    return (struct dxlift_blob){0};
}

static void expect_same(const char *name, struct dxlift_blob a, struct dxlift_blob b)
{
    ck_assert_msg(a.data && b.data && a.size == b.size && !memcmp(a.data, b.data, a.size),
            "%s changed", name);
}

START_TEST(serialising_gives_the_same_bytes)
{
    size_t alone = 0, embedded = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        struct dxlift_blob chunk = find_chunk(file->bytes.data);
        struct dxlift_root_signature *signature;
        struct dxlift_blob *blob;

        if (!chunk.data)
            continue;
        signature = must_parse(file->bytes.data, file->bytes.size);
        blob = must_serialize(signature);
        expect_same(file->name, find_chunk(blob->data), chunk);
        if (corpus_is_root_signature(file)) {
            expect_same(
                    file->name, *blob, (struct dxlift_blob){file->bytes.data, file->bytes.size});
            alone++;
        } else {
            embedded++;
        }
        dxlift_free(blob);
        dxlift_free(signature);
    }
    ck_assert(alone && embedded);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signatures of the corpus");
    TCase *tests = tcase_create("corpus");
    int status;

    if (!corpus_is_own())
        corpus_lacks("known root signatures");
    corpus = corpus_load(".dxbc");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, serialising_gives_the_same_bytes);
    suite_add_tcase(suite, tests);
    status = run_suite(suite);
    corpus_free(&corpus);
    return status;
}
