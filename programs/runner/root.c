/* Builds a root signature, and takes the bindings from dxlift's layout of it. */
#include "arguments.h"
#include "commands.h"
#include "names.h"

enum {
    MAX_ROOT_ENTRIES = 64,
    ADDRESS_CLAMP = 3 /* D3D12_TEXTURE_ADDRESS_MODE_CLAMP */
};

struct root {
    struct dxlift_root_signature signature;
    struct dxlift_root_parameter parameters[MAX_ROOT_ENTRIES];
    struct dxlift_root_range ranges[MAX_ROOT_ENTRIES];
    struct dxlift_static_sampler samplers[MAX_ROOT_ENTRIES];
    uint32_t range_count;
    uint32_t table_bases[MAX_ROOT_ENTRIES]; /* By parameter. */
};

static uint32_t next_entry(struct test *t, uint32_t *count)
{
    if (*count == MAX_ROOT_ENTRIES)
        fail(t, "the root signature has more than %d entries of a kind", MAX_ROOT_ENTRIES);
    return (*count)++;
}

static uint32_t take_visibility(struct test *t)
{
    /* By D3D12_SHADER_VISIBILITY. */
    static const char *const stages[] = {
            "all", "vertex", "hull", "domain", "geometry", "pixel", NULL};

    return key_choice(t, "stage", stages, 0);
}

static struct name take_register(struct test *t, enum dxlift_class first, enum dxlift_class last)
{
    struct name name = take_name(t);

    if (name.kind < first || name.kind > last)
        fail(t, "%s does not fit that part of a root signature", spell_name(t, name));
    return name;
}

static struct dxlift_root_parameter *add_parameter(
        struct test *t, struct root *root, uint32_t type, struct name name)
{
    uint32_t index = next_entry(t, &root->signature.parameter_count);

    root->parameters[index] = (struct dxlift_root_parameter){
            .type = type, .visibility = take_visibility(t), .reg = name.index, .space = name.space};
    return &root->parameters[index];
}

static void add_constants(struct test *t, struct root *root)
{
    struct name name = take_register(t, DXLIFT_CLASS_CBV, DXLIFT_CLASS_CBV);
    uint32_t count = parse_number(t, required_key(t, "count"));

    add_parameter(t, root, DXLIFT_ROOT_CONSTANTS, name)->value_count = count;
}

static void add_descriptor(struct test *t, struct root *root)
{
    static const uint32_t types[] = {[DXLIFT_CLASS_SRV] = DXLIFT_ROOT_SRV,
            [DXLIFT_CLASS_UAV] = DXLIFT_ROOT_UAV,
            [DXLIFT_CLASS_CBV] = DXLIFT_ROOT_CBV};
    struct name name = take_register(t, DXLIFT_CLASS_SRV, DXLIFT_CLASS_CBV);

    (void)add_parameter(t, root, types[name.kind], name);
}

static void add_table(struct test *t, struct root *root)
{
    struct dxlift_root_parameter *table =
            add_parameter(t, root, DXLIFT_ROOT_TABLE, (struct name){0});

    table->ranges = root->ranges + root->range_count;
    root->table_bases[table - root->parameters] = key_number(t, "base", 0);
}

static void add_range(struct test *t, struct root *root)
{
    struct name name = take_register(t, DXLIFT_CLASS_SRV, DXLIFT_CLASS_SAMPLER);
    uint32_t count = root->signature.parameter_count;
    struct dxlift_root_range range = {.resource_class = name.kind,
            .count = key_number_or(t, "count", "unbounded", 1),
            .first_register = name.index,
            .space = name.space,
            .offset = key_number(t, "offset", DXLIFT_ROOT_APPEND)};

    if (!count || root->parameters[count - 1].type != DXLIFT_ROOT_TABLE)
        fail(t, "a range must follow 'root table' or another range");
    root->ranges[next_entry(t, &root->range_count)] = range;
    root->parameters[count - 1].range_count++;
}

/* Its state is that of the `sampler` command, since the layout only gives it a place. */
static void add_sampler(struct test *t, struct root *root)
{
    struct name name = take_register(t, DXLIFT_CLASS_SAMPLER, DXLIFT_CLASS_SAMPLER);
    struct dxlift_static_sampler sampler = {.address_u = ADDRESS_CLAMP,
            .address_v = ADDRESS_CLAMP,
            .address_w = ADDRESS_CLAMP,
            .reg = name.index,
            .space = name.space,
            .visibility = take_visibility(t)};

    root->samplers[next_entry(t, &root->signature.sampler_count)] = sampler;
}

static void take_layout(struct test *t, struct root *root)
{
    const struct dxlift_options options = {.switches = t->options.switches};
    uint32_t flags = take_flag(t, "heaps") ? DXLIFT_ROOT_LAYOUT_HEAPS : 0;
    struct dxlift_root_layout *layout;
    struct dxlift_error error;

    if (take_flag(t, "addresses"))
        flags |= DXLIFT_ROOT_LAYOUT_ADDRESSES;
    if (dxlift_root_signature_layout(&root->signature, flags, &options, &layout, &error))
        fail(t, "dxlift refuses the root signature: %s", error.message);
    gpu_defer(t->gpu, dxlift_free, layout);
    if (layout->binding_count > MAX_BINDINGS)
        fail(t, "there are more than %d bindings", MAX_BINDINGS);

    t->binding_count = layout->binding_count;
    t->unbound_is_error = true;
    for (uint32_t i = 0; i < layout->binding_count; i++) {
        t->bindings[i] = layout->bindings[i];
        t->heap_bases[i] = layout->bindings[i].kind == DXLIFT_BIND_HEAP
                ? root->table_bases[layout->sources[i]]
                : 0;
    }
}

void command_root(struct test *t)
{
    static const char *const parts[] = {
            "constants", "descriptor", "table", "range", "sampler", "layout", NULL};
    static void (*const readers[])(struct test *, struct root *) = {
            add_constants, add_descriptor, add_table, add_range, add_sampler, take_layout};

    if (!t->root) {
        t->root = allocate(t, sizeof(*t->root));
        t->root->signature = (struct dxlift_root_signature){.version = DXLIFT_ROOT_VERSION_1_1,
                .parameters = t->root->parameters,
                .samplers = t->root->samplers};
    }
    readers[take_choice(t, "a part of a root signature", parts)](t, t->root);
}
