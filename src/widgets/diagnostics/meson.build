layers += {
  'src/widgets/diagnostics': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'diagnostic-groups.c',
      'diagnostic-row.c',
      'diagnostic-summary.c',
      'diagnostic-view.c',
      'diagnostics-panel.c',
      'load-form.c',
      'verdict-card.c',
    ),
  },
}
