layers += {
  'collision/verify': {
    'uses': ['collision/health', 'collision/plastic'],
    'sources': files(
      'acceptance.c',
      'blame.c',
      'contact-cache.c',
      'contact.c',
      'describe.c',
      'duplicates.c',
      'finding.c',
      'loose.c',
      'model-build.c',
      'outline.c',
      'partition.c',
      'relation.c',
      'repair.c',
      'reseat.c',
      'review.c',
      'verdict.c',
    ),
  },
}
