/* For any bytes and any options: a module that spirv-val accepts, or an error with a message.
 * The input is a container. Its checksum seeds the options, and is then mended. */
#include <stdio.h>
#include <stdlib.h>

#include "dxbc/container.h"
#include "host.h"
#include "support/validate.h"
#include "target.h"

struct heap {
    size_t calls;
    size_t failing_call; /* Counted from 1; 0 means that none fails. */
    size_t blocks;
    uint8_t filling;
};

static void require(bool holds, const char *complaint)
{
    if (holds)
        return;
    fprintf(stderr, "finding: %s\n", complaint);
    abort();
}

/* Two heaps with different fillings show an output that depends on unwritten memory. */
static void *allocate(void *user, size_t size)
{
    struct heap *heap = user;
    void *block;

    if (++heap->calls == heap->failing_call)
        return NULL;
    block = malloc(size);
    require(block, "the fuzzer is out of memory");
    heap->blocks++;
    return memset(block, heap->filling, size);
}

static void release(void *user, void *block)
{
    ((struct heap *)user)->blocks--;
    free(block);
}

static void check_report(enum dxlift_result result, const struct dxlift_module *module, size_t size)
{
    require(!result == !module->message[0], "the result and the message disagree");
    require(!result == !!module->code, "the result and the code disagree");
    require(module->offset <= size, "the fault lies outside the input");
    for (const char *c = module->message; *c; c++)
        require(*c >= ' ' && *c <= '~', "the message is not printable");
}

static void check_module(const struct dxlift_module *module, const struct dxlift_options *options)
{
    struct validation validation;

    require(!(module->features & options->missing_features), "a missing feature is used");
    require(!(module->features & DXLIFT_GRANTABLE_FEATURES & ~options->granted_features),
            "a feature is used that was not granted");
    require(validate_spirv(module->code, module->size, options->target, &validation)
                    || (module->features & NEWEST_FEATURES
                            && strstr(validation.message, "Invalid capability operand")),
            validation.message);
}

static void check_required_features(const struct dxlift_shader *shader)
{
    const struct dxlift_options options = {
            .missing_features = ~dxlift_shader_reflect(shader)->required_features};
    struct dxlift_module module;

    require(dxlift_shader_translate(shader, &options, &module) != DXLIFT_ERROR_MISSING_FEATURE,
            module.message);
    dxlift_module_free(&module);
}

/* What reads less of a container than a translation must take all that one does. */
static void check_lighter_calls(const uint8_t *container, size_t size,
        const struct dxlift_options *options, enum dxlift_result translated)
{
    struct dxlift_signatures *signatures;
    struct dxlift_error error;
    struct dxlift_key key;

    require(!dxlift_cache_key(container, size, options, &key, &error) || translated, error.message);
    require(!dxlift_signatures_parse(container, size, options, &signatures, &error) || translated,
            error.message);
    dxlift_free(signatures);
}

static void check_same_when_parsed(const struct dxlift_shader *shader,
        const struct dxlift_options *options, const struct dxlift_module *expected)
{
    struct heap heap = {.filling = 0xff};
    struct dxlift_options own = *options;
    struct dxlift_module module;

    own.allocator.user = &heap;
    dxlift_shader_translate(shader, &own, &module);
    require(!strcmp(module.message, expected->message) && module.size == expected->size
                    && (!module.size || !memcmp(module.code, expected->code, module.size)),
            "a parsed shader translates differently");
    dxlift_module_free(&module);
}

static void check_failed_allocation(
        const uint8_t *container, size_t size, const struct dxlift_options *options, size_t call)
{
    struct heap heap = {.failing_call = call, .filling = 0xa5};
    struct dxlift_options own = *options;
    struct dxlift_module module;

    own.allocator.user = &heap;
    require(dxlift_translate(container, size, &own, &module) == DXLIFT_ERROR_OUT_OF_MEMORY,
            "a failed allocation gives another result");
    check_report(DXLIFT_ERROR_OUT_OF_MEMORY, &module, size);
    require(!heap.blocks, "a block leaks after a failed allocation");
}

static void check_container(const uint8_t *container, size_t size, struct dice *dice)
{
    struct heap heap = {0};
    struct dxlift_shader *shader;
    struct dxlift_module module;
    enum dxlift_result result;
    struct dxlift_error error;
    struct host host = {0};

    if (!dxlift_shader_parse(container, size, NULL, &shader, &error))
        draw_host(&host, dxlift_shader_reflect(shader), dice);
    if (shader)
        check_required_features(shader);
    if (!VALIDATES_FLOAT_CONTROLS_2)
        host.options.switches &= ~(uint64_t)DXLIFT_SWITCH_FLOAT_CONTROLS_2;
    host.options.allocator = (struct dxlift_allocator){allocate, release, &heap};

    result = dxlift_translate(container, size, &host.options, &module);
    check_report(result, &module, size);
    if (shader)
        check_same_when_parsed(shader, &host.options, &module);
    else
        require(!strcmp(error.message, module.message), "parsing refuses for another reason");
    if (result == DXLIFT_OK) {
        check_module(&module, &host.options);
        check_failed_allocation(container, size, &host.options, 1 + roll_below(dice, heap.calls));
    }
    check_lighter_calls(container, size, &host.options, result);
    dxlift_module_free(&module);
    dxlift_shader_free(shader);
    require(!heap.blocks, "a block leaks");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct dxlift_options unchecked = {.switches = DXLIFT_SWITCH_SKIP_CHECKSUM};
    uint8_t *copy = malloc(size ? size : 1);
    struct container container;
    struct dice dice = {0};
    struct diag diag;

    require(copy, "the fuzzer is out of memory");
    memcpy(copy, data, size);
    diag_init(&diag, NULL);
    if (container_parse(&container, data, size, &unchecked, &diag)) {
        for (size_t i = 0; i < SEED_SIZE; i++)
            dice.state = dice.state * 257 + data[SEED_OFFSET + i];
        checksum_store(copy, container.size, CHECKSUM_RETAIL);
    }
    check_container(copy, size, &dice);
    free(copy);
    return 0;
}
