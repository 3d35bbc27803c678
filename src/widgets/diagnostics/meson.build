layers += {
  'src/widgets/diagnostics': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'diagnostic-list.c',
      'diagnostic-row.c',
      'diagnostics-panel.c',
    ),
  },
}
