#include "stand_in.h"

#include "abi.h"

/* Being weak keeps the compiler from binding the inner call to this file's scan. */
__attribute__((weak)) abi_scan_function vkd3d_shader_scan;
abi_compile_function vkd3d_shader_compile;

int vkd3d_shader_scan(const struct abi_request *request, char **messages)
{
    (void)request;
    *messages = NULL;
    return STAND_IN_SCANNED;
}

/* Like libvkd3d-shader 1.2, it scans through the dynamic linker, and so through the adapter. */
int vkd3d_shader_compile(const struct abi_request *request, struct abi_code *code, char **messages)
{
    struct abi_request inner = *request;

    inner.target_format = ABI_TARGET_SPIRV;
    *code = (struct abi_code){0};
    return vkd3d_shader_scan(&inner, messages) == STAND_IN_SCANNED ? STAND_IN_COMPILED : ABI_ERROR;
}
