layers += {
  'src/widgets/viewport': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'box-card.c',
      'compass.c',
      'fit-legend.c',
      'gl-view.c',
      'handle-layer.c',
      'hud.c',
      'probe-bar.c',
      'section-bar.c',
      'viewport-actions.c',
      'viewport-edit.c',
      'viewport-probe.c',
      'viewport.c',
    ),
  },
}
