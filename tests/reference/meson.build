interpreter_sources = files('buffers.c', 'integer.c', 'interpreter.c', 'operations.c',
  'registers.c')
generator_sources = files('accesses.c', 'arithmetic.c', 'flow.c', 'generate.c', 'operands.c',
  'sample.c', 'shrink.c', 'values.c')

reference_needs = [decoder_dep, dxlift_text_dep, math_dep]
reference_dep = declare_dependency(
  link_with: static_library('reference', interpreter_sources, generator_sources,
    # A fused multiply and add would hide the rounding that the interpreter looks for.
    c_args: cc.get_supported_arguments('-ffp-contract=off'),
    dependencies: reference_needs),
  dependencies: reference_needs)

test('interpreter',
  executable('test_interpreter', 'test_interpreter.c',
    dependencies: [reference_dep, test_support_dep]),
  suite: 'reference')

# Mesa 22's lavapipe miscompiles some later programs; see docs/differential-testing.md.
test('differential',
  executable('differential', 'compare.c', 'differential.c',
    dependencies: [reference_dep, dxlift_dep, harness_dep, validate_dep]),
  args: ['--count', '100'],
  suite: 'reference',
  timeout: 300)

# Mesa 26.2's lavapipe miscompiles seed 39: after a uniform loop inside a varying if, it gives the
# two pixels of a row different fine derivatives along x.
if have_glslang
  foreach first, count : {'1': '38', '40': '22'}
    test('quads-from-' + first, find_program('quads.py'), args: [first, count, runner_exe],
      env: test_env, suite: 'reference', timeout: 300)
  endforeach
endif
