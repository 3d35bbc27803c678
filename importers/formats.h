/* The one place that picks a format: by the extension of a file's name. */
#pragma once

#include "collision/base/parallel.h"
#include "importers/ldraw/file.h"
#include "importers/ldraw/preview.h"
#include "importers/library/index.h"

typedef struct {
  CsLibraryIndex *index;
  CsDetail detail;
  CsWork work;
  GBytes *contents;   /* If not NULL, a level is read from this and not from its file */
  gboolean fill;      /* Give colliders to a model's parts that have none */
  gboolean older;     /* Read an .ntsn as the engine did before February 2024 */
  CsBspPlanes planes; /* For the tree of an .ase */
} CsImport;

/* The scene of a file. It finds its partner and its subfiles beside it first, then in the libraries. */
CsScene *cs_import_file (CsImport import, const char *path, GError **error);

/* The scene of a part in the libraries. @name may lack its ".dat", and is in any letter case. */
CsScene *cs_import_part (CsImport import, const char *name, GError **error);

/* Whether @target, as a user typed it, means a file rather than a part. It looks on disk. */
gboolean cs_target_is_file (const char *target);

/* Either of the two. */
CsScene *cs_import_target (CsImport import, const char *target, GError **error);

/* What the file for @scene would hold. */
GBytes *cs_export_bytes (const CsScene *scene, CsOutput *output, GError **error);

/* Writes that atomically. */
gboolean cs_export_file (const CsScene *scene, CsOutput *output, GError **error);

/* Whether the extension is that of a model or a game's scene, of only the latter, or of a game's mesh. */
gboolean cs_format_is_model (const char *path);
gboolean cs_format_is_level (const char *path);
gboolean cs_format_is_mesh (const char *path);

/* The extensions that can be read, with their dots. */
GStrv cs_format_list_readable (void);
