#include "compare.h"

#include <inttypes.h>
#include <string.h>

#include "harness/pipeline.h"
#include "support/validate.h"

static struct comparison failure(enum verdict verdict, const char *reason)
{
    struct comparison result = {.verdict = verdict};

    snprintf(result.reason, sizeof(result.reason), "%.*s", (int)strcspn(reason, "\n"), reason);
    return result;
}

static const struct word_buffer *contents_of(
        const struct memory *memory, const struct dxlift_used_binding *binding)
{
    if (binding->resource_class == DXLIFT_CLASS_CBV)
        return &memory->constants[binding->first_register];
    if (binding->resource_class == DXLIFT_CLASS_SRV)
        return &memory->views[binding->first_register];
    return &memory->uavs[binding->first_register];
}

/* `memory` holds the inputs, and gets what the program leaves in its UAVs. */
static bool run_module(struct gpu *gpu, const struct dxlift_module *module, struct memory *memory)
{
    struct descriptor *descriptors =
            gpu_allocate(gpu, (module->binding_count + 1) * sizeof(*descriptors));
    struct program program = {.stages[DXLIFT_STAGE_COMPUTE] = {module->code, module->size},
            .descriptors = descriptors,
            .descriptor_count = module->binding_count};

    for (uint32_t i = 0; i < module->binding_count; i++) {
        const struct dxlift_used_binding *binding = &module->bindings[i];
        const struct word_buffer *contents = contents_of(memory, binding);

        descriptors[i] = (struct descriptor){.set = binding->set,
                .binding = binding->binding,
                .type = (VkDescriptorType)binding->descriptor_type,
                .view = buffer_create(gpu, contents->words, 4 * (size_t)contents->count)};
    }
    if (!gpu_dispatch(gpu, &program, 1, 1, 1))
        return false;
    for (uint32_t i = 0; i < module->binding_count; i++) {
        const struct view *view = &descriptors[i].view;

        if (module->bindings[i].resource_class == DXLIFT_CLASS_UAV)
            memcpy(memory->uavs[module->bindings[i].first_register].words, view->buffer->data,
                    view->size);
    }
    return true;
}

static struct comparison compare_memory(const struct memory *actual, const struct memory *expected)
{
    struct comparison result = {.verdict = VERDICT_SAME};

    for (unsigned slot = 0; slot < BUFFER_SLOTS; slot++) {
        const uint32_t *got = actual->uavs[slot].words, *wanted = expected->uavs[slot].words;

        for (uint32_t i = 0; i < expected->uavs[slot].count; i++) {
            if (got[i] == wanted[i])
                continue;
            result.verdict = VERDICT_DIFFERENT;
            snprintf(result.reason, sizeof(result.reason),
                    "word %" PRIu32 " of u%u is 0x%08" PRIx32 ", not 0x%08" PRIx32, i, slot, got[i],
                    wanted[i]);
            return result;
        }
    }
    return result;
}

static struct comparison check_module(
        const struct trial *trial, const struct sample *sample, const struct dxlift_module *module)
{
    struct memory actual = sample->memory, expected;
    struct validation validation;

    if (!validate_spirv(module->code, module->size, trial->target, &validation))
        return failure(VERDICT_INVALID, validation.message);
    if (!run_module(trial->gpu, module, &actual))
        return failure(VERDICT_NOT_RUN, trial->gpu->error);
    sample_interpret(sample, &expected);
    return compare_memory(&actual, &expected);
}

struct comparison compare(const struct trial *trial, const struct sample *sample)
{
    struct dxlift_options options = {.target = trial->target,
            .missing_features = trial->gpu->missing_features,
            .granted_features = trial->granted_features,
            .switches = trial->switches | DXLIFT_SWITCH_ZERO_INDEXABLE_TEMPS
                    | (trial->variables ? DXLIFT_SWITCH_VARIABLES : 0)};
    struct dxlift_text_result container = sample_assemble(sample);
    struct dxlift_module module;
    struct comparison result;

    if (dxlift_translate(container.data, container.size, &options, &module) == DXLIFT_OK)
        result = check_module(trial, sample, &module);
    else
        result = failure(VERDICT_REFUSED, module.message);
    gpu_reset(trial->gpu);
    dxlift_module_free(&module);
    dxlift_text_free(&container);
    return result;
}
