have_glslang = false
if not have_test_dependencies
  subdir_done()
endif

harness_sources = files('buffer.c', 'device.c', 'device_features.c', 'dispatch.c', 'draw.c',
  'format.c', 'gpu.c', 'image.c', 'layout.c', 'memory.c', 'picture.c')
harness_needs = [support_dep, vulkan_dep, png_dep, math_dep]

# The demos do without glslang. Its pkg-config files differ from one release to the next, and leave
# out libraries or name absent ones, so each library is looked for by itself.
glslang_deps = []
have_glslang = cc.has_header('glslang/Public/resource_limits_c.h')
foreach name : ['glslang', 'glslang-default-resource-limits', 'SPIRV', 'MachineIndependent',
                'GenericCodeGen', 'OSDependent', 'OGLCompiler', 'HLSL', 'SPIRV-Tools-opt']
  glslang_deps += cc.find_library(name, required: false)
endforeach
if have_glslang and glslang_deps[0].found() and glslang_deps[1].found()
  harness_sources += files('glsl.c', 'multisample.c')
  # A shared C++ runtime would stand in for the newer one that a driver or a layer brings along.
  harness_needs += [glslang_deps, spirv_tools_dep,
    cc.find_library('stdc++', static: true, required: false), cxx_runtime_dep, threads_dep]
else
  have_glslang = false
endif

harness_dep = declare_dependency(
  link_with: static_library('harness', harness_sources, dependencies: harness_needs),
  dependencies: harness_needs)
