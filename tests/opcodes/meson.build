if not have_glslang
  subdir_done()
endif

test('opcodes', find_program('python3'), args: files('test_opcodes.py'), depends: runner_exe,
  env: {'PYTHONDONTWRITEBYTECODE': '1', 'DXLIFT_RUNNER': runner_exe.full_path()}, suite: 'shaders')
