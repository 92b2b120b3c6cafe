/* Whatever parses and validates must survive a round trip, a conversion and a layout. */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "dxlift.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void check_round_trip(const struct dxlift_root_signature *signature)
{
    struct dxlift_root_signature *again;
    struct dxlift_blob *first, *second;

    require(!dxlift_root_signature_serialize(signature, NULL, &first, NULL));
    require(!dxlift_root_signature_parse(first->data, first->size, NULL, &again, NULL));
    require(!dxlift_root_signature_serialize(again, NULL, &second, NULL));
    require(first->size == second->size && !memcmp(first->data, second->data, first->size));
    dxlift_free(second);
    dxlift_free(again);
    dxlift_free(first);
}

static void check_layout(const struct dxlift_root_signature *signature, uint32_t flags)
{
    struct dxlift_root_layout *layout;

    if (dxlift_root_signature_layout(signature, flags, NULL, &layout, NULL))
        return;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        const struct dxlift_binding *binding = &layout->bindings[i];

        require(binding->stage_mask && binding->count);
        require(binding->push_offset + binding->size <= layout->push_size);
        require(binding->kind != DXLIFT_BIND_ADDRESS || binding->push_offset % 8 == 0);
        require(layout->sources[i] < signature->parameter_count + signature->sampler_count);
    }
    dxlift_free(layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dxlift_options options = {
            .switches = DXLIFT_SWITCH_SKIP_CHECKSUM, .memory_limit = 1024 + 8 * size};
    struct dxlift_root_signature *signature, *converted;
    struct dxlift_error error;
    enum dxlift_result result =
            dxlift_root_signature_parse(data, size, &options, &signature, &error);
    bool valid;

    require(result != DXLIFT_ERROR_OUT_OF_MEMORY && !result == !error.message[0]);
    if (result)
        return 0;
    valid = !dxlift_root_signature_validate(signature, NULL, &error);
    for (int version = DXLIFT_ROOT_VERSION_1_0; version <= DXLIFT_ROOT_VERSION_1_2; version++) {
        if (!dxlift_root_signature_convert(signature, version, NULL, &converted, NULL) && valid)
            check_round_trip(converted);
        dxlift_free(converted);
    }
    for (uint32_t flags = 0; flags <= (DXLIFT_ROOT_LAYOUT_HEAPS | DXLIFT_ROOT_LAYOUT_ADDRESSES);
            flags++)
        check_layout(signature, flags);
    dxlift_free(signature);
    return 0;
}
