subdir('io')
subdir('syntax')
subdir('library')
subdir('format')

# One folder for each family of formats.
subdir('conn')
subdir('ldcad')
subdir('ldraw')
subdir('col')
subdir('parts')
subdir('models')
subdir('studio')
subdir('mesh')
subdir('conversion')
subdir('nutshell')
subdir('bevy')
subdir('gpl')

# The table of them.
layers += {
  'importers': {
    'uses': ['importers/studio', 'importers/mesh', 'importers/nutshell', 'importers/bevy', 'importers/gpl'],
    'c_args': json_dep.found() ? '-DCS_HAVE_NUTSHELL' : [],
    'sources': files(
      'formats.c',
    ),
  },
}

subdir('check')
subdir('catalog')
