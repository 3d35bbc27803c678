importers_deps = [gio_dep, archive_dep, json_dep]
assimp_args = []
if assimp_dep.found()
  assimp_major = assimp_dep.version().split('.')[0]
  assimp_names = {'darwin': 'libassimp.@0@.dylib', 'windows': 'libassimp-@0@.dll'}
  assimp_name = assimp_names.get(host_machine.system(), 'libassimp.so.@0@').format(assimp_major)
  assimp_args = '-DCS_ASSIMP_LIBRARY="@0@"'.format(assimp_name)
  importers_deps += [
    assimp_dep.partial_dependency(includes: true, compile_args: true),
    dependency('gmodule-no-export-2.0', include_type: 'system'),
  ]
endif

importers_lib = static_library(
  'importers',
  files(
    'bevy/bevy.c',
    'bevy/read.c',
    'bevy/shape-read.c',
    'bevy/shape-write.c',
    'bevy/write.c',
    'catalog/catalog.c',
    'catalog/check.c',
    'catalog/generate.c',
    'catalog/search.c',
    'format/convert.c',
    'format/format.c',
    'format/level-file.c',
    'format/mesh-loader.c',
    'format/output.c',
    'formats.c',
    'gpl/3do-read.c',
    'gpl/3do-write.c',
    'gpl/ase-material.c',
    'gpl/ase-mesh.c',
    'gpl/ase-read.c',
    'gpl/ase-syntax.c',
    'gpl/ase-write.c',
    'gpl/object-file.c',
    'io/file-tree.c',
    'io/file.c',
    'io/problem.c',
    'io/text.c',
    'io/zip.c',
    'ldraw/attachments.c',
    'ldraw/caps.c',
    'ldraw/col-export.c',
    'ldraw/col.c',
    'ldraw/color.c',
    'ldraw/file.c',
    'ldraw/fill.c',
    'ldraw/fit-cache.c',
    'ldraw/format.c',
    'ldraw/loader.c',
    'ldraw/mesh.c',
    'ldraw/model.c',
    'ldraw/node.c',
    'ldraw/part.c',
    'ldraw/preview.c',
    'library/custom-parts.c',
    'library/discover.c',
    'library/index.c',
    'library/layout.c',
    'library/library.c',
    'library/part.c',
    'library/project.c',
    'mesh/assimp.c',
    'nutshell/format.c',
    'nutshell/json.c',
    'nutshell/ntmh.c',
    'nutshell/ntsn-read.c',
    'nutshell/ntsn-write.c',
    'studio/studio.c',
    'syntax/patch.c',
    'syntax/ron-value.c',
    'syntax/ron.c',
  ),
  c_args: [strict_args, assimp_args, '-DCS_HAVE_NUTSHELL'],
  dependencies: [collision_dep.partial_dependency(includes: true, compile_args: true), importers_deps],
  implicit_include_directories: false,
)

importers_dep = declare_dependency(link_whole: importers_lib, dependencies: [collision_dep, importers_deps])
