layers += {
  'src/document': {
    'uses': ['src/library'],
    'sources': files(
      'actor-commands.c',
      'document.c',
      'drag.c',
      'editing.c',
      'export.c',
      'fit-tracker.c',
      'history.c',
      'journal.c',
      'mesh-commands.c',
      'part-files.c',
      'probe-scene.c',
      'probe.c',
      'save.c',
      'selection.c',
      'shape-commands.c',
      'unsaved.c',
      'volume-commands.c',
    ),
  },
}
