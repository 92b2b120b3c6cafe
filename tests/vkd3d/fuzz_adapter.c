/* libFuzzer target for the adapter. An input is a container, whose checksum is mended. The chain of
 * structs is drawn from the checksum that the input came with, so any shader is a seed, and
 * mutating those 16 bytes varies the call.
 *
 * Build it with dxbc/checksum.c and the adapter's sources, except forward.c: this file takes its
 * place, so that the real library stays out of the run. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dxbc/checksum.h"
#include "forward.h"
#include "support/validate.h"

#define MAX_ITEMS 80
#define CHECKSUM_OFFSET 4
#define CHECKSUM_END 20
#define HEADER_SIZE 32

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
abi_compile_function vkd3d_shader_compile;
abi_scan_function vkd3d_shader_scan;

struct results {
    struct abi_descriptors descriptors;
    struct abi_signatures signatures;
    struct abi_sampler_pairs sampler_pairs;
    struct abi_tessellation tessellation;
};

struct fuzz {
    uint64_t state;
    struct results scanned; /* What a client would have learnt from a scan before. */
    struct results results;

    struct abi_request request;
    struct abi_interface interface;
    struct abi_offsets offsets;
    struct abi_target target;
    struct abi_parameters parameters;
    struct abi_stream_output stream_output;
    struct abi_varyings varyings;
    struct abi_link unknown;

    struct abi_option options[4];
    struct abi_binding bindings[MAX_ITEMS];
    struct abi_counter counters[MAX_ITEMS];
    struct abi_offset offset_items[MAX_ITEMS];
    struct abi_push_block push_blocks[2];
    uint32_t extensions[8];
    uint32_t swizzles[10];
    struct abi_short_parameter short_parameter;
    struct abi_parameter parameter_items[2];
    struct abi_capture captures[4];
    uint32_t strides[5];
    struct abi_varying varying;
};

bool forward_is_possible(enum entry_point entry)
{
    (void)entry;
    return false;
}

bool forward_is_running(void)
{
    return false;
}

int forward(enum entry_point entry, const struct abi_request *request, struct abi_code *code,
        char **messages)
{
    (void)entry, (void)request, (void)code, (void)messages;
    abort();
}

static void require(bool condition, const char *complaint)
{
    if (!condition) {
        (void)fprintf(stderr, "%s\n", complaint);
        abort();
    }
}

static uint32_t random_word(struct fuzz *f)
{
    f->state = f->state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(f->state >> 32);
}

static uint32_t below(struct fuzz *f, uint32_t limit)
{
    return random_word(f) % limit;
}

/* Mostly the sensible value, so that many calls get as far as a module. */
static uint32_t usually(struct fuzz *f, uint32_t value)
{
    if (below(f, 64))
        return value;
    return below(f, 2) ? below(f, 8) : random_word(f);
}

static void maybe_chain(
        struct fuzz *f, struct abi_link *link, enum abi_link_type type, uint32_t percent)
{
    struct abi_link *before = &f->request.link;

    if (below(f, 100) >= percent)
        return;
    while (before->next && below(f, 2))
        before = before->next;
    *link = (struct abi_link){type, before->next};
    before->next = link;
}

static void chain_results(struct fuzz *f, struct results *results, uint32_t percent)
{
    maybe_chain(f, &results->descriptors.link, ABI_LINK_DESCRIPTORS, percent);
    maybe_chain(f, &results->signatures.link, ABI_LINK_SIGNATURES, percent);
    maybe_chain(f, &results->sampler_pairs.link, ABI_LINK_SAMPLER_PAIRS, percent);
    maybe_chain(f, &results->tessellation.link, ABI_LINK_TESSELLATION, percent);
}

static void free_results(struct results *results)
{
    struct abi_signatures *all = &results->signatures;
    const struct abi_signature *signatures[] = {&all->inputs, &all->outputs, &all->patch_constants};

    for (size_t i = 0; i < ARRAY_SIZE(signatures); i++) {
        for (uint32_t e = 0; e < signatures[i]->count; e++)
            free(signatures[i]->elements[e].semantic);
        free(signatures[i]->elements);
    }
    free(results->descriptors.items);
    free(results->sampler_pairs.items);
}

