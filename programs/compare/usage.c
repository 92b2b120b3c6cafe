#include "usage.h"

#include <stdlib.h>
#include <string.h>

#include "flow.h"

/* What the listing calls a resource: "t3", which from model 5.1 on is not its register. */
struct name {
    char file;
    uint32_t number;
};

static const char class_files[] = "tucs"; /* By enum dxlift_class. */

static void note_declaration(const struct dxlift_reflection *reflection,
        const struct instruction *inst, struct name *names)
{
    const struct operand *operand = inst->operands, *last = operand + inst->operand_count - 1;
    uint32_t reg = operand->number, space = 0;

    if (!strcmp(last->file, "space")) {
        reg = (uint32_t)strtoul(strchr(operand->text.start, '[') + 1, NULL, 10);
        space = (uint32_t)strtoul(last->text.start + strlen("space="), NULL, 10);
    }
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];

        if (resource->resource_class <= DXLIFT_CLASS_SAMPLER
                && class_files[resource->resource_class] == operand->file[0]
                && resource->space == space && resource->first_register == reg)
            names[i] = (struct name){operand->file[0], operand->number};
    }
}

static const struct name *name_resources(
        struct gpu *gpu, const struct listing *listing, const struct dxlift_reflection *reflection)
{
    struct name *names = gpu_allocate(gpu, (reflection->resource_count + 1) * sizeof(*names));
    struct instruction inst;

    for (const char *cursor = listing->text; read_instruction(&cursor, &inst);) {
        if (starts_with(inst.opcode, "dcl_") && inst.operand_count
                && is_among(inst.operands[0].file, "t u cb "))
            note_declaration(reflection, &inst, names);
    }
    names[reflection->resource_count].file = 'v';
    return names;
}

static uint32_t word_count(const struct dxlift_resource *resource)
{
    if (resource->resource_class == DXLIFT_CLASS_CBV)
        return (resource->size ? resource->size : MAX_CONSTANT_BYTES) / 4;
    return resource->dimension == DXLIFT_DIMENSION_STRUCTURED && resource->size >= 4
            ? resource->size / 4
            : 1;
}

static void add_use(struct uses *uses, const struct node *node)
{
    for (uint32_t word = node->word; word < uses->count; word += node->step) {
        uses->words[word].flags |= node->use.flags;
        if (node->use.flags & USE_EQUALITY)
            uses->words[word].literal = node->use.literal;
        if (!node->step)
            break;
    }
}

/* A format or a signature settles the type, where there is one. */
static void apply_type(struct use *use, bool is_float)
{
    if (is_float)
        use->flags = (use->flags & (USE_LOOP_EXIT | USE_EQUALITY | USE_TRUNCATED)) | USE_FLOAT
                | USE_STORED_FLOAT;
    else if (!(use->flags & (USE_FLOAT | USE_INTEGER | USE_BITS | USE_HALVES)))
        use->flags |= USE_INTEGER;
}

static void apply_types(const struct dxlift_reflection *reflection, struct uses *uses)
{
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        const struct dxlift_resource *resource = &reflection->resources[i];

        if (resource->dimension && resource->dimension < DXLIFT_DIMENSION_RAW)
            apply_type(uses[i].words, !holds_integers(resource));
    }
    for (uint32_t i = 0; i < reflection->inputs.count; i++) {
        const struct dxlift_signature_element *input = &reflection->inputs.elements[i];

        for (unsigned c = 0; c < 4 && input->reg < INTERFACE_REGISTERS; c++) {
            if (input->mask >> c & 1)
                apply_type(&uses[reflection->resource_count].words[4 * input->reg + c],
                        input->component_type == DXLIFT_COMPONENT_FLOAT);
        }
    }
}

const struct uses *find_uses(
        struct gpu *gpu, const struct listing *listing, const struct dxlift_reflection *reflection)
{
    uint32_t count = reflection->resource_count + 1, node_count;
    const struct name *names = name_resources(gpu, listing, reflection);
    const struct node *nodes = trace_flow(gpu, listing, &node_count);
    struct uses *uses = gpu_allocate(gpu, count * sizeof(*uses));

    for (uint32_t i = 0; i < count; i++) {
        uses[i].count =
                i + 1 < count ? word_count(&reflection->resources[i]) : 4 * INTERFACE_REGISTERS;
        uses[i].words = gpu_allocate(gpu, uses[i].count * sizeof(struct use));
        for (const struct node *node = nodes; node < nodes + node_count; node++) {
            if (node->file && node->file == names[i].file && node->number == names[i].number)
                add_use(&uses[i], node);
        }
    }
    apply_types(reflection, uses);
    return uses;
}
