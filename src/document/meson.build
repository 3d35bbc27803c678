document_sources = files(
  'library-list.c',
)
