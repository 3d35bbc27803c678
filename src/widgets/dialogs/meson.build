layers += {
  'src/widgets/dialogs': {
    'uses': ['src/widgets/viewport'],
    'sources': files(
      'compare-window.c',
      'comparison.c',
      'generator.c',
      'help.c',
      'import-window.c',
      'preferences.c',
      'shortcuts.c',
      'source-picker.c',
    ),
  },
}
