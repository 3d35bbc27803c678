layers += {
  'importers/nutshell': {
    'uses': ['importers/format', 'importers/syntax'],
    'dependencies': [json_dep],
    # Without json-glib only the headers are left, which name the formats' options.
    'sources': not json_dep.found() ? [] : files(
      'format.c',
      'json.c',
      'ntmh.c',
      'ntsn-read.c',
      'ntsn-write.c',
    ),
  },
}
