/* The commands that fill in dxlift_options, and those that say what the host puts where. */

#include <string.h>

#include "arguments.h"
#include "commands.h"
#include "names.h"
#include "translate.h"
#include "values.h"
#include "host.h"

static uint64_t take_bits(struct test *t, const char *what, const char *(*name_of)(uint64_t))
{
    uint64_t bits = 0;

    do {
        const char *word = take_word(t, format_text(t, "a %s", what));

        if (!find_bit(word, name_of))
            fail(t, "'%s' is not a %s of dxlift", word, what);
        bits |= find_bit(word, name_of);
    } while (peek_word(t));
    return bits;
}

void command_require(struct test *t)
{
    do {
        const char *word = take_word(t, "a feature");
        uint64_t feature = find_bit(word, dxlift_feature_name);
        uint64_t control = find_bit(word, dxlift_switch_name);
        int ability = find_choice(word, gpu_ability_names);

        if (!feature && !control && ability < 0)
            fail(t, "'%s' is not a feature", word);
        if (ability >= 0)
            (void)gpu_need(t->gpu, (enum gpu_ability)ability);
        else if (feature & gpu_lacked_features(t->gpu))
            (void)gpu_lack(t->gpu, "%s", dxlift_feature_name(feature));
        else if (control & t->gpu->missing_switches)
            (void)gpu_lack(t->gpu, "%s", dxlift_switch_name(control));
    } while (peek_word(t));
}

void command_target(struct test *t)
{
    t->options.target = take_choice(t, "a target", target_names);
}

void command_without(struct test *t)
{
    const uint64_t parts =
            2 * DXLIFT_FEATURE_NON_UNIFORM_STORAGE_BUFFER - DXLIFT_FEATURE_RUNTIME_ARRAY;
    uint64_t features = take_bits(t, "feature", dxlift_feature_name);

    t->options.missing_features |= features;
    t->options.denied_features |= features;
    t->options.granted_features &= ~features;
    /* A variant must not give back in parts what the case takes away. */
    if (features & (DXLIFT_FEATURE_DESCRIPTOR_INDEXING | DXLIFT_FEATURE_DYNAMIC_INDEXING))
        t->options.granted_features &= ~(t->variant->granted_features & parts);
}

void command_with(struct test *t)
{
    uint64_t features = take_bits(t, "feature", dxlift_feature_name);

    t->options.missing_features &= ~features;
    t->options.denied_features &= ~features;
    t->options.granted_features |= features & DXLIFT_GRANTABLE_FEATURES;
}

void command_switch(struct test *t)
{
    if (take_flag(t, "off"))
        t->options.switches &= ~take_bits(t, "switch", dxlift_switch_name);
    else
        t->options.switches |= take_bits(t, "switch", dxlift_switch_name);
}

static bool update_slot(struct test *t, const char *key, struct dxlift_descriptor_slot *slot)
{
    const char *text = key_text(t, key);

    if (text)
        *slot = parse_slot(t, text);
    return text != NULL;
}

void command_option(struct test *t)
{
    static const char *const unbound[] = {"automatic", "error", NULL};
    struct dxlift_options *options = &t->options;
    const char *entry_point = key_text(t, "entry-point");

    if (entry_point)
        options->entry_point = entry_point;
    update_number(t, "storage-buffer-alignment", &options->storage_buffer_alignment);
    options->memory_limit = key_number(t, "memory-limit", (uint32_t)options->memory_limit);
    t->automatic_given |= update_slot(t, "automatic", &options->automatic);
    (void)update_slot(t, "offset-buffer", &options->offset_buffer);
    options->use_push_buffer |= update_slot(t, "push-buffer", &options->push_buffer);
    t->unbound_is_error = key_choice(t, "unbound", unbound, t->unbound_is_error);

    take_pipeline_options(t);
}

void command_parameter(struct test *t)
{
    static const char *const names[] = {"sample-count", "layer-count", "viewport-count",
            "heap-limit", "sampler-heap-limit", "max-tess-factor", "view-ids", "view-viewports",
            NULL};
    static const char *const sources[] = {
            "", "literal", "specialization", "push", "uniform", "buffer-length", NULL};
    unsigned index = take_choice(t, "a parameter", names);
    struct dxlift_parameter parameter = {.source = take_choice(t, "a source", sources)};

    if (index == PARAMETER_COUNT + DXLIFT_INDEX_MAX_TESS_FACTOR) {
        float factor = (float)parse_real(t, required_key(t, "value"));

        memcpy(&t->parameter_values[index], &factor, sizeof(factor));
    } else {
        t->parameter_values[index] = required_number(t, "value");
    }
    if (parameter.source == DXLIFT_PARAMETER_LITERAL) {
        parameter.value = t->parameter_values[index];
    } else if (parameter.source == DXLIFT_PARAMETER_SPECIALIZATION) {
        parameter.id = required_number(t, "id");
        parameter.value = key_number(t, "default", 0);
    } else if (parameter.source == DXLIFT_PARAMETER_BUFFER_LENGTH) {
        parameter.value = required_number(t, "size");
    } else {
        parameter.offset = required_number(t, "offset");
    }
    if (parameter.source >= DXLIFT_PARAMETER_UNIFORM_BUFFER)
        parameter.buffer = parse_slot(t, required_key(t, "slot"));
    *case_parameter(t, index) = parameter;
    if (index >= PARAMETER_COUNT) {
        t->options.parameters = t->parameters;
        t->options.parameter_count = LISTED_PARAMETERS;
    }
}

