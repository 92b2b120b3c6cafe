/* A target for tests/fuzz/mutation.c: with and without its fast paths, the library must give the
 * same module or the same refusal. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "slow.h"
#include "target.h"

static void compare(const uint8_t *data, size_t size, const struct dxlift_options *options)
{
    struct dxlift_module fast, slow;

    if (dxlift_translate(data, size, options, &fast) != translate_slowly(data, size, options, &slow)
            || fast.size != slow.size || strcmp(fast.message, slow.message)
            || fast.features != slow.features
            || (fast.size && memcmp(fast.code, slow.code, fast.size))) {
        fprintf(stderr, "with fast paths: %zu bytes, \"%s\"\nwithout: %zu bytes, \"%s\"\n",
                fast.size, fast.message, slow.size, slow.message);
        abort();
    }
    dxlift_module_free(&fast);
    dxlift_module_free(&slow);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    struct dxlift_shader *shader;
    struct dice dice = {size};
    struct host host = {0};

    compare(data, size, &unchecked);
    if (dxlift_shader_parse(data, size, &unchecked, &shader, NULL) != DXLIFT_OK)
        return 0;
    for (size_t i = 0; i < SEED_SIZE; i++)
        dice.state = dice.state * 257 + data[SEED_OFFSET + i];
    draw_host(&host, dxlift_shader_reflect(shader), &dice);
    host.options.switches |= DXLIFT_SWITCH_SKIP_CHECKSUM;
    compare(data, size, &host.options);
    dxlift_shader_free(shader);
    return 0;
}
