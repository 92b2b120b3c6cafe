# GNU ld and lld have --wrap; the linkers of MSVC and macOS do not.
have_proton = cc.get_argument_syntax() == 'gcc' and cc.has_link_argument('-Wl,--wrap=dxil_spv')
if not have_proton
  subdir_done()
endif

proton_link_args = []
foreach line : import('fs').read('functions.def').split('\n')
  if line.startswith('FUNCTION(')
    proton_link_args += '-Wl,--wrap=dxil_spv_' + line.split('(')[1].split(',')[0]
  endif
endforeach
if host_machine.system() != 'windows'
  proton_link_args += '-pthread'
endif

# The archive holds the translator too, so that the host needs no other file, then or at run time.
proton_include = [include_directories('.'), adapter_common_include, public_include]
proton_lib = static_library('dxlift-proton', 'unity.c',
  include_directories: proton_include, link_whole: dxlift_static, install: true)

import('pkgconfig').generate(name: 'dxlift-proton',
  description: 'Moves the DXBC shaders of vkd3d-proton onto dxlift',
  libraries: ['-L${libdir}', '-ldxlift-proton', '-Wl,--exclude-libs=libdxlift-proton.a',
    proton_link_args])
