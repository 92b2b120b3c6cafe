corpus_test_deps = [test_support_dep, dxlift_dep]
corpus_checks = static_library('corpus_checks', 'checks.c', 'declarations.c', 'tally.c',
  'varying_flow.c',
  dependencies: corpus_test_deps)

corpus_tests = {}
foreach name : ['checks', 'modules', 'calls', 'budgets', 'varying_flow']
  corpus_tests += {name: executable('test_corpus_' + name, 'test_' + name + '.c',
    link_with: corpus_checks, dependencies: corpus_test_deps)}
  test('corpus-' + name.replace('_', '-'), corpus_tests[name],
    env: test_env, suite: 'corpus', timeout: 600)
endforeach

foreach format : ['dxil', 'd3dbc']
  test('corpus-refuses-' + format, corpus_tests['calls'], args: '.' + format,
    env: {'DXLIFT_CORPUS': corpus_dir / '../corpus-other'}, suite: 'corpus')
endforeach

test('corpus-current-validator', find_program('current_validator.sh'), args: dxlift_exe,
  env: test_env, suite: 'corpus', timeout: 600)
