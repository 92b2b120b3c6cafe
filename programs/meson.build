subdir('dxlift')
subdir('bench')
subdir('runner')
