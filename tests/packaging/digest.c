/* For each file named on standard input, prints hashes of all that the libraries make of it, so
 * that builds by other compilers and for other systems can be compared. Only ISO C is used. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "dxlift_text.h"
#include "support/file.h"

static const struct dxlift_options variants[] = {
        {.target = DXLIFT_TARGET_VULKAN_1_1},
        {.target = DXLIFT_TARGET_VULKAN_1_3,
                .granted_features = DXLIFT_GRANTABLE_FEATURES,
                .switches = DXLIFT_SWITCH_DEBUG_NAMES | DXLIFT_SWITCH_INSERT_BARRIERS
                        | DXLIFT_SWITCH_EXPLICIT_NAN | DXLIFT_SWITCH_REPAIR_UTOF},
        {.target = DXLIFT_TARGET_VULKAN_1_0,
                .missing_features = DXLIFT_FEATURE_DEMOTE | DXLIFT_FEATURE_READ_WITHOUT_FORMAT,
                .switches = DXLIFT_SWITCH_VARIABLES | DXLIFT_SWITCH_TEXEL_BUFFERS
                        | DXLIFT_SWITCH_EMULATE_SINCOS},
};

/* The hash is FNV-1a. */
static void print_digest(
        enum dxlift_result result, const void *data, size_t size, const char *message)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    if (result == DXLIFT_OK)
        printf(" %016" PRIx64, hash);
    else
        printf(" (%s: %s)", dxlift_result_name(result), message);
}

static void digest_modules(const struct bytes *dxbc)
{
    for (size_t i = 0; i < sizeof(variants) / sizeof(*variants); i++) {
        struct dxlift_module module;
        struct dxlift_key key = {0};
        enum dxlift_result result = dxlift_translate(dxbc->data, dxbc->size, &variants[i], &module);

        print_digest(result, module.code, module.size, module.message);
        dxlift_module_free(&module);
        result = dxlift_cache_key(dxbc->data, dxbc->size, &variants[i], &key, NULL);
        print_digest(result, key.bytes, sizeof(key.bytes), "");
    }
}

static void digest_text(const struct bytes *dxbc)
{
    struct dxlift_text_result text, container;
    enum dxlift_result result = dxlift_disassemble(dxbc->data, dxbc->size, NULL, &text);

    print_digest(result, text.data, text.size, text.message);
    if (result == DXLIFT_OK) {
        result = dxlift_assemble(text.data, text.size, NULL, &container);
        print_digest(result, container.data, container.size, container.message);
        dxlift_text_free(&container);
    }
    dxlift_text_free(&text);
}

int main(void)
{
    char path[FILENAME_MAX];

    while (fgets(path, sizeof(path), stdin)) {
        struct bytes dxbc;

        path[strcspn(path, "\r\n")] = 0;
        if (!read_file(path, &dxbc)) {
            perror(path);
            return EXIT_FAILURE;
        }
        printf("%s", path);
        digest_modules(&dxbc);
        digest_text(&dxbc);
        printf("\n");
        free(dxbc.data);
    }
    return fflush(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
}
