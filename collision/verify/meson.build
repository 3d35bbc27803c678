layers += {
  'collision/verify': {
    'uses': ['collision/plastic'],
    'sources': files(
      'blame.c',
      'describe.c',
      'duplicates.c',
      'finding.c',
      'layout.c',
      'loose.c',
      'meeting.c',
      'partition.c',
      'reseat.c',
      'verdict.c',
    ),
  },
}
