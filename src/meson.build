subdir('platform')
subdir('jobs')
subdir('render')
subdir('paint')
subdir('library')
subdir('document')
subdir('commands')
subdir('cli')
if gtk_dep.found()
  subdir('widgets')
endif

# Now that every layer has been declared, this builds them.
subdir('layers')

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
