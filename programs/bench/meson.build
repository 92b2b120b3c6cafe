peer_dep = dependency('libvkd3d-shader', required: false)
if not (peer_dep.found() and have_test_dependencies and is_variable('adapter_lib'))
  subdir_done()
endif

bench_exe = executable('dxlift-bench',
  'clock.c', 'contenders.c', 'list.c', 'main.c', 'memory.c', 'pipelines.c', 'radv_code.c',
  'radv_device.c', 'radv_pipeline.c', 'results.c', 'rival.c', 'rival_folder.c', 'rival_table.c',
  'run_time.c', 'speed.c', 'threads.c',
  c_args: '-DADAPTER_PATH="@0@"'.format(adapter_lib.full_path()),
  link_depends: adapter_lib,
  dependencies: [dxlift_dep, harness_dep, validate_dep, peer_dep.as_system(), dependency('dl'),
                 threads_dep])
