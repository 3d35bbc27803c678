layers += {
  'importers/gpl': {
    'uses': ['importers/format'],
    'sources': files(
      '3do-read.c',
      '3do-write.c',
      'ase-material.c',
      'ase-mesh.c',
      'ase-read.c',
      'ase-syntax.c',
      'ase-write.c',
      'object-file.c',
    ),
  },
}
