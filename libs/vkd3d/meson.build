# Preloading and symbol versions are matters of ELF.
have_adapter = cc.get_define('__ELF__') != ''
if not have_adapter
  subdir_done()
endif

adapter_sources = files('adapter.c', 'bindings.c', 'call.c', 'forward.c', 'parameters.c',
  'request.c', 'scan.c', 'serve.c') + adapter_common_sources
adapter_include = [include_directories('.'), adapter_common_include]
adapter_deps = [dependency('dl'), dependency('threads')]

adapter_lib = shared_library('dxlift-vkd3d', adapter_sources,
  include_directories: adapter_include,
  dependencies: [dxlift_static_dep, adapter_deps],
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  install: true)
