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
    '3do-read.c',
    '3do-write.c',
    'ase-material.c',
    'ase-mesh.c',
    'ase-read.c',
    'ase-syntax.c',
    'ase-write.c',
    'assimp.c',
    'bevy-read.c',
    'bevy-shape-read.c',
    'bevy-shape-write.c',
    'bevy-write.c',
    'bevy.c',
    'catalog.c',
    'check.c',
    'col-export.c',
    'col.c',
    'convert.c',
    'custom-parts.c',
    'discover.c',
    'file.c',
    'fit-cache.c',
    'formats.c',
    'generate.c',
    'index.c',
    'json.c',
    'ldraw-color.c',
    'ldraw-file.c',
    'ldraw-fill.c',
    'ldraw-loader.c',
    'ldraw-mesh.c',
    'ldraw-model.c',
    'ldraw-node.c',
    'ldraw-part.c',
    'ldraw-preview.c',
    'level-file.c',
    'library.c',
    'mesh-file.c',
    'ntmh.c',
    'ntsn-read.c',
    'ntsn-write.c',
    'object-file.c',
    'output.c',
    'patch.c',
    'problem.c',
    'project.c',
    'ron-value.c',
    'ron.c',
    'search.c',
    'store.c',
    'studio.c',
    'text.c',
    'zip.c',
  ),
  c_args: [strict_args, assimp_args],
  dependencies: [collision_dep.partial_dependency(includes: true, compile_args: true), importers_deps],
  implicit_include_directories: false,
)

importers_dep = declare_dependency(link_whole: importers_lib, dependencies: [collision_dep, importers_deps])
