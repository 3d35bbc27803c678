sample_resources = gnome.compile_resources('sample-resources', 'sample.gresource.xml', c_name: 'cs_sample')
