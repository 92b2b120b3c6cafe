embed_exe = executable('embed', 'embed.c', dependencies: dxlift_dep)

if not have_test_dependencies
  subdir_done()
endif

demo_dependencies = [dxlift_dep, dxlift_text_dep, harness_dep, support_dep]
demo_lib = static_library('demo', 'shader.c',
  c_args: '-DSHADER_FOLDER="@0@"'.format(meson.current_source_dir() / 'shaders'),
  dependencies: demo_dependencies)

histogram_exe = executable('histogram', 'histogram.c',
  link_with: demo_lib, dependencies: demo_dependencies)
scene_exe = executable('scene', 'scene.c', link_with: demo_lib, dependencies: demo_dependencies)

subdir('d3d11')
