/* Opening and closing the instance, the validation layer and the device. */
#define _POSIX_C_SOURCE 200809L
#include "harness/device_features.h"

#include <stdlib.h>
#include <string.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
        VkDebugUtilsMessageTypeFlagsEXT type, const VkDebugUtilsMessengerCallbackDataEXT *data,
        void *gpu)
{
    (void)type;
    /* Both APIs let a stage ignore what the one before it provides. */
    if (severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT && data->pMessageIdName
            && strstr(data->pMessageIdName, "OutputNotConsumed"))
        return VK_FALSE;
    (void)gpu_fail(gpu, "validation layer: %s: %s",
            data->pMessageIdName ? data->pMessageIdName : "message", data->pMessage);
    /* Keeps an invalid call from the driver, whose crash would hide the message. */
    return severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
}

static bool find_layer(struct gpu *gpu)
{
    VkLayerProperties *layers;
    uint32_t count = 0;

    (void)vkEnumerateInstanceLayerProperties(&count, NULL);
    layers = gpu_allocate(gpu, count * sizeof(*layers));
    (void)vkEnumerateInstanceLayerProperties(&count, layers);
    for (uint32_t i = 0; i < count; i++) {
        if (!strcmp(layers[i].layerName, validation_layer))
            return true;
    }
    return false;
}

static bool listen_to_layer(struct gpu *gpu)
{
    VkDebugUtilsMessengerCreateInfoEXT info = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = on_message,
            .pUserData = gpu};
    PFN_vkCreateDebugUtilsMessengerEXT create =
            (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                    gpu->instance, "vkCreateDebugUtilsMessengerEXT");

    return gpu_check(gpu, create(gpu->instance, &info, NULL, &gpu->messenger),
            "listening to the validation layer");
}

static bool create_instance(struct gpu *gpu)
{
    static const char *const debug_utils = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
            .pApplicationName = "dxlift",
            .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
            .pApplicationInfo = &application,
            .enabledLayerCount = gpu->validating,
            .ppEnabledLayerNames = &validation_layer,
            .enabledExtensionCount = gpu->validating,
            .ppEnabledExtensionNames = &debug_utils};
    VkResult result;

    /* By default the layer stops repeating a message, which would let later work pass. */
    if (gpu->validating)
        (void)setenv("VK_LAYER_DUPLICATE_MESSAGE_LIMIT", "0", 1);
    result = vkCreateInstance(&info, NULL, &gpu->instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return gpu_fail(gpu, "no Vulkan driver is installed");
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return gpu_fail(gpu, "the validation layer is listed, but its library does not load");
    return gpu_check(gpu, result, "starting Vulkan") && (!gpu->validating || listen_to_layer(gpu));
}

void keep_drivers_loaded(void)
{
    static VkInstance keeper;
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};

    if (!keeper)
        (void)vkCreateInstance(&info, NULL, &keeper);
}

static bool is_selected(const char *selector, uint32_t index, const char *name)
{
    char *end;
    unsigned long number = strtoul(selector, &end, 10);

    return end != selector && !*end ? number == index : strstr(name, selector) != NULL;
}

static bool pick_device(struct gpu *gpu, const char *selector)
{
    VkPhysicalDevice *devices;

    (void)vkEnumeratePhysicalDevices(gpu->instance, &gpu->device_count, NULL);
    devices = gpu_allocate(gpu, gpu->device_count * sizeof(VkPhysicalDevice));
    (void)vkEnumeratePhysicalDevices(gpu->instance, &gpu->device_count, devices);
    for (uint32_t i = 0; i < gpu->device_count; i++) {
        vkGetPhysicalDeviceProperties(devices[i], &gpu->properties);
        if (selector && !is_selected(selector, i, gpu->properties.deviceName))
            continue;
        if (gpu->properties.apiVersion >= VK_API_VERSION_1_3) {
            gpu->physical = devices[i];
            return true;
        }
        /* An older GPU comes before lavapipe, which can still stand in for it. */
        if (selector || i + 1 == gpu->device_count)
            return gpu_fail(gpu, "%s does not have Vulkan 1.3", gpu->properties.deviceName);
    }
    if (selector)
        return gpu_fail(gpu, "no Vulkan device matches '%s'", selector);
    return gpu_fail(gpu, "there is no Vulkan device");
}

