tests += {
  'jobs/test-jobs': {'dependencies': [layer_deps['src/jobs'], layer_deps['collision/math']], 'threads': true},
}
