#include "example.h"

#include <check.h>

void example_init(struct example *example)
{
    *example = (struct example){.signature = {.version = DXLIFT_ROOT_VERSION_1_2,
                                        .parameters = example->parameters,
                                        .samplers = &example->sampler,
                                        .parameter_count = PARAMETER_COUNT,
                                        .sampler_count = 1},
            .parameters = {[CONSTANTS] = {.type = DXLIFT_ROOT_CONSTANTS, .value_count = 3},
                    [TABLE] = {.ranges = example->ranges, .range_count = 3},
                    [SAMPLER_TABLE] = {.visibility = VISIBLE_PIXEL,
                            .ranges = &example->sampler_range,
                            .range_count = 1},
                    [ROOT_CBV] = {.type = DXLIFT_ROOT_CBV, .visibility = VISIBLE_VERTEX, .reg = 1},
                    [ROOT_SRV] = {.type = DXLIFT_ROOT_SRV, .reg = 4},
                    [ROOT_UAV] = {.type = DXLIFT_ROOT_UAV}},
            .ranges = {{DXLIFT_CLASS_SRV, 4, 0, 0, 0, DXLIFT_ROOT_APPEND},
                    {DXLIFT_CLASS_UAV, 2, 2, 0, 0, DXLIFT_ROOT_APPEND},
                    {DXLIFT_CLASS_CBV, DXLIFT_UNBOUNDED, 0, 1, 0, 10}},
            .sampler_range = {DXLIFT_CLASS_SAMPLER, 2, 0, 0, 0, 0},
            .sampler = {.address_u = 3, .address_v = 4, .address_w = 1, .reg = 2}};
}

struct dxlift_root_signature *must_parse(const void *data, size_t size)
{
    struct dxlift_root_signature *signature;
    struct dxlift_error error;

    ck_assert_msg(!dxlift_root_signature_parse(data, size, NULL, &signature, &error), "%s",
            error.message);
    return signature;
}

struct dxlift_blob *must_serialize(const struct dxlift_root_signature *signature)
{
    struct dxlift_blob *blob;
    struct dxlift_error error;

    ck_assert_msg(
            !dxlift_root_signature_serialize(signature, NULL, &blob, &error), "%s", error.message);
    return blob;
}

struct dxlift_root_signature *must_convert(
        const struct dxlift_root_signature *signature, enum dxlift_root_version version)
{
    struct dxlift_root_signature *converted;
    struct dxlift_error error;

    ck_assert_msg(!dxlift_root_signature_convert(signature, version, NULL, &converted, &error),
            "%s", error.message);
    return converted;
}

struct dxlift_root_layout *must_lay_out(
        const struct dxlift_root_signature *signature, uint32_t flags)
{
    struct dxlift_root_layout *layout;
    struct dxlift_error error;

    ck_assert_msg(!dxlift_root_signature_layout(signature, flags, NULL, &layout, &error), "%s",
            error.message);
    return layout;
}
