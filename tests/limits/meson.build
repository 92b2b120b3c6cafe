limits_needs = [dxlift_dep, dxlift_text_dep, test_support_dep, threads_dep]
limits_args = '-DIS_SANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int())
limits_dep = declare_dependency(
  link_with: static_library('limits', 'callgrind.c', 'calls.c', 'flow_shapes.c', 'shapes.c',
    'tracker.c', c_args: limits_args, dependencies: limits_needs),
  compile_args: limits_args,
  dependencies: limits_needs)

test('limits',
  executable('test_limits', 'test_limits.c', dependencies: [limits_dep, decoder_dep]),
  suite: 'limits',
  timeout: 300)

conditions = executable('conditions', 'conditions.c', dependencies: limits_dep)
foreach name : ['allocation', 'cap', 'stack', 'threads', 'unaligned']
  test(name, conditions, args: [name, 'corpus'], env: test_env, timeout: 300,
    suite: name in ['cap', 'threads'] ? ['limits', 'slow'] : 'limits')
  test(name + '-shapes', conditions, args: [name, 'shapes'], suite: 'limits', timeout: 300)
endforeach

linear = executable('linear', 'linear.c', dependencies: limits_dep)
translate_files = executable('translate_files', 'translate_files.c',
  dependencies: [dxlift_dep, dxlift_text_dep, support_dep])
valgrind = find_program('valgrind', required: false)
valgrind_path = valgrind.found() ? valgrind.full_path() : ''
test('linear-bytes', linear, args: 'bytes', suite: 'limits', timeout: 300)
test('linear-instructions', linear,
  args: ['instructions', valgrind_path, translate_files.full_path()],
  depends: translate_files,
  suite: ['limits', 'slow'],
  timeout: 300)

chosen = executable('chosen', 'chosen.c', dependencies: limits_dep)
test('chosen-inputs', chosen, args: [valgrind_path, chosen.full_path()], suite: ['limits', 'slow'],
  timeout: 300)
