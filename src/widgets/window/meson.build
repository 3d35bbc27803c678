layers += {
  'src/widgets/window': {
    'uses': ['src/widgets/browser', 'src/widgets/inspector', 'src/widgets/diagnostics', 'src/widgets/dialogs'],
    'sources': files(
      'activity.c',
      'application.c',
      'window-actions.c',
      'window-edit.c',
      'window-export.c',
      'window-generate.c',
      'window-level.c',
      'window-object.c',
      'window-password.c',
      'window-recent.c',
      'window-recovery.c',
      'window-save.c',
      'window-state.c',
      'window.c',
    ),
  },
}
