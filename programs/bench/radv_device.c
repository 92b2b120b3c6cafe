/* Opening RADV's null device. */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#include "harness/device_features.h"
#include "radv.h"

enum {
    MAX_DEVICES = 16
};

static bool find_radv(struct gpu *gpu)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;

    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < 0)
        count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vkGetPhysicalDeviceProperties(devices[i], &gpu->properties);
        gpu->physical = devices[i];
        if (strstr(gpu->properties.deviceName, "RADV"))
            return true;
    }
    return gpu_fail(gpu, "Mesa's RADV driver is not installed");
}

/* Every feature is on, robust buffer access included, as under a Direct3D layer. */
static bool create_device(struct gpu *gpu, bool graphics, bool robustness_2)
{
    static const char *const added[] = {VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME,
            VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME,
            VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME};
    static const float priority = 1;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
            .pipelineExecutableInfo = VK_TRUE};
    VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT libraries = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT,
            .pNext = &statistics,
            .graphicsPipelineLibrary = VK_TRUE};
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
            .queueCount = 1,
            .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
            .queueCreateInfoCount = 1,
            .pQueueCreateInfos = &queue};
    const char **extensions;

    enable_features(gpu, &info);
    /* It changes the machine code, so it is on only where dxlift may rely on it. */
    if (!robustness_2)
        gpu->request.robustness.robustBufferAccess2 = VK_FALSE;
    statistics.pNext = (void *)info.pNext;
    info.pNext = graphics ? (void *)&libraries : (void *)&statistics;

    extensions = gpu_allocate(gpu, (info.enabledExtensionCount + COUNT_OF(added)) * sizeof(char *));
    memcpy(extensions, info.ppEnabledExtensionNames, info.enabledExtensionCount * sizeof(char *));
    memcpy(extensions + info.enabledExtensionCount, added, sizeof(added));
    info.ppEnabledExtensionNames = extensions;
    info.enabledExtensionCount += graphics ? COUNT_OF(added) : 1;
    return gpu_check(gpu, vkCreateDevice(gpu->physical, &info, NULL, &gpu->device),
            "creating RADV's null device");
}

bool radv_open(struct gpu *gpu, bool graphics, bool robustness_2)
{
    VkApplicationInfo application = {
            .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};

    *gpu = (struct gpu){0};
    setenv("RADV_FORCE_FAMILY", "navi21", 0);
    setenv("RADV_DEBUG", "nocache", 0);
    setenv("RADV_PERFTEST", "gpl", 0); /* Before Mesa 23.1, pipeline libraries are opt-in. */
    keep_drivers_loaded();
    return gpu_check(gpu, vkCreateInstance(&info, NULL, &gpu->instance), "starting Vulkan")
            && find_radv(gpu) && create_device(gpu, graphics, robustness_2);
}
