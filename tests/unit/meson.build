unit_needs = [test_support_dep, dxlift_dep, decoder_dep]
expect = static_library('expect', 'chunks.c', 'expect.c', dependencies: unit_needs)

foreach name : ['api', 'bindings', 'container', 'key', 'leniency', 'linkage', 'options',
                'reflection', 'refusals', 'reports', 'signatures']
  test('unit-' + name,
    executable('test_unit_' + name, 'test_' + name + '.c',
      link_with: expect, dependencies: unit_needs),
    env: {'CK_DEFAULT_TIMEOUT': '60'}, suite: 'unit', timeout: 120)
endforeach

test('unit-vulkan',
  executable('test_unit_vulkan', 'test_vulkan.c',
    link_with: expect, dependencies: [unit_needs, vulkan_dep]),
  suite: 'unit')
