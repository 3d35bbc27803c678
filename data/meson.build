datadir = get_option('datadir')
package_datadir = datadir / meson.project_name()
docdir = datadir / 'doc' / meson.project_name()

sample_resources = gnome.compile_resources('sample-resources', 'sample.gresource.xml', c_name: 'cs_sample')
material_resources = gnome.compile_resources('material-resources', 'materials.gresource.xml', c_name: 'cs_materials')
if not has_programs
  subdir_done()
endif

install_subdir('sample', install_dir: package_datadir)
install_data('collider_diagnostics_showcase.scn.ron', install_dir: package_datadir)

install_data('../CHANGELOG.md', '../LICENSE', '../README.md', install_dir: docdir)
install_subdir('../docs', install_dir: docdir)
if not is_windows
  install_data('../examples/check-model.c', '../examples/grow.py', install_dir: docdir / 'examples')
endif

man_values = {
  'VERSION': meson.project_version(),
  'PKGDATADIR': get_option('prefix') / package_datadir,
  'DOCDIR': get_option('prefix') / docdir,
}

# Debian's zsh looks in the first for packages. Every zsh looks in the second under /usr/local.
is_debian_package = get_option('prefix') == '/usr' and fs.exists('/etc/debian_version')
zsh_dir = datadir / 'zsh' / (is_debian_package ? 'vendor-completions' : 'site-functions')

foreach program : ['colliderscope-cli'] + (gtk_dep.found() ? ['colliderscope'] : [])
  page = program + '.1'
  install_man(configure_file(input: 'man' / page + '.in', output: page, configuration: man_values))

  stem = 'completion' / program
  install_data(stem + '.bash', rename: program, install_dir: datadir / 'bash-completion/completions')
  install_data(stem + '.zsh', rename: '_' + program, install_dir: zsh_dir)
  install_data(stem + '.fish', install_dir: datadir / 'fish/vendor_completions.d')
endforeach

# The rest is for the window.
desktop_files = []
if not gtk_dep.found()
  subdir_done()
endif

# Compiled here as well, for the window that runs from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: application_id + '.gschema.xml')
install_data(application_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

desktop_entry = i18n.merge_file(
  input: application_id + '.desktop.in',
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(application_id + '.mime.xml', rename: application_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('icons' / application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / application_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
desktop_files = [schemas, desktop_entry, metainfo]
