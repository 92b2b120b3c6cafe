test_support_dep = declare_dependency(
  link_with: static_library('test_support', 'assemble.c', 'suite.c', 'corpus.c',
    dependencies: [check_dep, support_dep, dxlift_text_dep]),
  include_directories: include_directories('.'),
  dependencies: [check_dep, support_dep, validate_dep, dxlift_text_dep])

# For tests that read or build containers. The interpreter shares this much with the library.
decoder_sources = []
foreach name : ['base/arena.c', 'base/diag.c', 'dxbc/checksum.c', 'dxbc/container.c',
                'dxbc/decode.c', 'dxbc/opcodes.c', 'dxbc/swizzle.c']
  decoder_sources += files('../../libs/dxlift' / name)
endforeach
decoder_dep = declare_dependency(
  link_with: static_library('decoder', decoder_sources,
    include_directories: [public_include, internal_include],
    dependencies: spirv_headers_dep),
  include_directories: [public_include, internal_include])
