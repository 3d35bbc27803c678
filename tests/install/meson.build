# `./dev test --install` runs test-release, which is too slow for here and installs a package.
install_env = test_env + {'ASAN_OPTIONS': 'exitcode=99:detect_leaks=0'}

install_tests = {
  'test-metadata': [desktop_entry, metainfo],
  'test-help': [app, cli],
  'test-staged': [meson.project_build_root(), get_option('prefix')],
}

foreach name, args : install_tests
  test(
    'install' / name,
    find_program(name),
    args: args,
    env: install_env,
    depends: [app, cli, public_library, desktop_entry, metainfo],
    protocol: 'tap',
    timeout: 300,
  )
endforeach
