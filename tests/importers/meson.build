importers_support_dep = declare_dependency(
  link_with: static_library(
    'importers-support',
    'support.c',
    dependencies: [layer_headers['importers/catalog'], archive_dep],
  ),
  dependencies: [collision_support_dep],
)

all_importers = [layer_deps['importers/catalog'], importers_support_dep]

tests += {
  'importers/library/test-library': {'dependencies': all_importers},
  'importers/ldraw/test-col': {'dependencies': all_importers},
  'importers/ldraw/test-ldraw': {'dependencies': all_importers},
  'importers/ldraw/test-model': {'dependencies': all_importers},
  'importers/ldraw/test-real-parts': {'dependencies': all_importers},
  'importers/gpl/test-object': {'dependencies': all_importers},
}
