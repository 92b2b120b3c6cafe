/* Errors, ownership and submission. */
#include "harness/gpu.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct gpu_object {
    struct gpu_object *older;
    void (*release)(void *);
    void *object;
};

struct vulkan_object {
    VkDevice device;
    VkObjectType type;
    union {
        VkDeviceMemory memory;
        VkBuffer buffer;
        VkBufferView buffer_view;
        VkImage image;
        VkImageView image_view;
        VkSampler sampler;
        VkShaderModule module;
        VkDescriptorSetLayout set_layout;
        VkDescriptorPool descriptor_pool;
        VkPipelineLayout pipeline_layout;
        VkPipeline pipeline;
    } as;
};

const char *const gpu_ability_names[GPU_ABILITY_COUNT + 1] = {"null-descriptor", "robust-buffer",
        "robust-image", "dual-source", "sparse-buffer", "sparse-image", "sparse-strict",
        "conservative", "stream-select", "stream-lines-triangles", "standard-samples"};

bool gpu_fail(struct gpu *gpu, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (gpu_ok(gpu))
        (void)vsnprintf(gpu->error, sizeof(gpu->error), format, arguments);
    va_end(arguments);
    return false;
}

bool gpu_lack(struct gpu *gpu, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (gpu_ok(gpu))
        (void)vsnprintf(gpu->lacking, sizeof(gpu->lacking), format, arguments);
    va_end(arguments);
    return gpu_fail(gpu, "the device lacks %s", gpu->lacking);
}

bool gpu_need(struct gpu *gpu, enum gpu_ability ability)
{
    return gpu->abilities[ability] ? gpu_ok(gpu) : gpu_lack(gpu, "%s", gpu_ability_names[ability]);
}

bool gpu_check(struct gpu *gpu, VkResult result, const char *action)
{
    if (result != VK_SUCCESS)
        return gpu_fail(gpu, "%s failed with VkResult %d", action, (int)result);
    return gpu_ok(gpu);
}

static void *allocate_or_exit(size_t size)
{
    void *block = calloc(1, size ? size : 1);

    if (!block) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void gpu_defer(struct gpu *gpu, void (*release)(void *), void *object)
{
    struct gpu_object *entry = allocate_or_exit(sizeof(*entry));

    *entry = (struct gpu_object){gpu->objects, release, object};
    gpu->objects = entry;
}

void *gpu_allocate(struct gpu *gpu, size_t size)
{
    void *block = allocate_or_exit(size);

    gpu_defer(gpu, free, block);
    return block;
}

static void destroy_vulkan_object(void *pointer)
{
    const struct vulkan_object *object = pointer;
    VkDevice device = object->device;

    switch (object->type) {
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        vkFreeMemory(device, object->as.memory, NULL);
        break;
    case VK_OBJECT_TYPE_BUFFER:
        vkDestroyBuffer(device, object->as.buffer, NULL);
        break;
    case VK_OBJECT_TYPE_BUFFER_VIEW:
        vkDestroyBufferView(device, object->as.buffer_view, NULL);
        break;
    case VK_OBJECT_TYPE_IMAGE:
        vkDestroyImage(device, object->as.image, NULL);
        break;
    case VK_OBJECT_TYPE_IMAGE_VIEW:
        vkDestroyImageView(device, object->as.image_view, NULL);
        break;
    case VK_OBJECT_TYPE_SAMPLER:
        vkDestroySampler(device, object->as.sampler, NULL);
        break;
    case VK_OBJECT_TYPE_SHADER_MODULE:
        vkDestroyShaderModule(device, object->as.module, NULL);
        break;
    case VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT:
        vkDestroyDescriptorSetLayout(device, object->as.set_layout, NULL);
        break;
    case VK_OBJECT_TYPE_DESCRIPTOR_POOL:
        vkDestroyDescriptorPool(device, object->as.descriptor_pool, NULL);
        break;
    case VK_OBJECT_TYPE_PIPELINE_LAYOUT:
        vkDestroyPipelineLayout(device, object->as.pipeline_layout, NULL);
        break;
    case VK_OBJECT_TYPE_PIPELINE:
        vkDestroyPipeline(device, object->as.pipeline, NULL);
        break;
    default:
        abort();
    }
}

bool gpu_own(struct gpu *gpu, VkResult result, VkObjectType type, const void *handle)
{
    if (result == VK_SUCCESS) {
        struct vulkan_object *object = gpu_allocate(gpu, sizeof(*object));

        object->device = gpu->device;
        object->type = type;
        memcpy(&object->as, handle, sizeof(object->as));
        gpu_defer(gpu, destroy_vulkan_object, object);
    }
    return gpu_check(gpu, result,
            type == VK_OBJECT_TYPE_PIPELINE ? "creating the pipeline" : "creating an object");
}

void gpu_reset(struct gpu *gpu)
{
    if (gpu->command_pool)
        (void)vkResetCommandPool(gpu->device, gpu->command_pool, 0);
    while (gpu->objects) {
        struct gpu_object *entry = gpu->objects;

        gpu->objects = entry->older;
        entry->release(entry->object);
        free(entry);
    }
    gpu->error[0] = 0;
    gpu->lacking[0] = 0;
}

bool gpu_begin(struct gpu *gpu)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};

    return gpu_ok(gpu)
            && gpu_check(gpu, vkResetCommandPool(gpu->device, gpu->command_pool, 0), "recording")
            && gpu_check(gpu, vkBeginCommandBuffer(gpu->commands, &info), "recording");
}

bool gpu_submit(struct gpu *gpu)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT
                    | VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT};
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
            .commandBufferCount = 1,
            .pCommandBuffers = &gpu->commands};

    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
            NULL, 0, NULL);
    /* Commands that the validation layer has objected to never reach the driver. */
    if (!gpu_check(gpu, vkEndCommandBuffer(gpu->commands), "recording"))
        return false;
    (void)gpu_check(gpu, vkQueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE), "submitting");
    return gpu_check(gpu, vkQueueWaitIdle(gpu->queue), "waiting for the device");
}
