layers += {
  'importers/bevy': {
    'uses': ['importers/format', 'importers/syntax'],
    'sources': files(
      'bevy.c',
      'components.c',
      'constructor-write.c',
      'read.c',
      'shape-read.c',
      'shape-write.c',
      'write-collider.c',
      'write.c',
    ),
  },
}
