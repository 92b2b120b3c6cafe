if not have_glslang
  subdir_done()
endif

# Every folder here is a family, and the runner finds the files in it.
families = run_command('sh', '-c', 'cd "$1" && for d in */; do echo "${d%/}"; done', 'sh',
  meson.current_source_dir(), check: true).stdout().strip().split('\n')

variants = ['--variant', 'vulkan1.0', '--variant', 'vulkan1.3', '--variant', 'vulkan1.1,variables']

foreach family : families
  program = runner_exe
  arguments = [variants, meson.current_source_dir() / family]
  if family == 'corpus'
    program = find_program('with-corpus.sh')
    arguments = [runner_exe, arguments]
  endif
  test(family, program, args: arguments, env: test_env, suite: 'shaders', timeout: 600)
endforeach
