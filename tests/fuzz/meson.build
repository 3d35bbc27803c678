harness_lib = static_library(
  'harness',
  'harness.c',
  dependencies: layer_headers['importers/catalog'],
  implicit_include_directories: false,
)

test(
  'fuzz/test-corpus',
  executable(
    'test-corpus',
    'test-corpus.c',
    dependencies: all_importers,
    link_with: harness_lib,
    implicit_include_directories: false,
  ),
  env: test_env + exact_stacks + {'G_TEST_SRCDIR': meson.current_source_dir()},
  protocol: 'tap',
  timeout: 900,
)

# Only the build that tests/fuzz/run sets up can link this. The others have it for the linter.
executable(
  'fuzz',
  'fuzz.c',
  dependencies: [layer_deps['importers/catalog'], layer_deps['importers/check']],
  link_with: harness_lib,
  link_args: '-fsanitize=fuzzer',
  implicit_include_directories: false,
  build_by_default: false,
)
