# All code that makes a cached result. A change to any of it gives every entry of the cache a new name.
hashed_folders = []
foreach folder : ['collision', 'importers', 'src/render', 'src/paint', 'src/library', 'ui/shaders']
  hashed_folders += meson.project_source_root() / folder
endforeach
source_hash = custom_target(
  'source-hash',
  output: 'source-hash.c',
  depfile: 'source-hash.d',
  command: [find_program('hash-sources.py'), '@OUTPUT@', '@DEPFILE@', hashed_folders],
)

layers += {
  'importers/io': {
    'uses': ['collision/scene'],
    'dependencies': [gio_dep, archive_dep],
    'resources': [source_hash],
    'sources': files(
      'cache.c',
      'changes.c',
      'encoding.c',
      'file-tree.c',
      'file.c',
      'interrupt.c',
      'name.c',
      'problem.c',
      is_windows ? 'system-windows.c' : 'system-unix.c',
      'text.c',
      'zip.c',
    ),
  },
}
