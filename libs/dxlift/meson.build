spirv_headers_dep = dependency('SPIRV-Headers', required: false)
if not spirv_headers_dep.found()
  cc.has_header('spirv/unified1/spirv.h', required: true)
endif

internal_include = include_directories('.')
export_args = []
if host_machine.system() == 'windows'
  export_args += '-DDXLIFT_API=__declspec(dllexport)'
endif

dxlift_lib = both_libraries('dxlift', 'unity.c',
  c_args: export_args,
  include_directories: [public_include, internal_include],
  dependencies: spirv_headers_dep,
  version: meson.project_version(),
  install: true)

dxlift_dep = declare_dependency(link_with: dxlift_lib.get_shared_lib(),
  include_directories: public_include)
dxlift_static_dep = declare_dependency(link_with: dxlift_lib.get_static_lib(),
  include_directories: public_include)
