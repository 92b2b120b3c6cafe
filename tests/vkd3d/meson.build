if not have_adapter
  subdir_done()
endif

missing = find_program('missing.sh')
vkd3d_shader_dep = dependency('libvkd3d-shader', required: false)

peer_name = '-Wl,-soname,libvkd3d-shader.so.1'
stand_in = shared_module('stand_in', 'stand_in.c',
  include_directories: adapter_include, link_args: peer_name)
hollow = shared_module('hollow', 'hollow.c',
  include_directories: adapter_include, link_args: peer_name, link_with: adapter_lib)

# The tests do not link these libraries, but open them by path.
client_dep = declare_dependency(
  compile_args: ['-DADAPTER_PATH="@0@"'.format(adapter_lib.full_path()),
                 '-DSTAND_IN_PATH="@0@"'.format(stand_in.full_path()),
                 '-DHOLLOW_PATH="@0@"'.format(hollow.full_path())],
  include_directories: adapter_include,
  dependencies: [test_support_dep, dxlift_static_dep, adapter_deps])
client = static_library('vkd3d_client', 'client.c', dependencies: client_dep)

foreach name : ['results', 'mapping', 'forwarding', 'peer']
  if name == 'peer' and not vkd3d_shader_dep.found()
    test('vkd3d-peer', missing, args: 'libvkd3d-dev', suite: 'vkd3d')
    continue
  endif
  program = executable('test_' + name, 'test_' + name + '.c',
    link_with: client, dependencies: client_dep)
  test('vkd3d-' + name, program, depends: [adapter_lib, stand_in, hollow],
    env: test_env + {'CK_FORK': 'yes'}, suite: 'vkd3d', timeout: 120)
endforeach

if vkd3d_shader_dep.found()
  program = executable('test_layout', 'test_layout.c',
    c_args: '-DVKD3D_MINOR_VERSION=' + vkd3d_shader_dep.version().split('.')[1],
    include_directories: adapter_include,
    dependencies: vkd3d_shader_dep.as_system().partial_dependency(compile_args: true))
  test('vkd3d-layout', program, suite: 'vkd3d')
else
  test('vkd3d-layout', missing, args: 'libvkd3d-dev', suite: 'vkd3d')
endif

# A library with a sanitizer cannot be preloaded into programs that were built without it.
if get_option('b_sanitize') == 'none'
  test('vkd3d-demos', find_program('demos.sh'), args: adapter_lib.full_path(),
    depends: adapter_lib, suite: 'vkd3d', timeout: 300)
endif
