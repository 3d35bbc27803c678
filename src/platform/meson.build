system = is_windows ? 'windows' : 'unix'
system_deps = []
if is_windows
  system_deps = [cc.find_library('opengl32'), cc.find_library('gdi32'), cc.find_library('ole32')]
elif is_macos
  system_deps = dependency('appleframeworks', modules: 'OpenGL')
endif

layers += {
  'src/platform': {
    'uses': [],
    'dependencies': [gio_dep, epoxy_dep, system_deps],
    'sources': files(
      'desktop-@0@.c'.format(system),
      'offscreen-@0@.c'.format({'windows': 'wgl', 'darwin': 'cgl'}.get(host_machine.system(), 'egl')),
      'process-@0@.c'.format(system),
      'start.c',
      'terminal-@0@.c'.format(system),
    ),
  },
}

# The icon, and the manifest that asks for UTF-8, long paths and sharp pixels on dense screens.
program_resources = []
if is_windows
  program_icon = custom_target(
    output: 'colliderscope.ico',
    input: '../../data/icons' / application_id + '.svg',
    command: [find_program('../../packaging/windows/make-icon'), '@INPUT@', '@OUTPUT@'],
  )
  program_resources = import('windows').compile_resources(
    'windows.rc',
    depends: program_icon,
    depend_files: 'windows.manifest',
    include_directories: include_directories('.'),
  )
endif
