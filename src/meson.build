subdir('api')
if has_programs
  subdir('platform')
  subdir('jobs')
  subdir('render')
  subdir('paint')
  subdir('library')
  subdir('document')
  subdir('commands')
  subdir('cli')
endif
if gtk_dep.found()
  subdir('widgets')
endif

# Now that every layer has been declared, this builds them.
subdir('layers')

# Its threads outlive its calls, so it must never be unloaded.
library_args = {
  'dependencies': layer_deps['src/api'],
  'link_args': cc.get_supported_link_arguments('-Wl,-z,nodelete'),
}
shared_libraries = []
if not is_windows
  subdir('python')
endif
if not has_programs
  subdir_done()
endif

if not is_windows
  # The first number of its version rises when a program that was built against an earlier one would break.
  public_library = shared_library('colliderscope', version: '0.0.0', install: true, kwargs: library_args)
  public_library_dep = declare_dependency(link_with: public_library, include_directories: 'api')
  shared_libraries += public_library
  install_headers('api/colliderscope.h')
  import('pkgconfig').generate(
    name: 'Colliderscope',
    filebase: 'colliderscope',
    description: 'Whether building parts collide, how they join, and whether a model can be built',
    libraries: ['-L${libdir}', '-lcolliderscope'],
    install_dir: get_option('libdir') / 'pkgconfig',
  )
endif

cli = executable(
  'colliderscope-cli',
  'cli/main.c',
  program_resources,
  c_args: strict_args,
  dependencies: layer_deps['src/cli'],
  implicit_include_directories: false,
  install: true,
)
programs = [cli]

if gtk_dep.found()
  app = executable(
    'colliderscope',
    'main.c',
    program_resources,
    win_subsystem: 'windows',
    c_args: strict_args,
    link_depends: schemas,
    dependencies: layer_deps['src/widgets/window'],
    implicit_include_directories: false,
    install: true,
  )
  programs += app
endif
