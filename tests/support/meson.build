test_support_dep = declare_dependency(
  link_with: static_library('test_support', 'assemble.c', 'suite.c', 'corpus.c',
    dependencies: [check_dep, support_dep, dxlift_text_dep]),
  include_directories: include_directories('.'),
  dependencies: [check_dep, support_dep, validate_dep, dxlift_text_dep])
