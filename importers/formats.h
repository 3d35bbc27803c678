/* Opening and exporting any file. The format is picked from one table, by the suffix of the file's name. */
#pragma once

#include "importers/format/format.h"
#include "importers/io/text.h"

/* Opens a library or a game's project folder: cs_library_open() with cs_path_is_game_file() as its filter. */
CsLibrary *cs_import_library (const char *path, GError **error);

/* A new index of the libraries at @paths, which end with NULL. With none, it is of the user's saved and
 * discovered ones, or else of the sample. What went wrong without stopping that is appended to @warnings, as
 * new strings. */
CsLibraryIndex *cs_import_libraries (const char *const *paths, GPtrArray *warnings, GError **error);

/* Reads the file at @path as a scene. The files that go with it, such as a part's collider and subfiles, are
 * sought beside it first, then in the libraries. */
CsScene *cs_import_file (CsImport import, const char *path, GError **error);

/* The scene of a part in the libraries. @name may lack its ".dat", and is in any letter case. */
CsScene *cs_import_part (CsImport import, const char *name, GError **error);

/* Reads any file that a level may name as a mesh, as a level of one actor. It never fails: errors are among
 * the mesh's problems. */
CsScene *cs_import_mesh (CsImport import, const char *path);

/* Whether @target, as a user typed it, means a file rather than a part. It looks on disk. */
gboolean cs_target_is_file (const char *target);

/* cs_import_file() or cs_import_part(), by what @target means. */
CsScene *cs_import_target (CsImport import, const char *target, GError **error);

/* The contents of an export of @scene, in the format that the suffix of the output's path selects. No file is
 * written. */
GBytes *cs_export_bytes (const CsScene *scene, CsOutput *output, GError **error);

/* The contents of the edited @scene's own file, to be saved at the output's path. */
GBytes *cs_save_bytes (const CsScene *scene, CsOutput *output, GError **error);

/* Fails if @path is one of the files that @scene was read from, other than its own. */
gboolean cs_save_check_path (const CsScene *scene, const char *path, GError **error);

/* For a model: reads @contents, which came from cs_save_bytes(), and fails unless they give @scene. */
gboolean cs_save_check_bytes (const CsScene *scene, GBytes *contents, CsLibraryIndex *index, GError **error);

/* Exports @scene to the output's path, atomically. It refuses to replace a file that @scene was read from. */
gboolean cs_export_file (const CsScene *scene, CsOutput *output, GError **error);

/* Whether the suffix of @path is that of a format that has any of @flags. */
gboolean cs_path_has_format (const char *path, CsFormatFlags flags);

/* Whether the suffix of @path is that of a game's scene or mesh. */
gboolean cs_path_is_game_file (const char *path);

/* The extensions that can be read, with their dots. */
GStrv cs_format_list_readable (void);
