layers += {
  'importers/bevy': {
    'uses': ['importers/format', 'importers/syntax'],
    'sources': files(
      'bevy.c',
      'read.c',
      'shape-read.c',
      'shape-write.c',
      'write.c',
    ),
  },
}
