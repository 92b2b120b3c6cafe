match_exe = executable('match', 'match.c', dependencies: png_dep)
demos_sh = find_program('demos.sh')

foreach name, program : {'embed': embed_exe, 'histogram': histogram_exe, 'scene': scene_exe,
                         'd3d11': d3d11_exe}
  test('demo-' + name, demos_sh, args: [name, program, dxlift_exe, match_exe],
    suite: 'demos', timeout: 180)
endforeach
