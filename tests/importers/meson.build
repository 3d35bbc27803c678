io_support_dep = declare_dependency(
  link_with: static_library('io-support', 'io/support.c', dependencies: layer_headers['importers/io']),
  dependencies: [support_dep],
)

importers_support_dep = declare_dependency(
  link_with: static_library(
    'importers-support',
    'support.c',
    dependencies: layer_headers['importers/catalog'],
  ),
  dependencies: [io_support_dep, collision_support_dep],
)

all_importers = [layer_deps['importers/catalog'], layer_deps['importers/check'], importers_support_dep]

tests += {
  'importers/io/test-cache': {'dependencies': layer_deps['importers/io']},
  'importers/io/test-encoding': {'dependencies': layer_deps['importers/io']},
  'importers/io/test-file' + (is_windows ? '-windows' : ''): {'dependencies': layer_deps['importers/format']},
  'importers/io/test-zip': {'dependencies': [layer_deps['importers/io'], io_support_dep], 'threads': true},
  'importers/syntax/test-patch': {'dependencies': layer_deps['importers/syntax']},
  'importers/syntax/test-ron': {'dependencies': layer_deps['importers/syntax']},
  'importers/library/test-library': {'dependencies': all_importers},
  'importers/conversion/test-mesh-part': {'dependencies': [all_importers, parts_dep]},
  'importers/conn/test-conn': {'dependencies': all_importers},
  'importers/ldcad/test-shadow': {'dependencies': all_importers},
  'importers/ldraw/test-col': {'dependencies': all_importers},
  'importers/ldraw/test-instructions': {'dependencies': all_importers},
  'importers/ldraw/test-ldraw': {'dependencies': all_importers},
  'importers/ldraw/test-model': {'dependencies': all_importers},
  'importers/ldraw/test-real-parts': {'dependencies': all_importers},
  'importers/ldraw/test-rewrite': {'dependencies': all_importers},
  'importers/ldraw/test-shaken': {'dependencies': all_importers, 'threads': true, 'portable': true},
  'importers/parts/test-materials': {'dependencies': all_importers},
  'importers/catalog/test-trial': {'dependencies': all_importers},
  'importers/gpl/test-object': {'dependencies': all_importers},
  'importers/check/test-check': {'dependencies': all_importers, 'threads': true},
}
if json_dep.found()
  tests += {'importers/nutshell/test-json': {'dependencies': layer_deps['importers/nutshell']}}
endif
