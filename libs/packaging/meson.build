pkg = import('pkgconfig')
pkg.generate(dxlift_shared, description: 'Translates Direct3D shader bytecode (DXBC) to SPIR-V')
pkg.generate(dxlift_text_shared, description: 'Assembles and disassembles DXBC')

# Meson's cmake module would make CMake a build dependency, so the package is made from templates.
fs = import('fs')
lib_to_prefix = get_option('prefix')
if not fs.is_absolute(get_option('libdir'))
  lib_to_prefix = ''
  foreach part : get_option('libdir').split('/')
    lib_to_prefix = lib_to_prefix / '..'
  endforeach
endif

major = meson.project_version().split('.')[0]
dll_prefix = cc.get_argument_syntax() == 'msvc' ? '' : 'lib'
shared_files = {
  'windows': lib_to_prefix / get_option('bindir') / dll_prefix + '${name}-' + major + '.dll',
  'darwin': 'lib${name}.' + major + '.dylib',
}
cmake_values = {
  'VERSION': meson.project_version(),
  'MAJOR': major,
  'POINTER_SIZE': cc.sizeof('void *'),
  'INCLUDE_FOLDER': lib_to_prefix / get_option('includedir'),
  'SHARED_FILE': shared_files.get(host_machine.system(), 'lib${name}.so.' + major),
  'IMPORT_FILE': dll_prefix == '' ? '${name}.lib' : 'lib${name}.dll.a',
}
foreach name : ['dxlift-config.cmake', 'dxlift-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: cmake_values,
    format: 'cmake@', install_dir: get_option('libdir') / 'cmake' / 'dxlift')
endforeach
