shader_resources = gnome.compile_resources('shader-resources', 'shaders.gresource.xml', c_name: 'cs_shader')
ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'cs_ui')
