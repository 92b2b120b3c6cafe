/* Where Direct3D's slots lie in Vulkan, and the descriptors that a draw needs. */
#include "layer.h"

enum {
    HEAP_SET,
    SLOT_SET
};

/* The bindings of one stage. */
enum {
    CONSTANTS_BINDING,
    INSTANCES_BINDING,
    FIRST_SAMPLER,
    FIRST_VIEW = FIRST_SAMPLER + SAMPLER_SLOTS,
    FIRST_UAV = FIRST_VIEW + VIEW_SLOTS,
    FIRST_COUNTER = FIRST_UAV + UAV_SLOTS,
    STAGE_BINDINGS = FIRST_COUNTER + UAV_SLOTS
};

/* clang-format off */
static const struct dxlift_binding slots[] = {
    {.resource_class = DXLIFT_CLASS_CBV, .count = CONSTANT_SLOTS, .binding = CONSTANTS_BINDING,
            .kind = DXLIFT_BIND_ARRAY},
    {.resource_class = DXLIFT_CLASS_INSTANCES, .binding = INSTANCES_BINDING},
    {.resource_class = DXLIFT_CLASS_SRV, .count = VIEW_SLOTS, .binding = FIRST_VIEW},
    {.resource_class = DXLIFT_CLASS_UAV, .count = UAV_SLOTS, .binding = FIRST_UAV},
    {.resource_class = DXLIFT_CLASS_COUNTER, .count = UAV_SLOTS, .binding = FIRST_COUNTER},
};
/* clang-format on */

static struct dxlift_binding sampler_entry(const struct layer *layer, uint32_t stage, uint32_t slot)
{
    const uint64_t heap_needs = DXLIFT_FEATURE_RUNTIME_ARRAY | DXLIFT_FEATURE_DYNAMIC_SAMPLED_IMAGE;
    struct dxlift_binding entry = {.resource_class = DXLIFT_CLASS_SAMPLER, .first_register = slot};

    if ((layer->options.granted_features & heap_needs) == heap_needs) {
        entry.kind = DXLIFT_BIND_HEAP;
        entry.flags = DXLIFT_BINDING_16_BIT_INDEX;
        entry.set = HEAP_SET;
        entry.push_offset = 2 * (stage * SAMPLER_SLOTS + slot);
    } else {
        entry.set = SLOT_SET;
        entry.binding = stage * STAGE_BINDINGS + FIRST_SAMPLER + slot;
    }
    return entry;
}

void fill_table(struct layer *layer, uint32_t stage)
{
    struct dxlift_binding *entry = layer->stages[stage].table;

    for (size_t i = 0; i < COUNT_OF(slots); i++, entry++) {
        *entry = slots[i];
        entry->set = SLOT_SET;
        entry->binding += stage * STAGE_BINDINGS;
    }
    for (uint32_t slot = 0; slot < SAMPLER_SLOTS; slot++)
        *entry++ = sampler_entry(layer, stage, slot);
}

uint16_t create_sampler(struct layer *layer, VkSamplerCreateInfo info)
{
    struct view sampler = sampler_create(layer->gpu, info);

    if (layer->heap_count == HEAP_SIZE) {
        gpu_fail(layer->gpu, "the sampler heap is full");
        return 0;
    }
    /* No element may be left unwritten. */
    for (size_t i = layer->heap_count; i < HEAP_SIZE; i++)
        layer->heap[i] = sampler;
    return layer->heap_count++;
}

static VkDescriptorSetLayout create_set_layout(
        struct gpu *gpu, const struct dxlift_module *const *modules, uint32_t set)
{
    VkDescriptorSetLayoutBinding bindings[LAYER_STAGES * STAGE_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    VkDescriptorSetLayout layout = VK_NULL_HANDLE;

    for (size_t i = 0; i < LAYER_STAGES; i++) {
        if (modules[i]
                && dxlift_vk_merge_bindings(modules[i], set, HEAP_SIZE, bindings,
                        &info.bindingCount, COUNT_OF(bindings)))
            gpu_fail(gpu, "the stages' bindings do not fit in one set");
    }
    gpu_own(gpu, vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout),
            VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, &layout);
    return layout;
}

