layers += {
  'src/widgets/common': {
    'uses': ['src/document'],
    'dependencies': [gtk_dep],
    'sources': files(
      'fields.c',
      'lists.c',
      'question.c',
      'settings.c',
      'util.c',
    ),
    'resources': [ui_resources],
  },
}
