layers += {
  'src/widgets/inspector': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'actor-card.c',
      'connector-page.c',
      'guide.c',
      'inspector.c',
      'item-list.c',
      'probe-panel.c',
      'shape-card.c',
      'volume-card.c',
    ),
  },
}
