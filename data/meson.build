sample_resources = gnome.compile_resources('sample-resources', 'sample.gresource.xml', c_name: 'cs_sample')

# Compiled here as well, for the window that runs from the build folder.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: application_id + '.gschema.xml')
install_data(application_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
