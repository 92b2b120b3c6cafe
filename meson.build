project('dxlift', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments(cc.get_supported_arguments(
  '-Wpedantic', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wundef'),
  language: 'c')

public_include = include_directories('include')

# As a subproject, dxlift builds only the library that its host links.
standalone = not meson.is_subproject()

subdir('libs')
if standalone
  install_headers('include/dxlift.h', 'include/dxlift_text.h', 'include/dxlift_vulkan.h')
  subdir('programs')
  subdir('demos')
  subdir('tests')
endif
