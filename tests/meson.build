test_env = {
  'LC_ALL': 'C.UTF-8',
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'COLLIDERSCOPE_CLI': cli.full_path(),
  'ASAN_OPTIONS': 'handle_sigtrap=1:exitcode=99',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:exitcode=99:print_stacktrace=1',
}

# Only exact stacks show a leak inside GLib, to suppress it. Taking those deadlocks with Mesa's compiler, so
# the programs that draw do without.
exact_stacks = {'ASAN_OPTIONS': 'handle_sigtrap=1:exitcode=99:fast_unwind_on_malloc=0:malloc_context_size=8'}

# The helpers are archives, so each test takes only those that it calls.
support_lib = static_library(
  'support',
  [
    'support.c',
    'cli/support.c',
    'collision/query/shapes.c',
    'document/support.c',
    'importers/support.c',
    'render/support.c',
    'widgets/driver.c',
  ],
  c_args: '-DSCHEMA_DIR="@0@"'.format(meson.project_build_root() / 'data'),
  dependencies: [importers_headers, archive_dep, gtk_dep, json_dep, png_dep],
  implicit_include_directories: false,
)

tests = {
  'collision/query/test-clash': [collision_dep],
  'collision/query/test-contact': [collision_dep],
  'collision/fit/test-fit': [collision_dep],
  'collision/shapes/test-geometry': [collision_dep],
  'collision/health/test-health': [collision_dep],
  'importers/ldraw/test-col': [importers_dep],
  'importers/ldraw/test-ldraw': [importers_dep],
  'importers/library/test-library': [importers_dep],
  'importers/ldraw/test-model': [importers_dep],
  'importers/gpl/test-object': [importers_dep],
  'importers/ldraw/test-real-parts': [importers_dep],
  'render/test-camera': [engine_dep],
  'render/test-renderer': [engine_dep],
  'library/test-library-manager': [engine_dep],
  'document/test-editing': [engine_dep],
  'document/test-level': [engine_dep],
  'document/test-probe': [engine_dep],
  'library/test-report': [engine_dep, json_dep],
  'document/test-saving': [engine_dep],
  'library/test-thumbnails': [engine_dep],
  'document/test-volumes': [engine_dep],
  'cli/test-generate': [engine_dep, json_dep],
  'cli/test-limits': [engine_dep, json_dep],
  'cli/test-locale': [engine_dep, json_dep],
  'cli/test-models': [engine_dep, json_dep],
  'cli/test-names': [engine_dep, json_dep],
  'cli/test-parts': [engine_dep, json_dep],
  'cli/test-scenes': [engine_dep, json_dep],
  'cli/test-variants': [engine_dep, json_dep],
}

# Between them, these run all the code that has threads. `./dev test --threads` takes only them.
threaded = [
  'cli/test-generate',
  'cli/test-models',
  'cli/test-parts',
  'collision/query/test-clash',
  'library/test-library-manager',
  'document/test-editing',
  'document/test-level',
  'document/test-probe',
  'library/test-report',
  'document/test-saving',
  'library/test-thumbnails',
  'document/test-volumes',
  'widgets/test-application',
  'widgets/test-edit',
  'widgets/test-generate',
]

foreach name, dependencies : tests
  program = executable(
    name.underscorify(),
    name + '.c',
    dependencies: [dependencies, tsan_dep],
    link_with: support_lib,
    implicit_include_directories: false,
  )
  env = name in ['render/test-renderer', 'library/test-report', 'library/test-thumbnails'] ? test_env : test_env + exact_stacks
  test(name, program, env: env, depends: [cli, catalogs], suite: name in threaded ? 'threads' : [], protocol: 'tap', timeout: 900)

  # The whole core once more, as a processor without AVX2 runs it.
  if name in ['collision/query/test-clash', 'collision/query/test-contact']
    test(name + '-portable', program, env: env + {'COLLIDERSCOPE_PORTABLE': '1'}, protocol: 'tap', timeout: 900)
  endif
endforeach

# Looked up when the tests run, since it may be installed after the build is set up.
launcher = find_program('env')
xvfb_args = ['xvfb-run', '-a', '-s', '-screen 0 1440x900x24']

# For each program, its runs: a suffix for the name, the tests that it takes, and more environment.
ui_tests = {
  'widgets/test-access': [['', '/window', {}], ['-german', '/window', {'COLLIDERSCOPE_TEST_GERMAN': '1'}]],
  'widgets/test-application': [['', '/window', {}]],
  'widgets/test-browse': [
    ['', '/window', {}],
    # GTK's file chooser leaks, in a way that cannot be told from ours.
    ['-export', '/export', {'ASAN_OPTIONS': 'handle_sigtrap=1:exitcode=99:detect_leaks=0'}],
    ['-gles', '/window/opens-on-the-sample-and-draws-it', {'GDK_DEBUG': 'gl-gles'}],
    ['-gsk-gl', '/window/opens-on-the-sample-and-draws-it', {'GSK_RENDERER': 'gl'}],
    ['-no-gl', '/window', {'GDK_DEBUG': 'gl-disable'}],
  ],
  'widgets/test-collide': [['', '/window', {}]],
  'widgets/test-edit': [['', '/window', {}]],
  'widgets/test-generate': [['', '/window', {}]],
  'widgets/test-level': [['', '/window', {}]],
}

foreach name, runs : ui_tests
  program = executable(
    name.underscorify(),
    name + '.c',
    dependencies: widgets_dep,
    link_with: support_lib,
    implicit_include_directories: false,
  )
  foreach run : runs
    test(
      name + run[0],
      launcher,
      args: [xvfb_args, program, '-p', run[1]],
      env: test_env + {'DBUS_SESSION_BUS_ADDRESS': 'disabled:'} + run[2],
      depends: [schemas, catalogs],
      suite: name in threaded ? 'threads' : [],
      is_parallel: false,
      protocol: 'tap',
      timeout: 900,
    )
  endforeach
endforeach

subdir('bench')
subdir('fuzz')
