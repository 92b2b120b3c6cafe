subdir('dxlift')
subdir('text')
if not meson.is_subproject()
  subdir('vkd3d')
  subdir('support')
  subdir('harness')
endif
