support_include = [public_include, include_directories('..')]
support_dep = declare_dependency(
  link_with: static_library('support', 'counting_allocator.c', 'file.c',
    include_directories: support_include),
  include_directories: support_include)

# For tests and demos that read or build containers. The interpreter shares this much with the
# library.
decoder_sources = []
foreach name : ['base/arena.c', 'base/diag.c', 'dxbc/checksum.c', 'dxbc/container.c',
                'dxbc/decode.c', 'dxbc/opcodes.c', 'dxbc/swizzle.c']
  decoder_sources += files('../dxlift' / name)
endforeach
decoder_dep = declare_dependency(
  link_with: static_library('decoder', decoder_sources,
    include_directories: [public_include, internal_include],
    dependencies: spirv_headers_dep, build_by_default: false),
  include_directories: [public_include, internal_include])

# SPIRV-Tools and glslang are static C++ libraries, so whatever uses them links the C++ runtime.
wanted = get_option('tests')
check_dep = dependency('check', required: wanted)
png_dep = dependency('libpng', required: wanted)
spirv_tools_dep = dependency('SPIRV-Tools', required: wanted)
vulkan_dep = dependency('vulkan', required: wanted)
cxx_runtime_dep = cc.find_library('stdc++', required: wanted)
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

have_test_dependencies = true
foreach dep : [check_dep, png_dep, spirv_tools_dep, vulkan_dep, cxx_runtime_dep]
  have_test_dependencies = have_test_dependencies and dep.found()
endforeach

if have_test_dependencies
  validate_dep = declare_dependency(
    link_with: static_library('validate', 'folder.c', 'spirv_module.c', 'validate.c',
      dependencies: [support_dep, spirv_tools_dep]),
    dependencies: [support_dep, spirv_tools_dep, cxx_runtime_dep, math_dep])
endif