static void draw_binding(struct fuzz *f, const struct abi_descriptor *descriptor, uint32_t i)
{
    struct abi_binding *binding = &f->bindings[i];
    bool is_buffer = descriptor->dimension == DXLIFT_DIMENSION_BUFFER;

    binding->resource_class = usually(f, descriptor->resource_class);
    binding->space = descriptor->space;
    binding->reg = usually(f, descriptor->reg);
    binding->visibility = usually(f, ABI_VISIBLE_ALL);
    binding->flags = usually(f, is_buffer ? ABI_BINDS_BUFFER : ABI_BINDS_IMAGE);
    binding->slot.set = usually(f, 0);
    binding->slot.binding = usually(f, i);
    binding->slot.count = usually(f, descriptor->count);
    f->counters[i] = (struct abi_counter){binding->space, binding->reg, binding->visibility,
            {1, i, binding->slot.count}, usually(f, 0)};
    f->offset_items[i].element = usually(f, below(f, 3));
    f->offset_items[i].table = usually(f, below(f, 2) ? ABI_NO_TABLE : below(f, 4));
}

static void draw_interface(struct fuzz *f)
{
    uint32_t count = min_u32(f->scanned.descriptors.count, MAX_ITEMS);

    for (uint32_t i = 0; i < count; i++)
        draw_binding(f, &f->scanned.descriptors.items[i], i);
    for (uint32_t i = 0; i < ARRAY_SIZE(f->push_blocks); i++) {
        f->push_blocks[i].reg = below(f, 3);
        f->push_blocks[i].offset = usually(f, 16 + 64 * i + 4 * below(f, 4));
        f->push_blocks[i].size = usually(f, 4 * below(f, 12));
    }
    f->interface = (struct abi_interface){
            .bindings = f->bindings, .push_blocks = f->push_blocks, .counters = f->counters};
    f->interface.binding_count = below(f, 8) ? count : below(f, MAX_ITEMS);
    f->interface.counter_count = below(f, 2) ? count : 0;
    f->interface.push_block_count = below(f, ARRAY_SIZE(f->push_blocks) + 1);
    maybe_chain(f, &f->interface.link, ABI_LINK_INTERFACE, 80);

    f->offsets.tables_offset = usually(f, 0);
    f->offsets.table_count = usually(f, 4);
    f->offsets.bindings = below(f, 4) ? f->offset_items : NULL;
    f->offsets.counters = below(f, 2) ? f->offset_items : NULL;
    maybe_chain(f, &f->offsets.link, ABI_LINK_OFFSETS, 40);
}

static void draw_parameters(struct fuzz *f)
{
    for (uint32_t i = 0; i < ARRAY_SIZE(f->parameter_items); i++) {
        struct abi_parameter *item = &f->parameter_items[i];

        item->name = i ? below(f, ABI_PARAMETER_FOG_SOURCE + 2) : ABI_PARAMETER_SAMPLE_COUNT;
        item->kind = below(f, ABI_KIND_BUFFER + 2);
        item->type = below(f, ABI_TYPE_VEC4 + 1);
        for (uint32_t w = 0; w < ARRAY_SIZE(item->words); w++)
            item->words[w] = usually(f, 4 * below(f, 3));
    }
    f->parameters.items = f->parameter_items;
    f->parameters.count = below(f, ARRAY_SIZE(f->parameter_items) + 1);
    maybe_chain(f, &f->parameters.link, ABI_LINK_PARAMETERS, 30);
}

static void draw_target(struct fuzz *f)
{
    static const char *const names[] = {NULL, "", "main", "another_entry_point"};

    for (uint32_t i = 0; i < ARRAY_SIZE(f->extensions); i++)
        f->extensions[i] = below(f, ABI_EXTENSION_INTERLOCK + 2);
    for (uint32_t i = 0; i < ARRAY_SIZE(f->swizzles); i++)
        f->swizzles[i] = random_word(f);
    f->short_parameter.name = usually(f, ABI_PARAMETER_SAMPLE_COUNT);
    f->short_parameter.kind = below(f, ABI_KIND_BUFFER + 1);
    f->short_parameter.word = usually(f, 4);
    f->target = (struct abi_target){.extensions = f->extensions,
            .parameters = &f->short_parameter,
            .swizzles = f->swizzles};
    f->target.entry_point = names[below(f, ARRAY_SIZE(names))];
    f->target.environment = usually(f, ABI_ENVIRONMENT_VULKAN_1_0 + below(f, 2));
    f->target.extension_count = below(f, ARRAY_SIZE(f->extensions) + 1);
    f->target.parameter_count = below(f, 2);
    f->target.dual_source = !below(f, 4);
    f->target.swizzle_count = below(f, ARRAY_SIZE(f->swizzles) + 1);
    maybe_chain(f, &f->target.link, ABI_LINK_TARGET, 80);
}

