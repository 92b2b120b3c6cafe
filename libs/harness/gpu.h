/* A Vulkan 1.3 device for tests and demos, with every feature that it has switched on.
 *
 * Errors stick: after the first, every function does nothing and returns false or NULL, so a caller
 * may check once, at the end. The device owns all that is made on it until gpu_reset(). Work is
 * finished, and visible to the host, when a function returns. */
#ifndef DXLIFT_HARNESS_GPU_H
#define DXLIFT_HARNESS_GPU_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#include "dxlift_vulkan.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* What a test may need of a device beyond enum dxlift_feature. */
enum gpu_ability {
    GPU_NULL_DESCRIPTOR,
    GPU_ROBUST_BUFFER,
    GPU_ROBUST_IMAGE,
    GPU_DUAL_SOURCE,
    GPU_SPARSE_BUFFER,
    GPU_SPARSE_IMAGE,
    GPU_SPARSE_STRICT,
    GPU_CONSERVATIVE,
    GPU_STREAM_SELECT,
    GPU_STREAM_LINES_TRIANGLES,
    GPU_STANDARD_SAMPLES,
    GPU_ABILITY_COUNT
};

/* Ends with NULL. */
extern const char *const gpu_ability_names[GPU_ABILITY_COUNT + 1];

struct gpu_object;

struct gpu {
    char error[4096]; /* The first failure or validation message; empty if there was none. */
    char lacking[64]; /* If the failure is that the device lacks something, its name. */

    bool validating;
    uint32_t layer_revision; /* Its VK_HEADER_VERSION, or 0 if it is too old to say. */
    uint32_t device_count;
    uint64_t missing_features; /* Of DXLIFT_ASSUMED_FEATURES. */
    uint64_t granted_features; /* Of DXLIFT_GRANTABLE_FEATURES, all that the device has. */
    uint64_t missing_switches; /* The float controls that the device does not have. */
    bool abilities[GPU_ABILITY_COUNT];
    VkPhysicalDeviceProperties properties;
    struct dxlift_vk_request request; /* The features and extensions that are enabled. */

    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    struct gpu_object *objects;
};

/* `selector` is a device's number or part of its name, or NULL for the first with Vulkan 1.3. With
 * `validate`, the validation layer is used if it is installed, which `validating` then tells. `gpu`
 * must stay where it is, and needs gpu_close() even after a failure. */
bool gpu_open(struct gpu *gpu, const char *selector, bool validate);
void gpu_close(struct gpu *gpu);

/* The loader unloads drivers with their last instance. What a driver keeps for the life of the
 * process would then look like a leak to LeakSanitizer. gpu_open() calls this. */
void keep_drivers_loaded(void);

/* As dxlift_vk_fill_options(): the target, features and float controls of this device. */
void gpu_fill_options(const struct gpu *gpu, struct dxlift_options *options);

/* Destroys all that was made since gpu_open(), and forgets the error. */
void gpu_reset(struct gpu *gpu);

static inline bool gpu_ok(const struct gpu *gpu)
{
    return !gpu->error[0];
}

/* Both the assumed features and those that must be granted. */
static inline uint64_t gpu_lacked_features(const struct gpu *gpu)
{
    return gpu->missing_features | (DXLIFT_GRANTABLE_FEATURES & ~gpu->granted_features);
}

/* Zeroed memory that lasts until gpu_reset(). It ends the process rather than fail. */
void *gpu_allocate(struct gpu *gpu, size_t size);

/* Has gpu_reset() call `release(object)`, in the reverse order of these calls. */
void gpu_defer(struct gpu *gpu, void (*release)(void *), void *object);

/* These record a failure, and return whether all is still well. */
bool gpu_fail(struct gpu *gpu, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool gpu_lack(struct gpu *gpu, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool gpu_need(struct gpu *gpu, enum gpu_ability ability);
bool gpu_check(struct gpu *gpu, VkResult result, const char *action);

/* Checks the result of creating a Vulkan object, and takes it over. `handle` points to it. */
bool gpu_own(struct gpu *gpu, VkResult result, VkObjectType type, const void *handle);

/* What is recorded in `commands` between these two is ordered against all other work. */
bool gpu_begin(struct gpu *gpu);
bool gpu_submit(struct gpu *gpu);

#endif
