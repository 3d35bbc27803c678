layers += {
  'src/widgets/dialogs': {
    'uses': ['src/widgets/viewport'],
    'sources': files(
      'comparison.c',
      'generator.c',
      'preferences.c',
      'shortcuts.c',
    ),
  },
}
