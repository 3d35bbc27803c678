layers += {
  'src/cli': {
    'uses': ['src/library'],
    'sources': files(
      'bsp.c',
      'check.c',
      'collide.c',
      'command.c',
      'connector-list.c',
      'export.c',
      'generate.c',
      'info.c',
      'install.c',
      'json.c',
      'list.c',
      'output.c',
      'render.c',
      'report.c',
      'shape-json.c',
      'verdict-json.c',
      'verify.c',
    ),
  },
}
