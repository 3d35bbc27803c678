layers += {
  'src/widgets/common': {
    'uses': ['src/commands'],
    'dependencies': [gtk_dep, adwaita_dep],
    'sources': files(
      'fields.c',
      'lists.c',
      'question.c',
      'row-model.c',
      'settings.c',
      'util.c',
    ),
    'resources': [ui_resources],
  },
}
