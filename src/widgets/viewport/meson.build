layers += {
  'src/widgets/viewport': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'box-card.c',
      'compass.c',
      'fit-legend.c',
      'gl-view-draw.c',
      'gl-view.c',
      'handle-layer.c',
      'hud.c',
      'section-bar.c',
      'viewport-actions.c',
      'viewport-edit.c',
      'viewport-paint.c',
      'viewport-place.c',
      'viewport-probe.c',
      'viewport.c',
    ),
  },
}
