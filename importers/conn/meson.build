layers += {
  'importers/conn': {
    'uses': ['importers/format'],
    'sources': files(
      'grid.c',
      'loss.c',
      'read.c',
      'record.c',
      'text.c',
      'write.c',
    ),
  },
}
