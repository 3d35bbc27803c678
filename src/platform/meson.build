layers += {
  'src/platform': {
    'uses': [],
    'dependencies': [gio_dep, epoxy_dep],
    'sources': files(
      'offscreen.c',
      'start.c',
      'terminal.c',
    ),
  },
}
