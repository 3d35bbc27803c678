layers += {
  'src/widgets/browser': {
    'uses': ['src/widgets/common'],
    'sources': files(
      'browser.c',
      'file-row.c',
      'outline-list.c',
      'outline.c',
      'part-cells.c',
      'part-list.c',
      'part-row.c',
      'part-tile.c',
      'thumbnails.c',
    ),
  },
}
