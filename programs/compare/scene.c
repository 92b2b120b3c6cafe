#include "scene.h"

#include <stdio.h>
#include <string.h>

#include "resources.h"

enum {
    /* What an output holds until it is written: a depth, and no likely result. */
    UNWRITTEN = 0x3ef0dead,
    /* The inputs, the render targets and the depth. */
    MAX_STAGE_STORAGES = MAX_TARGETS + 2,
    REGISTER_WORDS = INTERFACE_REGISTERS * VERTEX_COUNT * 4
};

/* Groups that a shader cannot tell apart would race, so only the axes that it reads get two. */
static void count_groups(const struct listing *listing, uint32_t *groups)
{
    struct instruction inst;

    groups[0] = groups[1] = groups[2] = 1;
    for (const char *cursor = listing->text; read_instruction(&cursor, &inst);) {
        if (strcmp(inst.opcode, "dcl_input")
                || !is_among(inst.operands[0].file, "vthreadid vthreadgroupid "))
            continue;
        for (unsigned axis = 0; axis < 3; axis++)
            groups[axis] = inst.operands[0].mask >> axis & 1 ? 2 : groups[axis];
    }
}

static struct storage *add_output(struct gpu *gpu, struct scene *scene, uint32_t use_count)
{
    struct storage *storage = &scene->storages[scene->storage_count++];

    storage->is_output = true;
    storage->uses = (struct uses){gpu_allocate(gpu, use_count * sizeof(struct use)), use_count};
    storage->ignored = gpu_allocate(gpu, use_count * sizeof(bool));
    for (uint32_t i = 0; i < use_count; i++)
        storage->ignored[i] = true;
    return storage;
}

static void mark_unwritten(struct storage *storage)
{
    for (size_t i = 0; i < storage->word_count; i++)
        storage->contents[i] = UNWRITTEN;
}

static void compare_element(
        struct storage *storage, uint32_t first, const struct dxlift_signature_element *element)
{
    for (unsigned c = 0; c < 4; c++) {
        if (!((element->mask & element->used_mask) >> c & 1))
            continue;
        storage->ignored[first + c] = false;
        if (element->component_type == DXLIFT_COMPONENT_FLOAT)
            storage->uses.words[first + c].flags = USE_STORED_FLOAT;
    }
}

static void add_vertex_outputs(struct gpu *gpu, struct scene *scene)
{
    const struct dxlift_signature *outputs = &scene->reflection->outputs;
    struct storage *storage = add_output(gpu, scene, 4 * INTERFACE_REGISTERS);

    strcpy(storage->name, "o");
    storage->shape = SHAPE_REGISTERS;
    storage_create_buffer(gpu, storage, NULL, REGISTER_WORDS);
    mark_unwritten(storage);
    /* No later stage can read the layer or the viewport back. */
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct dxlift_signature_element *element = &outputs->elements[i];

        if (element->reg < INTERFACE_REGISTERS && element->system_value <= DXLIFT_SV_CULL_DISTANCE)
            compare_element(storage, 4 * element->reg, element);
    }
    scene->vertex_outputs = storage;
}

static struct storage *add_attachment(struct gpu *gpu, struct scene *scene, const char *format)
{
    struct image image = {
            format_find(format), VK_IMAGE_VIEW_TYPE_2D, .extent = {TARGET_SIZE, TARGET_SIZE, 1}};
    struct storage *storage = add_output(gpu, scene, image.format->channels);

    storage_create_image(gpu, storage, &image);
    mark_unwritten(storage);
    return storage;
}

static void add_targets(struct gpu *gpu, struct scene *scene)
{
    static const char *const formats[] = {"rgba32_float", "rgba32_uint", "rgba32_sint"};
    const struct dxlift_signature *outputs = &scene->reflection->outputs;
    struct storage *targets[MAX_TARGETS] = {0};

    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct dxlift_signature_element *element = &outputs->elements[i];
        uint32_t reg = element->reg;

        if (reg >= MAX_TARGETS)
            continue;
        if (!targets[reg]) {
            targets[reg] = add_attachment(gpu, scene, formats[element->component_type % 3]);
            snprintf(targets[reg]->name, sizeof(targets[reg]->name), "o%u", reg);
            scene->targets[reg] = targets[reg]->view;
        }
        compare_element(targets[reg], 0, element);
    }
    /* Where there is no colour, the depth shows which pixels were discarded. */
    if (scene->reflection->flags & (DXLIFT_SHADER_WRITES_DEPTH | DXLIFT_SHADER_WRITES_COVERAGE)
            || (scene->reflection->flags & DXLIFT_SHADER_DISCARDS && !outputs->count)) {
        struct storage *depth = add_attachment(gpu, scene, "d32_float");

        strcpy(depth->name, "oDepth");
        depth->ignored[0] = false;
        depth->uses.words[0].flags = USE_STORED_FLOAT;
        scene->depth = depth->view;
    }
}

bool scene_create(struct gpu *gpu, const struct shader *shader, const struct listing *listing,
        const struct translation *sides, struct scene *scene)
{
    const struct dxlift_reflection *reflection = shader->reflection;
    const struct uses *uses = find_uses(gpu, listing, reflection);
    size_t most = DISTINCT_PER_RANGE * reflection->resource_count + MAX_STAGE_STORAGES;
    struct storage *inputs;

    *scene = (struct scene){reflection, .storages = gpu_allocate(gpu, most * sizeof(*inputs))};
    count_groups(listing, scene->groups);
    if (!create_resources(gpu, uses, sides, scene) || reflection->stage == DXLIFT_STAGE_COMPUTE)
        return gpu_ok(gpu);

    scene->inputs = inputs = &scene->storages[scene->storage_count++];
    *inputs = (struct storage){
            "v", SHAPE_REGISTERS, .uses = uses[reflection->resource_count], .is_seeded = true};
    storage_create_buffer(gpu, inputs, NULL, REGISTER_WORDS);
    if (reflection->stage == DXLIFT_STAGE_VERTEX)
        add_vertex_outputs(gpu, scene);
    else
        add_targets(gpu, scene);
    return gpu_ok(gpu);
}

void scene_seed(struct scene *scene, uint32_t seed)
{
    for (uint32_t i = 0; i < scene->storage_count; i++)
        storage_seed(&scene->storages[i], seed, i);
}

bool scene_restore(struct gpu *gpu, const struct scene *scene, uint32_t noise, unsigned noise_bits)
{
    if (!gpu_begin(gpu))
        return false;
    for (uint32_t i = 0; i < scene->storage_count; i++) {
        storage_restore(&scene->storages[i], noise, noise_bits);
        storage_record_copy(gpu, &scene->storages[i], true);
    }
    return gpu_submit(gpu);
}

bool scene_read_back(struct gpu *gpu, const struct scene *scene)
{
    if (!gpu_begin(gpu))
        return false;
    for (uint32_t i = 0; i < scene->storage_count; i++) {
        if (scene->storages[i].is_output)
            storage_record_copy(gpu, &scene->storages[i], false);
    }
    return gpu_submit(gpu);
}
