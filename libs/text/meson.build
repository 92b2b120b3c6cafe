dxlift_text_shared = shared_library('dxlift-text', 'unity.c', c_args: export_args,
  version: meson.project_version(), install: standalone, kwargs: library_options)
dxlift_text_static = static_library('dxlift-text', share_objects ? [] : 'unity.c',
  objects: share_objects ? dxlift_text_shared.extract_objects('unity.c') : [],
  install: standalone, kwargs: library_options)

dxlift_text_static_dep = declare_dependency(link_with: dxlift_text_static,
  include_directories: public_include)
# Whatever is installed is always built, so a host gets the static library, if it asks at all.
dxlift_text_dep = declare_dependency(
  link_with: standalone ? dxlift_text_shared : dxlift_text_static,
  include_directories: public_include)
meson.override_dependency('dxlift-text', dxlift_text_dep)
