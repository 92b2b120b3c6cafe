if not have_proton
  subdir_done()
endif

# The tests are linked as a host is: they call dxil-spirv's names, and the flags redirect them.
proton_host_dep = declare_dependency(
  link_with: [static_library('proton_host', 'host.c', 'stand_in.c',
    include_directories: proton_include, dependencies: test_support_dep), proton_lib],
  compile_args: '-Wno-missing-field-initializers',
  link_args: proton_link_args,
  include_directories: proton_include,
  dependencies: test_support_dep)

foreach name : ['bindings', 'options', 'varyings', 'routing']
  test('proton-' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: proton_host_dep),
    env: {'CK_FORK': 'yes', 'DXLIFT_PROTON_MANUAL': meson.project_source_root() / 'docs/vkd3d-proton.md'},
    suite: 'proton', timeout: 120)
endforeach
