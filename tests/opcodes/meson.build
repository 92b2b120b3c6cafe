test('opcodes', find_program('python3'), args: files('test_opcodes.py'),
  env: {'PYTHONDONTWRITEBYTECODE': '1'}, suite: 'shaders')
