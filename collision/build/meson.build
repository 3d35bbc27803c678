layers += {
  'collision/build': {
    'uses': ['collision/plastic', 'collision/joints'],
    'sources': files(
      'broad-phase.c',
      'build-cache.c',
      'build.c',
      'contact.c',
      'matching.c',
      'part-type.c',
      'placed-pair.c',
      'proximity.c',
      'rules.c',
      'symmetry.c',
      'wedge.c',
    ),
  },
}
