layers += {
  'src/widgets/browser': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'browser-filters.c',
      'browser-usage.c',
      'browser.c',
      'chart-bar.c',
      'file-row.c',
      'outline-item.c',
      'outline-tree.c',
      'outline.c',
      'overview.c',
      'part-item.c',
      'part-list.c',
      'swatch.c',
      'thumbnails.c',
    ),
  },
}