static void draw_outputs(struct fuzz *f)
{
    const struct abi_signature *outputs = &f->scanned.signatures.outputs;

    if (!outputs->count)
        return;
    for (uint32_t i = 0; i < ARRAY_SIZE(f->captures); i++) {
        uint32_t index = below(f, outputs->count);
        const struct abi_element *output = &outputs->elements[index];
        struct abi_capture *capture = &f->captures[i];

        capture->stream = usually(f, output->stream);
        capture->semantic = below(f, 8) ? output->semantic : NULL;
        capture->semantic_index = output->semantic_index;
        capture->first_component = (uint8_t)usually(f, 0);
        capture->component_count = (uint8_t)usually(f, mask_count(output->mask));
        capture->buffer = (uint8_t)usually(f, output->stream);
        f->strides[i] = usually(f, 64 * below(f, 2));
        f->varying = (struct abi_varying){usually(f, index), output->reg, output->mask};
    }
    f->stream_output = (struct abi_stream_output){.captures = f->captures, .strides = f->strides};
    f->stream_output.capture_count = below(f, ARRAY_SIZE(f->captures) + 1);
    f->stream_output.stride_count = below(f, ARRAY_SIZE(f->strides) + 1);
    maybe_chain(f, &f->stream_output.link, ABI_LINK_STREAM_OUTPUT, 25);

    f->varyings = (struct abi_varyings){.items = &f->varying, .count = 1};
    maybe_chain(f, &f->varyings.link, ABI_LINK_VARYINGS, 10);
}

static void draw_request(struct fuzz *f)
{
    for (uint32_t i = 0; i < ARRAY_SIZE(f->options); i++) {
        f->options[i].name = below(f, ABI_OPTION_FEATURES + 2);
        f->options[i].value = below(f, f->options[i].name == ABI_OPTION_API_VERSION ? 20 : 3);
    }
    f->request.link.next = NULL;
    f->request.options = f->options;
    f->request.option_count = below(f, ARRAY_SIZE(f->options) + 1);
    draw_interface(f);
    draw_parameters(f);
    draw_target(f);
    draw_outputs(f);
    chain_results(f, &f->results, 20);
    maybe_chain(f, &f->unknown, ABI_LINK_TESSELLATION + 1, 10);
}

static void check_compile(struct fuzz *f, bool was_scanned)
{
    struct validation validation;
    struct abi_code code;
    char *messages;

    if (vkd3d_shader_compile(&f->request, &code, &messages) == ABI_OK) {
        bool is_1_1 = f->target.link.type && f->target.environment == ABI_ENVIRONMENT_VULKAN_1_1;

        require(was_scanned, "compile accepts what scan refuses");
        require(validate_spirv(code.data, code.size,
                        is_1_1 ? DXLIFT_TARGET_VULKAN_1_1 : DXLIFT_TARGET_VULKAN_1_0, &validation),
                validation.message);
    } else {
        require(messages && !code.data, "a failure has code, or no message");
        require(!f->results.descriptors.items && !f->results.signatures.inputs.elements,
                "a failure leaves scan results");
    }
    free((void *)code.data);
    free(messages);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *container = malloc(size ? size : 1);
    struct fuzz f = {.request = {.source = {container, size},
                             .source_format = ABI_SOURCE_DXBC,
                             .target_format = ABI_TARGET_SPIRV,
                             .log_level = ABI_LOG_ERRORS}};
    bool was_scanned;

    require(container, "out of memory");
    memcpy(container, data, size);
    if (size >= HEADER_SIZE) {
        for (size_t i = CHECKSUM_OFFSET; i < CHECKSUM_END; i++)
            f.state = f.state * 131 + data[i];
        checksum_store(container, size, CHECKSUM_RETAIL);
    }

    chain_results(&f, &f.scanned, 100);
    was_scanned = vkd3d_shader_scan(&f.request, NULL) == ABI_OK;
    draw_request(&f);
    check_compile(&f, was_scanned);

    free_results(&f.scanned);
    free_results(&f.results);
    free(container);
    return 0;
}
