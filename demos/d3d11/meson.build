pack_exe = executable('pack', 'pack.c', dependencies: [decoder_dep, dxlift_text_dep, support_dep])

sprite_shaders = []
foreach ending, stage : {'vs': 'vs', 'ps': 'ps', 'inputs': 'vs', 'outputs': 'vs'}
  sprite_shaders += custom_target(output: 'sprite.' + ending, input: 'sprite.' + stage + '.asm',
    command: [pack_exe, '@INPUT@', '@OUTPUT@'])
endforeach

d3d11_sources = files('bindings.c', 'classes.c', 'draw.c', 'game.c', 'shaders.c')
d3d11_exe = executable('d3d11', d3d11_sources,
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.current_build_dir()),
  link_depends: sprite_shaders, dependencies: [dxlift_dep, harness_dep, support_dep])
