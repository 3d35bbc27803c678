python_sources = files(
  'colliderscope/__init__.py',
  'colliderscope/_build.py',
  'colliderscope/_errors.py',
  'colliderscope/_library.py',
  'colliderscope/_parts.py',
  'colliderscope/py.typed',
)

# The package has its own copy of the library, beside its modules.
if get_option('wheel')
  python = import('python').find_installation(pure: false)
  python.install_sources(python_sources, subdir: 'colliderscope')
  shared_module(
    'colliderscope',
    name_suffix: 'so',
    install: true,
    install_dir: python.get_install_dir(subdir: 'colliderscope'),
    kwargs: library_args,
  )
endif
