examples = custom_target(output: 'examples.h',
  input: meson.project_source_root() / 'docs' / 'integration.md',
  depend_files: d3d11_sources,
  command: [find_program('extract.py'), '@INPUT@', '@OUTPUT@'])

# The examples are static, so one that the test does not use stops the build.
guide_exe = executable('test_guide', 'test_guide.c', examples,
  c_args: cc.get_supported_arguments('-Werror=unused-function'),
  dependencies: [dxlift_dep, dxlift_text_dep, harness_dep, validate_dep])
test('guide', guide_exe, suite: 'shaders', timeout: 120)
