shader_resources = gnome.compile_resources('shader-resources', 'shaders.gresource.xml', c_name: 'cs_shader')
