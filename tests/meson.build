if not have_test_dependencies
  subdir_done()
endif

corpus_dir = meson.project_source_root() / (get_option('corpus') != '' ? get_option('corpus') : '../shared/corpus')
test_env = {'DXLIFT_CORPUS': corpus_dir}

if not have_glslang
  test('shaders', find_program('sh'), args: ['-c', 'echo "needs glslang"; exit 77'],
    suite: 'shaders')
endif

subdir('support')
subdir('unit')
subdir('text')
subdir('root_signature')
subdir('cli')
subdir('corpus')
subdir('runner')
subdir('shaders')
subdir('opcodes')
subdir('reference')
subdir('limits')
subdir('fuzz')
subdir('layers')
subdir('vkd3d')
subdir('proton')
subdir('compare')
subdir('demos')
subdir('guide')
