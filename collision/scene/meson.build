layers += {
  'collision/scene': {
    'uses': ['collision/query', 'collision/bsp', 'collision/joints'],
    'sources': files(
      'actor.c',
      'attachment.c',
      'bsp-model.c',
      'collider-desc.c',
      'connector-set.c',
      'diagnostic.c',
      'format-caps.c',
      'format-options.c',
      'level.c',
      'mesh-source.c',
      'model-compare.c',
      'model-edit.c',
      'parts.c',
      'range.c',
      'rounding.c',
      'scene-world.c',
      'scene.c',
    ),
  },
}
