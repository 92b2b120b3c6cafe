if not have_glslang
  subdir_done()
endif

runner_exe = executable('dxlift-runner',
  'arguments.c', 'case.c', 'contents.c', 'execute.c', 'host.c', 'inspect.c', 'link.c', 'main.c', 'module.c',
  'names.c', 'options.c', 'resources.c', 'root.c', 'script.c', 'shaders.c', 'skips.c', 'state.c',
  'supervise.c', 'test.c', 'text.c', 'translate.c', 'values.c',
  dependencies: [dxlift_static_dep, dxlift_text_static_dep, harness_dep, validate_dep,
                 spirv_headers_dep],
  install: true)
