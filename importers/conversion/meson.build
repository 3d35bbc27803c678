layers += {
  'importers/conversion': {
    'uses': ['importers/mesh', 'importers/parts'],
    'dependencies': [meshopt_dep],
    'c_args': meshopt_dep.found() ? '-DCS_HAVE_MESHOPTIMIZER' : [],
    'sources': files(
      'mesh-part.c',
      'origin.c',
      'part-text.c',
      'reduce.c',
      'repeats.c',
      'winding.c',
    ),
  },
}
