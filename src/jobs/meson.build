layers += {
  'src/jobs': {
    'uses': ['collision/base'],
    'dependencies': [gio_dep],
    'sources': files(
      'folder-monitor.c',
      'job.c',
    ),
  },
}
