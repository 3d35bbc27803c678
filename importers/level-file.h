/* What the readers and writers of levels have in common. */
#pragma once

#include "collision/level.h"
#include "importers/formats.h"

/* A level with its source, and no actors yet. Sets @text to that source, decoded. */
CsScene *cs_level_open (CsImport import, const char *path, CsDialect dialect, GBytes **text, GError **error);

/* Takes the actors out of @level, and marks it as unreadable for the reason in @error. Returns its problem.
 */
CsDiagnostic *cs_level_refuse (CsScene *level, guint line, const GError *error);

/* Takes over @level and settles it, or refuses it for a cycle of parents. Returns NULL if cancelled. */
CsScene *cs_level_close (CsImport import, CsScene *level, GError **error);

/* Whether @scene is one that a writer of this dialect can patch. */
gboolean cs_level_came_from (const CsScene *scene, CsDialect dialect);

/* The way to @path from @folder, with forward slashes. */
char *cs_path_relative (const char *path, const char *folder);
