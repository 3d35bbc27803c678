check_model = executable('check-model', '../../examples/check-model.c', dependencies: public_library_dep)

# An interpreter cannot load a library that was built with a sanitizer.
if get_option('b_sanitize') == 'none'
  test(
    'python',
    find_program('run'),
    args: [public_library, check_model],
    env: test_env,
    depends: cli,
    protocol: 'tap',
    timeout: 300,
  )
endif
