mutate_dep = declare_dependency(
  link_with: static_library('mutate', 'mutate.c', 'tokens.c',
    dependencies: [decoder_dep, support_dep]),
  dependencies: decoder_dep)

oracle_dep = declare_dependency(dependencies: validate_dep,
  compile_args: '-DVALIDATES_FLOAT_CONTROLS_2=@0@'.format(
    spirv_tools_dep.version().version_compare('>= 2024.2').to_int()))

# Each target has its sources, what they need, and its seeded runs as [files, inputs].
fuzz_targets = {
  'translate': [files('fuzz_translate.c', 'host.c'), [dxlift_static_dep, oracle_dep],
    [['shaders', 5000], ['instructions', 10000]]],
  'root_signature': [files('../root_signature/fuzz_root_signature.c'), [dxlift_static_dep],
    [['root-signatures', 50000]]],
  'assemble': [files('../text/fuzz_assemble.c'), [dxlift_text_static_dep],
    [['listings', 5000], ['shaders', 5000]]],
}
if have_adapter
  adapter_parts = files('../vkd3d/fuzz_adapter.c')
  foreach source : adapter_sources
    if import('fs').name(source) != 'forward.c'
      adapter_parts += source
    endif
  endforeach
  fuzz_targets += {'adapter': [adapter_parts,
    [dxlift_static_dep, validate_dep, adapter_deps,
     declare_dependency(include_directories: adapter_include)],
    [['shaders', 2000]]]}
endif

foreach name, parts : fuzz_targets
  target_dep = declare_dependency(
    link_with: static_library('target_' + name, parts[0], dependencies: [parts[1], decoder_dep]),
    dependencies: [parts[1], mutate_dep, support_dep])

  program = executable('mutation_' + name, 'mutation.c',
    dependencies: [target_dep, test_support_dep])
  foreach run : parts[2]
    test('mutation-@0@-@1@'.format(name.replace('_', '-'), run[0]), program,
      args: [run[0], '1', run[1].to_string()], suite: 'fuzz', timeout: 300,
      env: run[0] == 'instructions' ? {'DXLIFT_CORPUS': meson.current_source_dir() / 'seeds'} : test_env)
  endforeach

  # fuzz.sh builds these.
  if cc.get_id() == 'clang'
    executable('fuzz_' + name, 'libfuzzer_hooks.c', dependencies: target_dep,
      link_args: '-fsanitize=fuzzer', build_by_default: false)
  endif
endforeach
