engine_resources = gnome.compile_resources('engine-resources', 'engine.gresource.xml', c_name: 'cs_engine')
ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'cs_ui')
