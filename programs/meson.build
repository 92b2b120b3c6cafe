subdir('dxlift')
subdir('bench')
subdir('runner')
subdir('compare')
