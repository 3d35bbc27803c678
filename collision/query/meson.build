layers += {
  'collision/query': {
    'uses': ['collision/shapes'],
    'c_args': simd_args,
    'sources': files(
      'clash-clearance.c',
      'clash.c',
      'collider.c',
      'contact.c',
      'epa.c',
      'kernels-avx2.c',
      'kernels.c',
      'minkowski.c',
      'pair.c',
      'ray-cast.c',
      'tree-query.c',
      'tree.c',
      'world.c',
    ),
  },
}