static bool allocate_sets(
        struct gpu *gpu, const VkDescriptorSetLayout *layouts, VkDescriptorSet *sets)
{
    VkDescriptorPoolSize sizes[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1];
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
            .maxSets = SET_COUNT,
            .poolSizeCount = COUNT_OF(sizes),
            .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
            .descriptorSetCount = SET_COUNT,
            .pSetLayouts = layouts};

    for (size_t type = 0; type < COUNT_OF(sizes); type++)
        sizes[type] = (VkDescriptorPoolSize){(VkDescriptorType)type, LAYER_STAGES * STAGE_BINDINGS};
    return gpu_own(gpu, vkCreateDescriptorPool(gpu->device, &pool, NULL, &info.descriptorPool),
                   VK_OBJECT_TYPE_DESCRIPTOR_POOL, &info.descriptorPool)
            && gpu_check(gpu, vkAllocateDescriptorSets(gpu->device, &info, sets),
                    "allocating descriptors");
}

/* What the game has bound for one element of a variable. */
static const struct view *bound_view(const struct layer *layer, uint32_t stage,
        const struct dxlift_used_binding *used, uint32_t element)
{
    uint32_t slot = used->first_register + element - used->element;

    switch (used->resource_class) {
    case DXLIFT_CLASS_CBV:
        return &layer->stages[stage].constants[slot];
    case DXLIFT_CLASS_SRV:
        return &layer->stages[stage].views[slot];
    case DXLIFT_CLASS_UAV:
        return &layer->uavs[slot];
    case DXLIFT_CLASS_COUNTER:
        return &layer->counters[slot];
    case DXLIFT_CLASS_SAMPLER:
        return &layer->heap[used->set == HEAP_SET ? element : layer->samplers[stage][slot]];
    default:
        return &layer->stages[stage].instances;
    }
}

/* An empty slot becomes a null descriptor, which reads 0 as in Direct3D. */
static void write_descriptor(struct gpu *gpu, VkWriteDescriptorSet write, const struct view *view)
{
    VkDescriptorImageInfo image = {view->sampler, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    VkBufferView texels = VK_NULL_HANDLE;

    if (write.descriptorType == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
        image.imageView = view_as_image(gpu, view, VK_IMAGE_USAGE_SAMPLED_BIT);
    else if (write.descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        image.imageView = view_as_image(gpu, view, VK_IMAGE_USAGE_STORAGE_BIT);
    else if (write.descriptorType < VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER)
        texels = view_as_texels(gpu, view);
    else if (view->buffer)
        buffer = (VkDescriptorBufferInfo){view->buffer->handle, view->offset, view->size};
    write.pImageInfo = &image;
    write.pBufferInfo = &buffer;
    write.pTexelBufferView = &texels;
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void write_descriptors(
        struct layer *layer, const struct dxlift_module *module, const VkDescriptorSet *sets)
{
    for (uint32_t i = 0; i < module->binding_count; i++) {
        const struct dxlift_used_binding *used = &module->bindings[i];
        uint32_t count = used->set == HEAP_SET ? HEAP_SIZE : used->descriptor_count;
        VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                .dstSet = sets[used->set],
                .dstBinding = used->binding,
                .descriptorCount = 1,
                .descriptorType = (VkDescriptorType)used->descriptor_type};

        for (; write.dstArrayElement < count; write.dstArrayElement++)
            write_descriptor(layer->gpu, write,
                    bound_view(layer, module->stage, used, write.dstArrayElement));
    }
}

bool bind_resources(
        struct layer *layer, const struct dxlift_module *const *modules, struct bound_sets *bound)
{
    struct gpu *gpu = layer->gpu;
    VkDescriptorSetLayout layouts[SET_COUNT];
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
            .setLayoutCount = SET_COUNT,
            .pSetLayouts = layouts,
            .pPushConstantRanges = &bound->push};

    *bound = (struct bound_sets){0};
    for (uint32_t set = 0; set < SET_COUNT; set++)
        layouts[set] = create_set_layout(gpu, modules, set);
    if (!gpu_need(gpu, GPU_NULL_DESCRIPTOR) || !allocate_sets(gpu, layouts, bound->sets))
        return false;
    for (size_t i = 0; i < LAYER_STAGES; i++) {
        if (modules[i]) {
            dxlift_vk_merge_push_range(modules[i], &bound->push);
            write_descriptors(layer, modules[i], bound->sets);
        }
    }
    info.pushConstantRangeCount = bound->push.size != 0;
    return gpu_own(gpu, vkCreatePipelineLayout(gpu->device, &info, NULL, &bound->layout),
            VK_OBJECT_TYPE_PIPELINE_LAYOUT, &bound->layout);
}
