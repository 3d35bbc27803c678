/* Limits on the size of input. Each is far above the largest real file; docs/formats.md lists both. */
#pragma once

#define CS_MAX_FILE_BYTES (256u << 20)
#define CS_MAX_ZIP_MEMBERS 2000000u
#define CS_MAX_BOXES 1000000u

/* The connectors of one part, from any source. */
#define CS_MAX_CONNECTORS 100000u

/* The snap lines of one file of the LDCad shadow library. */
#define CS_MAX_SNAP_LINES 10000u

/* How deeply files may refer to other files. */
#define CS_MAX_NESTING 100u

/* Triangles, lines and subfile placements of one part, with its subfiles expanded. */
#define CS_MAX_PART_ELEMENTS 10000000u

/* A file with more unreadable lines than this is of some other kind, and reading it stops. */
#define CS_MAX_BAD_LINES 100000u

/* Parts and submodels of one model, with its submodels opened. */
#define CS_MAX_PLACEMENTS 2000000u

/* Triangles, lines and subfile placements of all the distinct parts of one model together. */
#define CS_MAX_MODEL_ELEMENTS 30000000u

/* The boxes of a whole model that are exported or drawn one by one. */
#define CS_MAX_PLACED_BOXES 5000000u

/* How deeply the values of a JSON or RON file may be nested, and how many it may have, keys included. */
#define CS_MAX_SYNTAX_DEPTH 128u
#define CS_MAX_SYNTAX_VALUES 16000000u

/* The triangles of all the distinct meshes of a level. */
#define CS_MAX_LEVEL_TRIANGLES 20000000u

/* The folders that are looked through for a game's scenes and meshes. */
#define CS_MAX_PROJECT_FOLDERS 20000u

/* The collision volumes of a trackside object. */
#define CS_MAX_VOLUMES 50000u
