document_sources = files(
  'collection.c',
  'document.c',
  'export.c',
  'job.c',
  'library-list.c',
  'listing.c',
  'probe-scene.c',
  'probe.c',
  'survey.c',
  'watch.c',
)
