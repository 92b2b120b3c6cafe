/* dxlift against libvkd3d-shader on the corpus: each parses, converts and serialises by itself. */
#include <string.h>
#include <vkd3d_shader.h>

#include "corpus.h"
#include "example.h"
#include "suite.h"

static struct corpus corpus;

static struct vkd3d_shader_code peer_serialize(
        const struct vkd3d_shader_versioned_root_signature_desc *parsed, uint32_t version)
{
    struct vkd3d_shader_versioned_root_signature_desc converted = {0};
    struct vkd3d_shader_code code;

    if (parsed->version == version) {
        ck_assert_int_eq(vkd3d_shader_serialize_root_signature(parsed, &code, NULL), VKD3D_OK);
        return code;
    }
    ck_assert_int_eq(vkd3d_shader_convert_root_signature(&converted, version, parsed), VKD3D_OK);
    ck_assert_int_eq(vkd3d_shader_serialize_root_signature(&converted, &code, NULL), VKD3D_OK);
    vkd3d_shader_free_root_signature(&converted);
    return code;
}

static void compare(const char *name, const struct dxlift_root_signature *ours,
        const struct vkd3d_shader_versioned_root_signature_desc *theirs, uint32_t version)
{
    struct dxlift_root_signature *converted = must_convert(ours, version);
    struct dxlift_blob *blob = must_serialize(converted);
    struct vkd3d_shader_code code = peer_serialize(theirs, version);

    ck_assert_msg(blob->size == code.size && !memcmp(blob->data, code.code, code.size),
            "%s differs", name);
    vkd3d_shader_free_shader_code(&code);
    dxlift_free(blob);
    dxlift_free(converted);
}

START_TEST(both_give_the_same_container)
{
    size_t compared = 0;

    for (const struct corpus_file *file = corpus.files; file < corpus.files + corpus.count;
            file++) {
        struct vkd3d_shader_code code = {file->bytes.data, file->bytes.size};
        struct vkd3d_shader_versioned_root_signature_desc theirs = {0};
        struct dxlift_root_signature *ours;
        int status = vkd3d_shader_parse_root_signature(&code, &theirs, NULL);

        dxlift_root_signature_parse(code.code, code.size, NULL, &ours, NULL);
        ck_assert_msg(!ours == (status < 0 || !theirs.version), "only one parses %s", file->name);
        if (!ours)
            continue;
        compare(file->name, ours, &theirs, _i);
        compared++;
        vkd3d_shader_free_root_signature(&theirs);
        dxlift_free(ours);
    }
    ck_assert_uint_gt(compared, 0);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("root signatures against libvkd3d-shader");
    TCase *tests = tcase_create("peer");
    int status;

    if (!corpus_is_own())
        corpus_lacks("known root signatures");
    corpus = corpus_load(".dxbc");
    tcase_set_timeout(tests, 120);
    tcase_add_loop_test(tests, both_give_the_same_container, DXLIFT_ROOT_VERSION_1_0,
            DXLIFT_ROOT_VERSION_1_1 + 1);
    suite_add_tcase(suite, tests);
    status = run_suite(suite);
    corpus_free(&corpus);
    return status;
}
