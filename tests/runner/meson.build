if not have_glslang
  subdir_done()
endif

test('format', runner_exe, suite: 'runner', timeout: 120,
  args: files('drawing.shader_test', 'host.shader_test', 'resources.shader_test',
    'values.shader_test'))
test('messages', find_program('test_runner.sh'), args: runner_exe, suite: 'runner', timeout: 120)
