widgets_support_dep = declare_dependency(
  link_with: static_library(
    'widgets-support',
    'driver.c',
    c_args: [
      '-DSCHEMA_DIR="@0@"'.format(meson.project_build_root() / 'data'),
      '-DSETTINGS_DIR="@0@"'.format(meson.current_source_dir() / 'settings'),
    ],
    dependencies: [layer_headers['src/widgets/window']],
  ),
  dependencies: [document_support_dep, render_support_dep],
)

window = [layer_deps['src/widgets/window'], widgets_support_dep]
once = [['', '/window', {}]]

tests += {
  'widgets/test-access': {
    'dependencies': window,
    'runs': once + [['-german', '/window', {'COLLIDERSCOPE_TEST_GERMAN': '1'}]],
  },
  'widgets/test-application': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-audit': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-browse': {
    'dependencies': window,
    'runs': once + [
      # GTK's file chooser leaks, in a way that cannot be told from ours.
      ['-export', '/export', {'ASAN_OPTIONS': 'handle_sigtrap=1:exitcode=99:detect_leaks=0'}],
      ['-gles', '/window/opens-on-the-sample-and-draws-it', {'GDK_DEBUG': 'gl-gles'}],
      ['-gsk-gl', '/window/opens-on-the-sample-and-draws-it', {'GSK_RENDERER': 'gl'}],
      ['-no-gl', '/window', {'GDK_DEBUG': 'gl-disable'}],
    ],
  },
  'widgets/test-collide': {'dependencies': window, 'runs': once},
  'widgets/test-compare': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-connectors': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-edit': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-guide': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-explain': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-generate': {'dependencies': window, 'runs': once, 'threads': true},
  'widgets/test-level': {'dependencies': window, 'runs': once},
  'widgets/test-model': {'dependencies': window, 'runs': once},
  'widgets/test-navigate': {'dependencies': window, 'runs': once},
  'widgets/test-verify': {'dependencies': window, 'runs': once, 'threads': true},
}
