importers_headers = importers_dep.partial_dependency(includes: true, compile_args: true)

subdir('render')
subdir('document')
subdir('cli')
subdir('widgets')

# Everything but the widgets.
engine_lib = static_library(
  'engine',
  ['platform/start.c', render_sources, document_sources, sample_resources, engine_resources],
  c_args: strict_args,
  dependencies: [importers_headers, epoxy_dep, png_dep],
  implicit_include_directories: false,
)
engine_dep = declare_dependency(link_whole: engine_lib, dependencies: [importers_dep, epoxy_dep, png_dep, tsan_dep])

cli = executable(
  'colliderscope-cli',
  cli_sources,
  c_args: strict_args,
  dependencies: engine_dep,
  implicit_include_directories: false,
  install: true,
)

widgets_lib = static_library(
  'widgets',
  [widget_sources, ui_resources],
  c_args: strict_args,
  dependencies: [importers_headers, epoxy_dep, gtk_dep],
  implicit_include_directories: false,
)
widgets_dep = declare_dependency(link_whole: widgets_lib, dependencies: [engine_dep, gtk_dep])

app = executable(
  'colliderscope',
  'main.c',
  c_args: strict_args,
  link_depends: schemas,
  dependencies: widgets_dep,
  implicit_include_directories: false,
  install: true,
)
