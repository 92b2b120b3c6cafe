spirv_headers_dep = dependency('SPIRV-Headers', method: 'pkg-config', required: false)
spirv_h = 'spirv/unified1/spirv.h'
if not spirv_headers_dep.found() and not cc.has_header(spirv_h)
  error('SPIRV-Headers is missing: install it, or add its include folder with -Dc_args=-I...')
endif

# A DLL's functions are marked for export. A static library's must not be, or its host would export
# them, so on Windows the two cannot share an object file.
export_args = host_machine.system() == 'windows' ? ['-DDXLIFT_API=__declspec(dllexport)'] : []
share_objects = export_args == []

subdir('dxlift')
subdir('text')
if standalone
  subdir('adapter')
  subdir('vkd3d')
  subdir('proton')
  subdir('packaging')
  subdir('support')
  subdir('harness')
endif
