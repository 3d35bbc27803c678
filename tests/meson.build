test_env = {
  'LC_ALL': 'C.UTF-8',
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'COLLIDERSCOPE_CLI': cli.full_path(),
  'ASAN_OPTIONS': 'exitcode=99:fast_unwind_on_malloc=0:malloc_context_size=12',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:exitcode=99:print_stacktrace=1',
}

# The helpers are archives, so each test takes only those that it calls.
support_lib = static_library(
  'support',
  ['support.c', 'cli/support.c', 'collision/shapes.c', 'importers/support.c', 'render/support.c', 'ui/driver.c'],
  dependencies: [importers_headers, archive_dep, gtk_dep, json_dep, png_dep],
  implicit_include_directories: false,
)

tests = {
  'collision/test-clash': [collision_dep],
  'collision/test-contact': [collision_dep],
  'collision/test-geometry': [collision_dep],
  'collision/test-health': [collision_dep],
  'importers/test-col': [importers_dep],
  'importers/test-ldraw': [importers_dep],
  'importers/test-library': [importers_dep],
  'importers/test-model': [importers_dep],
  'importers/test-real-parts': [importers_dep],
  'render/test-camera': [engine_dep],
  'render/test-renderer': [engine_dep],
  'document/test-collection': [engine_dep],
  'document/test-probe': [engine_dep],
  'cli/test-models': [engine_dep, json_dep],
  'cli/test-parts': [engine_dep, json_dep],
}

foreach name, dependencies : tests
  program = executable(
    name.underscorify(),
    name + '.c',
    dependencies: dependencies,
    link_with: support_lib,
    implicit_include_directories: false,
  )
  test(name, program, env: test_env, depends: cli, protocol: 'tap', timeout: 900)

  # The whole core once more, as a processor without AVX2 runs it.
  if name in ['collision/test-clash', 'collision/test-contact']
    test(name + '-portable', program, env: test_env + {'COLLIDERSCOPE_PORTABLE': '1'}, protocol: 'tap', timeout: 900)
  endif
endforeach

xvfb_run = find_program('xvfb-run', required: false, disabler: true)
xvfb_args = ['-a', '-s', '-screen 0 1440x900x24']

ui_tests = {
  'ui/test-browse': {
    '': [],
    '-gles': ['-p', '/window/opens-on-the-sample-and-draws-it'],
    '-no-gl': [],
  },
  'ui/test-collide': {'': []},
}
gdk_debug = {'': '', '-gles': 'gl-gles', '-no-gl': 'gl-disable'}

foreach name, variants : ui_tests
  program = executable(
    name.underscorify(),
    name + '.c',
    dependencies: widgets_dep,
    link_with: support_lib,
    implicit_include_directories: false,
  )
  foreach variant, args : variants
    test(
      name + variant,
      xvfb_run,
      args: [xvfb_args, program, args],
      env: test_env + {'GDK_DEBUG': gdk_debug[variant], 'DBUS_SESSION_BUS_ADDRESS': 'disabled:'},
      is_parallel: false,
      protocol: 'tap',
      timeout: 900,
    )
  endforeach
endforeach

subdir('bench')
