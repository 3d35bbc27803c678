layers += {
  'src/commands': {
    'uses': ['src/document'],
    'sources': files(
      'actor-commands.c',
      'borrow-commands.c',
      'connector-commands.c',
      'drag.c',
      'edit.c',
      'fit-command.c',
      'mesh-commands.c',
      'model-commands.c',
      'shape-commands.c',
      'volume-commands.c',
    ),
  },
}