static void take_binding_place(struct test *t, struct dxlift_binding *binding, uint32_t *base)
{
    uint32_t kind = binding->kind;
    bool has_base = kind == DXLIFT_BIND_HEAP || kind == DXLIFT_BIND_ADDRESS_TABLE;
    bool has_element = has_base || kind == DXLIFT_BIND_ARRAY;

    if (has_element || kind == DXLIFT_BIND_FLAT) {
        struct dxlift_descriptor_slot slot = parse_slot(t, required_key(t, "slot"));

        binding->set = slot.set;
        binding->binding = slot.binding;
    }
    if (has_element)
        binding->element = key_number(t, "element", 0);
    *base = has_base ? key_number(t, "base", 0) : 0;
    if (has_base || kind == DXLIFT_BIND_ROOT_CONSTANTS || kind == DXLIFT_BIND_ADDRESS)
        binding->push_offset = required_number(t, "push");
}

void command_bind(struct test *t)
{
    static const char *const kinds[] = {"flat", "array", "heap", "root-constants", "address",
            "address-table", "automatic", "vendor-extension", NULL};
    static const char *const shapes[] = {
            "image", "texel-buffer", "storage-buffer", "uniform-buffer", NULL};
    static const char *const flags[] = {
            "runtime-array", "16-bit-index", "offset-buffer", "indirect-table"};
    static const char *const dimensions[] = {"", "", "1d", "2d", "2d-ms", "3d", "cube", "1d-array",
            "2d-array", "2d-ms-array", "cube-array", NULL};
    struct name name = take_name(t);
    struct dxlift_binding binding = {
            .resource_class = name.kind, .space = name.space, .first_register = name.index};

    if (name.kind > DXLIFT_CLASS_INSTANCES)
        fail(t, "%s needs no binding", spell_name(t, name));
    if (t->binding_count == MAX_BINDINGS)
        fail(t, "there are more than %d bindings", MAX_BINDINGS);
    binding.kind = take_choice(t, "a kind of binding", kinds);
    take_binding_place(t, &binding, &t->heap_bases[t->binding_count]);
    binding.count = key_number_or(t, "count", "unbounded", 0);
    binding.size = key_number(t, "size", 0);
    binding.stage_mask = key_choices(t, "stages", stage_names);
    binding.shapes = key_choices(t, "shapes", shapes);
    binding.preferred_shapes = (uint16_t)key_choices(t, "prefer", shapes);
    binding.table_offset = key_number(t, "table-offset", 0);
    binding.dimension = key_choice(t, "dimension", dimensions, DXLIFT_DIMENSION_NONE);
    for (unsigned i = 0; i < COUNT_OF(flags); i++)
        binding.flags |= (uint32_t)take_flag(t, flags[i]) << i;
    t->bindings[t->binding_count++] = binding;
    if (!t->automatic_given)
        t->options.automatic.binding = FIRST_AUTOMATIC_BINDING;
}

void command_push(struct test *t)
{
    uint32_t offset = parse_number(t, take_word(t, "an offset"));
    struct values values = take_required_values(t, NULL);

    if (offset > MAX_PUSH_SIZE || values.count > (MAX_PUSH_SIZE - offset) / 4)
        fail(t, "push data ends at byte %d", MAX_PUSH_SIZE);
    for (size_t i = 0; i < values.count; i++)
        store_value(t, &values, i, t->push_data + offset, i);
    memset(t->push_given + offset, true, 4 * values.count);
}

void command_descriptor(struct test *t)
{
    static const char *const types[] = {"sampler", "", "sampled-image", "storage-image",
            "uniform-texel-buffer", "storage-texel-buffer", "uniform-buffer", "storage-buffer",
            NULL};
    struct named_descriptor *descriptor = allocate(t, sizeof(*descriptor));

    descriptor->slot = parse_slot(t, take_word(t, "a slot such as 0.1"));
    descriptor->type = take_choice(t, "a descriptor type", types);
    descriptor->name = take_name(t);
    descriptor->next = t->descriptors;
    t->descriptors = descriptor;
}
