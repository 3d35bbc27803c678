layers += {
  'src/widgets/controllers': {
    'uses': ['src/widgets/browser', 'src/widgets/diagnostics', 'src/widgets/viewport'],
    'sources': files(
      'exporter.c',
      'messenger.c',
      'navigator.c',
      'saver.c',
    ),
  },
}
