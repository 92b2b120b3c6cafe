test_support_dep = declare_dependency(
  link_with: static_library('test_support', 'suite.c', 'corpus.c',
    dependencies: [check_dep, support_dep]),
  include_directories: include_directories('.'),
  dependencies: [check_dep, support_dep, validate_dep])
