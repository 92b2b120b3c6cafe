#include "options/options.h"

#include "options/binding_table.h"
#include "options/pipeline_state.h"
#include "options/refuse.h"

enum {
    MAX_ENTRY_POINT_LENGTH = 1024
};

#define KNOWN_SWITCHES ((DXLIFT_SWITCH_WRAP_MSAD << 1) - 1)

static const struct dxlift_options zeroed;

bool check_known_options(const struct dxlift_options *options, struct diag *diag)
{
    if (memcmp(options->reserved, zeroed.reserved, sizeof(zeroed.reserved)) != 0
            || options->switches & ~KNOWN_SWITCHES)
        return REFUSE("the options set a switch or a reserved member that this release lacks");
    return true;
}

bool check_options(const struct dxlift_options *options, const struct dxlift_reflection *info,
        struct diag *diag)
{
    if (!check_known_options(options, diag))
        return false;
    if (options->target > DXLIFT_TARGET_VULKAN_1_4)
        return REFUSE("unknown target %u", options->target);
    if (options->target == DXLIFT_TARGET_VULKAN_1_0
            && options->switches & DXLIFT_SWITCH_FLOAT_CONTROLS_2)
        return REFUSE("float-controls-2 needs Vulkan 1.1");
    if (options->storage_buffer_alignment & (options->storage_buffer_alignment - 1))
        return REFUSE("storage_buffer_alignment is not a power of two");
    if (options->entry_point
            && (!options->entry_point[0] || strlen(options->entry_point) > MAX_ENTRY_POINT_LENGTH))
        return REFUSE("entry_point is empty, or over %d bytes long", MAX_ENTRY_POINT_LENGTH);
    return check_host_data(options, info, diag) && check_pipeline_state(options, info->stage, diag);
}
