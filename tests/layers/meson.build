test('layers', find_program('test_layers.py'), suite: 'layers')

test('opcode-table',
  executable('test_opcode_table', 'test_opcode_table.c',
    dependencies: [test_support_dep, decoder_dep]),
  env: {'CK_FORK': 'no'}, suite: 'layers')

test('map',
  executable('test_map', 'test_map.c', '../../libs/dxlift/base/map.c',
    dependencies: [test_support_dep, decoder_dep]),
  suite: 'layers')

slow_library = static_library('slow', 'slow.c', source_hash,
  include_directories: [public_include, internal_include], dependencies: spirv_headers_dep,
  c_args: '-Wno-unused-function', override_options: ['optimization=0'])
fast_paths = executable('fast_paths', 'fast_paths.c', '../fuzz/mutation.c', '../fuzz/host.c',
  include_directories: include_directories('../fuzz'), link_with: slow_library,
  dependencies: [dxlift_static_dep, mutate_dep, test_support_dep])
test('fast-paths-corpus', fast_paths, args: ['shaders', '1', '20000'], env: test_env,
  suite: 'layers', timeout: 300)
test('fast-paths-instructions', fast_paths, args: ['instructions', '1', '20000'],
  env: {'DXLIFT_CORPUS': meson.current_source_dir() / '../fuzz/seeds'}, suite: 'layers', timeout: 300)
