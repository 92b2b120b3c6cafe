#include "harness/layout.h"

#include "dxlift_vulkan.h"

enum {
    DESCRIPTOR_TYPE_COUNT = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1
};

/* The bindings of one set. */
struct set {
    VkDescriptorSetLayoutBinding *bindings;
    uint32_t count;
};

static bool create_stages(struct gpu *gpu, struct layout *layout)
{
    const struct program *program = layout->program;

    for (unsigned i = 0; i < STAGE_COUNT && gpu_ok(gpu); i++) {
        VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                .codeSize = program->stages[i].size,
                .pCode = program->stages[i].code};
        VkShaderStageFlagBits stage = dxlift_vk_stage(i);
        VkShaderModule module = VK_NULL_HANDLE;

        if (!info.pCode)
            continue;
        (void)gpu_own(gpu, vkCreateShaderModule(gpu->device, &info, NULL, &module),
                VK_OBJECT_TYPE_SHADER_MODULE, &module);
        layout->stages[layout->stage_count++] = (VkPipelineShaderStageCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = stage,
                .module = module,
                .pName = program->entry_points[i] ? program->entry_points[i] : "main",
                .pSpecializationInfo = &program->specialization};
        layout->stage_flags |= stage;
    }
    return gpu_ok(gpu);
}

/* A program's stages may be GLSL, which reports nothing, so each descriptor stands for a module
 * that uses it, and all stages see it. */
static bool declare(struct gpu *gpu, struct layout *layout, struct set *sets,
        const struct descriptor *descriptor)
{
    const struct dxlift_used_binding used = {.descriptor_type = descriptor->type,
            .set = descriptor->set,
            .binding = descriptor->binding,
            .descriptor_count = descriptor->element < descriptor->array_length
                    ? descriptor->array_length
                    : descriptor->element + 1};
    const struct dxlift_module module = {.bindings = &used, .binding_count = 1};
    struct set *set;

    if (descriptor->set >= MAX_SETS)
        return gpu_fail(
                gpu, "descriptor set %u is past the last, %d", descriptor->set, MAX_SETS - 1);
    set = &sets[descriptor->set];
    if (layout->set_count < dxlift_vk_set_count(&module))
        layout->set_count = dxlift_vk_set_count(&module);
    if (dxlift_vk_merge_bindings(&module, used.set, 0, set->bindings, &set->count,
                (uint32_t)layout->program->descriptor_count))
        return gpu_fail(gpu, "slot %u.%u is given descriptors of two types", descriptor->set,
                descriptor->binding);
    for (uint32_t i = 0; i < set->count; i++)
        set->bindings[i].stageFlags = layout->stage_flags;
    return true;
}

static bool is_null(const struct view *view)
{
    return !view->buffer && !view->image && !view->sampler;
}

static bool check_view(struct gpu *gpu, const struct descriptor *descriptor)
{
    const struct view *view = &descriptor->view;
    const char *needed = "buffer";
    bool fits = view->buffer != NULL;

    if (descriptor->type == VK_DESCRIPTOR_TYPE_SAMPLER) {
        needed = "sampler";
        fits = view->sampler != VK_NULL_HANDLE;
    } else if (is_null(view)) {
        return gpu_need(gpu, GPU_NULL_DESCRIPTOR);
    } else if (descriptor->type <= VK_DESCRIPTOR_TYPE_STORAGE_IMAGE) {
        needed = "texture";
        fits = view->image != NULL;
    }
    return fits
            ? gpu_ok(gpu)
            : gpu_fail(gpu, "slot %u.%u needs a %s", descriptor->set, descriptor->binding, needed);
}

