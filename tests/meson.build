# GCC 12's LeakSanitizer now and then misreads the size of a loaded library's thread-local storage, such as Mesa's,
# and crashes as it scans that. It need not watch for those blocks, since it takes the loader's for reachable.
asan_options = 'exitcode=99:intercept_tls_get_addr=0'

test_env = {
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'COLLIDERSCOPE_CLI': cli.full_path(),
  'ASAN_OPTIONS': asan_options + ':handle_sigtrap=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:exitcode=99:print_stacktrace=1',
}

# Only exact stacks show a leak inside GLib, to suppress it. Taking those deadlocks with Mesa's compiler, so
# the programs that draw do without.
exact_stacks = {'ASAN_OPTIONS': asan_options + ':handle_sigtrap=1:fast_unwind_on_malloc=0:malloc_context_size=8'}

# Each folder's meson.build builds the support library of its layer, and adds its programs to this:
#
#   dependencies  the layer under test, and its support library
#   threads       whether it runs code that has threads. `./dev test --threads` takes only those
#   draws         whether it uses OpenGL
#   portable      whether it is run once more as on a processor without AVX2
#   runs          for the window, each run under Xvfb: a suffix for its name, the tests it takes, more environment
tests = {}

# A support library is an archive, so each test takes only the helpers that it calls.
support_dep = declare_dependency(
  link_with: static_library(
    'support',
    ['setup.c', 'support.c'],
    c_args: '-DSANDBOX_SCRIPT="@0@"'.format(meson.current_source_dir() / 'sandbox'),
    dependencies: layer_headers['collision/math'],
  ),
)

subdir('collision')
subdir('importers')
subdir('api')

# The tests so far are also built for Windows, as the target windows-tests. tests/windows/test-core runs them.
if is_windows
  windows_tests = []
  foreach name, spec : tests
    windows_tests += executable(
      name.underscorify(),
      name + '.c',
      dependencies: [spec['dependencies'], support_dep],
      implicit_include_directories: false,
      build_by_default: false,
    )
  endforeach
  alias_target('windows-tests', windows_tests)
  subdir_done()
endif

subdir('jobs')
subdir('render')
subdir('cli')
subdir('library')
subdir('document')
subdir('widgets')

cli_tests = []
foreach name, spec : tests
  program = executable(
    name.underscorify(),
    name + '.c',
    dependencies: [spec['dependencies'], support_dep],
    implicit_include_directories: false,
  )
  if name.startswith('cli/')
    cli_tests += program
  endif
  common = {'suite': spec.get('threads', false) ? 'threads' : [], 'protocol': 'tap', 'timeout': 900}
  env = spec.get('draws', false) ? test_env : test_env + exact_stacks

  if 'runs' not in spec
    test(name, program, env: env, depends: [cli, catalogs], kwargs: common)
  endif
  if spec.get('portable', false)
    test(name + '-portable', program, env: env + {'COLLIDERSCOPE_PORTABLE': '1'}, kwargs: common + {'suite': []})
  endif
  foreach run : spec.get('runs', [])
    test(
      name + run[0],
      program,
      args: ['-p', run[1]],
      env: test_env + run[2],
      depends: [schemas, catalogs],
      is_parallel: false,
      kwargs: common,
    )
  endforeach
endforeach

test(
  'test-sandbox',
  find_program('test-sandbox'),
  args: executable(
    'test-setup',
    'test-setup.c',
    dependencies: [layer_deps['collision/math'], support_dep],
    implicit_include_directories: false,
  ),
  env: test_env,
  protocol: 'tap',
  is_parallel: false,
)

# tests/windows/test-cli runs these on the Windows program.
alias_target('cli-tests', cli_tests)

subdir('bench')
subdir('fuzz')
subdir('install')
subdir('python')
