/* What RADV tells of the code that it made, through VK_KHR_pipeline_executable_properties. */
#include <string.h>

#include "radv.h"

enum {
    MAX_STATISTICS = 64,
    MAX_LISTINGS = 8
};

#define EXTENSION_CALL(gpu, name) ((PFN_##name)vkGetDeviceProcAddr((gpu)->device, #name))

static uint64_t find_statistic(struct gpu *gpu, const VkPipelineExecutableStatisticKHR *statistics,
        uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!strcmp(statistics[i].name, name))
            return statistics[i].value.u64;
    }
    gpu_fail(gpu, "RADV has no statistic '%s'", name);
    return 0;
}

void radv_count(
        struct gpu *gpu, enum dxlift_stage stage, struct spirv code, struct machine_code *machine)
{
    VkPipelineExecutableInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
            .pipeline = radv_compile(
                    gpu, stage, code, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR, NULL)};
    PFN_vkGetPipelineExecutableStatisticsKHR get =
            EXTENSION_CALL(gpu, vkGetPipelineExecutableStatisticsKHR);
    VkPipelineExecutableStatisticKHR statistics[MAX_STATISTICS];
    uint32_t count = MAX_STATISTICS;

    for (uint32_t i = 0; i < count; i++)
        statistics[i] = (VkPipelineExecutableStatisticKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    if (!gpu_ok(gpu)
            || !gpu_check(gpu, get(gpu->device, &info, &count, statistics), "reading statistics"))
        return;
    machine->instructions = find_statistic(gpu, statistics, count, "Instructions");
    machine->scratch = find_statistic(gpu, statistics, count, "Scratch size");
    machine->waves = find_statistic(gpu, statistics, count, "Subgroups per SIMD");
    if (gpu_ok(gpu))
        gpu_reset(gpu);
}

static void write_dump(
        struct gpu *gpu, const char *stem, const char *ending, const void *data, size_t size)
{
    char path[4096];
    FILE *file;
    bool written;

    snprintf(path, sizeof(path), "%s.%s", stem, ending);
    file = fopen(path, "wb");
    written = file && fwrite(data, 1, size, file) == size;
    if ((file && fclose(file)) || !written)
        gpu_fail(gpu, "cannot write %s", path);
}

void radv_dump(struct gpu *gpu, enum dxlift_stage stage, struct spirv code, const char *stem)
{
    VkPipelineExecutableInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
            .pipeline = radv_compile(gpu, stage, code,
                    VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR, NULL)};
    PFN_vkGetPipelineExecutableInternalRepresentationsKHR get =
            EXTENSION_CALL(gpu, vkGetPipelineExecutableInternalRepresentationsKHR);
    VkPipelineExecutableInternalRepresentationKHR listings[MAX_LISTINGS];
    uint32_t count = MAX_LISTINGS;

    for (uint32_t i = 0; i < count; i++)
        listings[i] = (VkPipelineExecutableInternalRepresentationKHR){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INTERNAL_REPRESENTATION_KHR};
    if (!gpu_ok(gpu) || !gpu_check(gpu, get(gpu->device, &info, &count, listings), "disassembling"))
        return;
    for (uint32_t i = 0; i < count; i++)
        listings[i].pData = gpu_allocate(gpu, listings[i].dataSize + 1);
    gpu_check(gpu, get(gpu->device, &info, &count, listings), "disassembling");

    write_dump(gpu, stem, "spv", code.code, code.size);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = listings[i].name, *text = listings[i].pData;
        const char *ending = strstr(name, "NIR") ? "nir" : strstr(name, "IR") ? "ir" : "s";

        write_dump(gpu, stem, ending, text, strlen(text));
    }
    if (gpu_ok(gpu))
        gpu_reset(gpu);
}
