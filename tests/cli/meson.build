python = find_program('python3')
cli_env = {'DXLIFT': dxlift_exe.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
cli_programs = [dxlift_exe]
if is_variable('runner_exe')
  cli_env += {'DXLIFT_RUNNER': runner_exe.full_path()}
  cli_programs += runner_exe
endif

foreach name : ['options', 'outputs', 'folders', 'info', 'text', 'manual', 'hosts']
  test('cli-' + name, python, args: files('test_' + name + '.py'),
    env: cli_env, depends: cli_programs, suite: 'cli', timeout: 120)
endforeach

test('cli-library',
  executable('test_cli_library', 'test_library.c', dependencies: [test_support_dep, dxlift_dep]),
  env: cli_env + test_env, depends: dxlift_exe, suite: 'cli', timeout: 120)

if is_variable('bench_exe')
  test('bench', python, args: files('test_bench.py'),
    env: cli_env + {'DXLIFT_BENCH': bench_exe.full_path()}, depends: [dxlift_exe, bench_exe],
    suite: 'cli', timeout: 120)
endif
