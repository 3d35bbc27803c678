layers += {
  'collision/bsp': {
    'uses': ['collision/shapes'],
    'sources': files(
      'bsp-choice.c',
      'bsp.c',
      'soup.c',
    ),
  },
}
