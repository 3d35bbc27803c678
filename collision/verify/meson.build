layers += {
  'collision/verify': {
    'uses': ['collision/health', 'collision/plastic'],
    'sources': files(
      'acceptance.c',
      'blame.c',
      'describe.c',
      'duplicates.c',
      'finding.c',
      'layout.c',
      'loose.c',
      'meeting.c',
      'memo.c',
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
