if not is_variable('compare_exe')
  subdir_done()
endif

compare_env = cli_env + test_env + {'DXLIFT_COMPARE': compare_exe.full_path()}

test('compare-corpus', find_program('sample.sh'),
  args: [compare_exe, '--target', 'vulkan1.3', '--with', 'all'],
  env: compare_env, depends: dxlift_exe, suite: 'compare', timeout: 900)

if is_variable('adapter_lib')
  stand_in = shared_module('stand_in', 'stand_in.c',
    include_directories: support_include,
    dependencies: [dxlift_text_static_dep, dxlift_static_dep, dependency('dl')])
  test('compare', python, args: files('test_compare.py'),
    env: compare_env + {'STAND_IN': stand_in.full_path(), 'STAND_IN_ADAPTER': adapter_lib.full_path(),
                        'PYTHONPATH': meson.current_source_dir() / '../cli'},
    depends: [dxlift_exe, compare_exe, stand_in, adapter_lib], suite: 'compare', timeout: 600)
endif
