layers += {
  'src/jobs': {
    'uses': ['collision/base', 'src/platform'],
    'dependencies': [gio_dep],
    'sources': files(
      'folder-monitor.c',
      'job.c',
    ),
  },
}
