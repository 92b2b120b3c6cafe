#include "support/validate.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>

bool validate_spirv(
        const uint32_t *code, size_t size, enum dxlift_target target, struct validation *result)
{
    static const spv_target_env environments[] = {
            [DXLIFT_TARGET_DEFAULT] = SPV_ENV_VULKAN_1_1,
            [DXLIFT_TARGET_VULKAN_1_0] = SPV_ENV_VULKAN_1_0,
            [DXLIFT_TARGET_VULKAN_1_1] = SPV_ENV_VULKAN_1_1,
            [DXLIFT_TARGET_VULKAN_1_2] = SPV_ENV_VULKAN_1_2,
            [DXLIFT_TARGET_VULKAN_1_3] = SPV_ENV_VULKAN_1_3,
            [DXLIFT_TARGET_VULKAN_1_4] = SPV_ENV_VULKAN_1_3,
    };
    spv_context context = spvContextCreate(environments[target]);
    spv_diagnostic diagnostic = NULL;
    bool valid = spvValidateBinary(context, code, size / 4, &diagnostic) == SPV_SUCCESS;

    result->message[0] = 0;
    if (!valid)
        (void)snprintf(result->message, sizeof(result->message), "%s",
                diagnostic ? diagnostic->error : "invalid module");
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return valid;
}
