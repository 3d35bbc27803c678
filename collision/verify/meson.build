layers += {
  'collision/verify': {
    'uses': ['collision/health', 'collision/build'],
    'sources': files(
      'acceptance.c',
      'blame.c',
      'describe.c',
      'duplicates.c',
      'finding.c',
      'loose.c',
      'model-build.c',
      'outline.c',
      'partition.c',
      'repair.c',
      'reseat.c',
      'review.c',
      'verdict.c',
    ),
  },
}
