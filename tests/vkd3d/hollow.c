/* With libvkd3d-shader's name and a dependency on the adapter, this library looks to dlsym() like
 * an adapter that was installed in place of the real one. */
#include "abi.h"

abi_scan_function vkd3d_shader_scan;

/* Keeps the linker from dropping the dependency. */
abi_scan_function *const hollow_reference = vkd3d_shader_scan;
