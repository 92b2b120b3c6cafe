project('consumer', 'c')

executable('embed', 'embed.c', dependencies: dependency('dxlift', version: '>= 1.0'))