static bool pick_queue_family(struct gpu *gpu, uint32_t *family)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties *families;
    uint32_t count = 0;

    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, NULL);
    families = gpu_allocate(gpu, count * sizeof(*families));
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
    for (*family = 0; *family < count; ++*family) {
        if ((families[*family].queueFlags & needed) != needed)
            continue;
        if (!(families[*family].queueFlags & VK_QUEUE_SPARSE_BINDING_BIT))
            gpu->abilities[GPU_SPARSE_BUFFER] = gpu->abilities[GPU_SPARSE_IMAGE] = false;
        return true;
    }
    return gpu_fail(gpu, "%s has no queue for graphics and compute", gpu->properties.deviceName);
}

static bool create_commands(struct gpu *gpu, uint32_t family)
{
    VkCommandPoolCreateInfo pool = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    VkCommandBufferAllocateInfo buffer = {
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandBufferCount = 1};

    vkGetDeviceQueue(gpu->device, family, 0, &gpu->queue);
    if (!gpu_check(gpu, vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->command_pool),
                "creating the command pool"))
        return false;
    buffer.commandPool = gpu->command_pool;
    return gpu_check(gpu, vkAllocateCommandBuffers(gpu->device, &buffer, &gpu->commands),
            "creating the command buffer");
}

/* The layer's manifest cannot tell: it may name a library that another installation provides. */
static uint32_t ask_layer_revision(struct gpu *gpu)
{
    VkPhysicalDeviceToolProperties tools[8];
    uint32_t count = COUNT_OF(tools);

    for (uint32_t i = 0; i < count; i++)
        tools[i] = (VkPhysicalDeviceToolProperties){
                .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TOOL_PROPERTIES};
    if (vkGetPhysicalDeviceToolProperties(gpu->physical, &count, tools) < 0)
        return 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *dot = strrchr(tools[i].version, '.');

        if (!strcmp(tools[i].layer, validation_layer))
            return (uint32_t)strtoul(dot ? dot + 1 : tools[i].version, NULL, 10);
    }
    return 0;
}

static bool create_device(struct gpu *gpu)
{
    const float priority = 1.0f;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueCount = 1,
            .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
            .queueCreateInfoCount = 1,
            .pQueueCreateInfos = &queue};

    if (gpu->validating)
        gpu->layer_revision = ask_layer_revision(gpu);
    enable_features(gpu, &info);
    return pick_queue_family(gpu, &queue.queueFamilyIndex)
            && gpu_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->device),
                    "creating the device")
            && create_commands(gpu, queue.queueFamilyIndex);
}

bool gpu_open(struct gpu *gpu, const char *selector, bool validate)
{
    *gpu = (struct gpu){0};
    keep_drivers_loaded();
    gpu->validating = validate && find_layer(gpu);
    return create_instance(gpu) && pick_device(gpu, selector) && create_device(gpu);
}

void gpu_close(struct gpu *gpu)
{
    gpu_reset(gpu);
    if (gpu->device) {
        vkDestroyCommandPool(gpu->device, gpu->command_pool, NULL);
        vkDestroyDevice(gpu->device, NULL);
    }
    if (gpu->messenger) {
        PFN_vkDestroyDebugUtilsMessengerEXT destroy =
                (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
                        gpu->instance, "vkDestroyDebugUtilsMessengerEXT");

        destroy(gpu->instance, gpu->messenger, NULL);
    }
    vkDestroyInstance(gpu->instance, NULL);
    *gpu = (struct gpu){0};
}
