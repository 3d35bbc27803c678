layers += {
  'collision/scene': {
    'uses': ['collision/query', 'collision/bsp'],
    'sources': files(
      'actor.c',
      'attachment.c',
      'bsp-model.c',
      'collider-desc.c',
      'diagnostic.c',
      'format-caps.c',
      'format-options.c',
      'level.c',
      'mesh-source.c',
      'parts.c',
      'scene-world.c',
      'scene.c',
    ),
  },
}
