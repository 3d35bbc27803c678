cli_sources = files(
  'check.c',
  'collide.c',
  'command.c',
  'export.c',
  'generate.c',
  'info.c',
  'json.c',
  'list.c',
  'main.c',
  'output.c',
  'render.c',
  'shape-json.c',
)
