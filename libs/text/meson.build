dxlift_text_lib = both_libraries('dxlift-text', 'unity.c',
  c_args: export_args,
  include_directories: [public_include, internal_include, include_directories('.')],
  dependencies: spirv_headers_dep,
  version: meson.project_version(),
  install: true)

dxlift_text_dep = declare_dependency(link_with: dxlift_text_lib.get_shared_lib(),
  include_directories: public_include)
dxlift_text_static_dep = declare_dependency(link_with: dxlift_text_lib.get_static_lib(),
  include_directories: public_include)
