on_windows = host_machine.system() == 'windows'

# Linked statically, so that the program runs from any prefix and beside any other release.
dxlift_exe = executable('dxlift',
  'arguments.c', 'batch.c', 'compile.c', 'describe_linkage.c', 'describe_module.c',
  'describe_root.c', 'describe_shader.c', 'document.c', 'files.c', 'help.c', 'info.c', 'link.c',
  'lists.c', 'main.c', 'paths.c', 'plan.c', 'report.c', 'stages.c', 'terms.c', 'text.c', 'values.c',
  on_windows ? 'system_windows.c' : 'system_posix.c',
  dependencies: [dxlift_static_dep, dxlift_text_static_dep, support_dep,
                 on_windows ? [] : threads_dep],
  link_args: on_windows and cc.get_argument_syntax() == 'gcc' ? ['-municode'] : [],
  install: true)

data_dir = get_option('datadir')
foreach program : ['dxlift'] + (have_glslang ? ['dxlift-runner'] : [])
  install_man(files('../../docs/man' / program + '.1'))
  install_data('completion' / program + '.bash', rename: program,
    install_dir: data_dir / 'bash-completion/completions')
  install_data('completion' / program + '.zsh', rename: '_' + program,
    install_dir: data_dir / 'zsh/site-functions')
  install_data('completion' / program + '.fish',
    install_dir: data_dir / 'fish/vendor_completions.d')
endforeach
