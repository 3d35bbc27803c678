layers += {
  'collision/plastic': {
    'uses': ['collision/fit'],
    'c_args': simd_args,
    'sources': files(
      'clearance.c',
      'crossing.c',
      'penetration.c',
      'plastic.c',
    ),
  },
}
