layers += {
  'importers/format': {
    'uses': ['importers/library'],
    'sources': files(
      'convert.c',
      'format.c',
      'level-file.c',
      'mesh-loader.c',
      'output.c',
    ),
  },
}
