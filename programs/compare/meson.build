if not have_glslang
  subdir_done()
endif

compare_exe = executable('dxlift-compare',
  'difference.c', 'flow.c', 'judge.c', 'listing.c', 'main.c', 'partner.c', 'pipeline.c', 'probe.c',
  'resources.c', 'scene.c', 'seed.c', 'storage.c', 'supervise.c', 'translate.c', 'usage.c',
  dependencies: [dxlift_static_dep, dxlift_text_static_dep, harness_dep, validate_dep,
                 spirv_headers_dep, dependency('dl')],
  install: true)
install_man('../../docs/man/dxlift-compare.1')