static void write_descriptor(
        struct gpu *gpu, const struct layout *layout, const struct descriptor *descriptor)
{
    const struct view *view = &descriptor->view;
    VkDescriptorImageInfo image = {view->sampler, VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL};
    VkDescriptorBufferInfo buffer = {VK_NULL_HANDLE, 0, VK_WHOLE_SIZE};
    VkBufferView texels = VK_NULL_HANDLE;
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = layout->sets[descriptor->set],
            .dstBinding = descriptor->binding,
            .dstArrayElement = descriptor->element,
            .descriptorCount = 1,
            .descriptorType = descriptor->type,
            .pImageInfo = &image,
            .pBufferInfo = &buffer,
            .pTexelBufferView = &texels};

    if (!check_view(gpu, descriptor))
        return;
    if (descriptor->type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE)
        image.imageView = view_as_image(gpu, view, VK_IMAGE_USAGE_SAMPLED_BIT);
    else if (descriptor->type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        image.imageView = view_as_image(gpu, view, VK_IMAGE_USAGE_STORAGE_BIT);
    else if (descriptor->type <= VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER)
        texels = view_as_texels(gpu, view);
    else if (view->buffer)
        buffer = (VkDescriptorBufferInfo){view->buffer->handle, view->offset, view->size};
    if (gpu_ok(gpu))
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

static void write_binding(struct gpu *gpu, const struct layout *layout, uint32_t set,
        const VkDescriptorSetLayoutBinding *binding)
{
    const struct program *program = layout->program;
    bool repeat = binding->descriptorType == VK_DESCRIPTOR_TYPE_SAMPLER
            || !gpu->abilities[GPU_NULL_DESCRIPTOR];

    for (uint32_t element = 0; element < binding->descriptorCount; element++) {
        struct descriptor chosen = {.set = set,
                .binding = binding->binding,
                .element = element,
                .type = binding->descriptorType};

        for (size_t i = 0; i < program->descriptor_count; i++) {
            const struct descriptor *given = &program->descriptors[i];

            if (given->set == set && given->binding == binding->binding
                    && (given->element == element || (repeat && is_null(&chosen.view))))
                chosen.view = given->view;
        }
        write_descriptor(gpu, layout, &chosen);
    }
}

static bool allocate_sets(struct gpu *gpu, struct layout *layout, const struct set *sets,
        const VkDescriptorSetLayout *set_layouts)
{
    VkDescriptorPoolSize sizes[DESCRIPTOR_TYPE_COUNT];
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
            .maxSets = MAX_SETS,
            .poolSizeCount = DESCRIPTOR_TYPE_COUNT,
            .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
            .descriptorSetCount = layout->set_count,
            .pSetLayouts = set_layouts};

    for (unsigned type = 0; type < DESCRIPTOR_TYPE_COUNT; type++)
        sizes[type] = (VkDescriptorPoolSize){(VkDescriptorType)type, 1};
    for (const struct set *set = sets; set < sets + layout->set_count; set++) {
        for (uint32_t i = 0; i < set->count; i++)
            sizes[set->bindings[i].descriptorType].descriptorCount +=
                    set->bindings[i].descriptorCount;
    }
    return gpu_own(gpu, vkCreateDescriptorPool(gpu->device, &pool, NULL, &info.descriptorPool),
                   VK_OBJECT_TYPE_DESCRIPTOR_POOL, &info.descriptorPool)
            && gpu_check(gpu, vkAllocateDescriptorSets(gpu->device, &info, layout->sets),
                    "allocating descriptors");
}

static bool create_sets(struct gpu *gpu, struct layout *layout, VkDescriptorSetLayout *set_layouts)
{
    const struct program *program = layout->program;
    struct set sets[MAX_SETS] = {0};

    for (unsigned i = 0; i < MAX_SETS; i++)
        sets[i].bindings = gpu_allocate(gpu, program->descriptor_count * sizeof(*sets->bindings));
    for (size_t i = 0; i < program->descriptor_count; i++) {
        if (!declare(gpu, layout, sets, &program->descriptors[i]))
            return false;
    }
    for (uint32_t i = 0; i < layout->set_count; i++) {
        VkDescriptorSetLayoutCreateInfo info = {
                .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                .bindingCount = sets[i].count,
                .pBindings = sets[i].bindings};

        if (!gpu_own(gpu, vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &set_layouts[i]),
                    VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, &set_layouts[i]))
            return false;
    }
    if (layout->set_count && !allocate_sets(gpu, layout, sets, set_layouts))
        return false;
    for (uint32_t set = 0; set < layout->set_count; set++) {
        for (uint32_t i = 0; i < sets[set].count; i++)
            write_binding(gpu, layout, set, &sets[set].bindings[i]);
    }
    return gpu_ok(gpu);
}

bool layout_create(struct gpu *gpu, const struct program *program, struct layout *layout)
{
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    VkPushConstantRange push = {.size = program->push_size};
    VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
            .pSetLayouts = set_layouts,
            .pushConstantRangeCount = push.size != 0,
            .pPushConstantRanges = &push};

    *layout = (struct layout){.program = program};
    if (push.size > gpu->properties.limits.maxPushConstantsSize)
        return gpu_lack(gpu, "large-push-constants");
    if (!create_stages(gpu, layout) || !create_sets(gpu, layout, set_layouts))
        return false;
    push.stageFlags = layout->stage_flags;
    info.setLayoutCount = layout->set_count;
    return gpu_own(gpu, vkCreatePipelineLayout(gpu->device, &info, NULL, &layout->handle),
            VK_OBJECT_TYPE_PIPELINE_LAYOUT, &layout->handle);
}

bool layout_begin(struct gpu *gpu, const struct layout *layout, VkPipeline pipeline)
{
    const struct program *program = layout->program;
    VkPipelineBindPoint point = layout->stage_flags & VK_SHADER_STAGE_COMPUTE_BIT
            ? VK_PIPELINE_BIND_POINT_COMPUTE
            : VK_PIPELINE_BIND_POINT_GRAPHICS;

    if (!gpu_begin(gpu))
        return false;
    vkCmdBindPipeline(gpu->commands, point, pipeline);
    if (layout->set_count)
        vkCmdBindDescriptorSets(
                gpu->commands, point, layout->handle, 0, layout->set_count, layout->sets, 0, NULL);
    if (program->push_size)
        vkCmdPushConstants(gpu->commands, layout->handle, layout->stage_flags, 0,
                program->push_size, program->push_data);
    return true;
}
