layers += {
  'src/widgets/inspector': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'actor-card.c',
      'inspector.c',
      'probe-panel.c',
      'shape-card.c',
      'shape-list.c',
      'volume-card.c',
    ),
  },
}
