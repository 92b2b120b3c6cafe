internal_include = include_directories('.')
source_hash = custom_target(output: 'source_hash.h', depfile: 'source_hash.d',
  command: [import('python').find_installation(), files('source_hash.py'), '@OUTPUT@', '@DEPFILE@',
    meson.current_source_dir(), meson.project_source_root() / 'include'])
library_options = {
  'sources': source_hash,
  'include_directories': [public_include, internal_include],
  'dependencies': spirv_headers_dep,
  'build_by_default': standalone,
  # -O3 makes the code two fifths larger.
  'override_options': get_option('optimization') == '3' ? ['optimization=2'] : [],
}
link_shared = standalone or get_option('default_library') != 'static'

dxlift_shared = shared_library('dxlift', 'unity.c', c_args: export_args,
  version: meson.project_version(), install: link_shared, kwargs: library_options)
dxlift_static = static_library('dxlift', share_objects ? [] : 'unity.c',
  objects: share_objects ? dxlift_shared.extract_objects('unity.c') : [],
  install: standalone, kwargs: library_options)

dxlift_static_dep = declare_dependency(link_with: dxlift_static,
  include_directories: public_include)
dxlift_dep = declare_dependency(link_with: link_shared ? dxlift_shared : dxlift_static,
  include_directories: public_include)
meson.override_dependency('dxlift', dxlift_dep)
