project(
  'colliderscope',
  'c',
  version: '0.3.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
is_macos = host_machine.system() == 'darwin'
has_programs = not get_option('wheel')

# Pinning each API to Debian 12's keeps newer systems free of warnings, and newer calls out of the code.
add_project_arguments(
  '-D_DEFAULT_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-DG_LOG_DOMAIN="Colliderscope"',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  '-DLOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  # Results must not depend on whether the processor can fuse a multiplication and an addition.
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '-Wno-unused-parameter'),
  language: 'c',
)

# A BSP tree of the greatest depth needs more than Windows' 2 MiB of stack. This is Linux's size, and for every thread.
if is_windows
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
endif

strict_args = cc.get_supported_arguments(
  '-Wconversion',
  '-Wno-sign-conversion',
  '-Wduplicated-branches',
  '-Wduplicated-cond',
  '-Wformat=2',
  '-Wlogical-op',
  '-Wmissing-prototypes',
  '-Wold-style-definition',
  '-Wpointer-arith',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
)

math_dep = cc.find_library('m', required: false)
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
gtk_dep = dependency('gtk4', version: '>= 4.8', required: get_option('window').require(has_programs), include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', required: gtk_dep.found(), include_type: 'system')
json_dep = dependency('json-glib-1.0', required: get_option('nutshell'), include_type: 'system')
archive_dep = dependency('libarchive', include_type: 'system')
assimp_dep = dependency('assimp', required: get_option('assimp'), include_type: 'system')
meshopt_dep = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h', required: get_option('meshoptimizer'))
epoxy_dep = dependency('epoxy', required: has_programs, include_type: 'system')
png_dep = dependency('libpng', required: has_programs, include_type: 'system')

application_id = 'org.colliderscope.Colliderscope'
top_include = include_directories('.')

# The folders of sources add themselves to this, and src/layers builds them.
layers = {}

subdir('tests/tsan')
subdir('collision')
subdir('data')
subdir('importers')
if has_programs
  subdir('ui')
endif
subdir('src')
if not has_programs
  subdir_done()
endif
subdir('po')

# The tests drive the window, and read the commands' JSON.
if is_windows or (gtk_dep.found() and json_dep.found())
  subdir('tests')
endif

# Reading it makes a new language reconfigure the build.
fs.read('po/LINGUAS')

# With colliderscope-gmo, which is the translations, this is all that is run or installed.
alias_target('product', programs, shared_libraries, desktop_files)
