text_test_env = test_env
text_test_locale = []
if find_program('localedef', required: false).found()
  text_test_env += {'LOCPATH': meson.current_build_dir()}
  text_test_locale = custom_target('comma', output: 'comma', build_by_default: true,
    command: [find_program('make-locale.sh'), '@OUTPUT@'])
endif

text_checks = static_library('text_checks', 'checks.c', dependencies: test_support_dep)

foreach name : ['corpus', 'input', 'numbers', 'signatures', 'spellings', 'tokens', 'warnings']
  test('text-' + name,
    executable('test_text_' + name, 'test_' + name + '.c',
      link_with: text_checks,
      include_directories: internal_include,
      dependencies: [test_support_dep, math_dep]),
    depends: text_test_locale, env: text_test_env, suite: 'text', timeout: 300)
endforeach
