/* What the readers and writers of levels have in common. */
#pragma once

#include "collision/scene/level.h"
#include "importers/format/format.h"
#include "importers/io/text.h"

/* A level with its source, and no actors yet. Sets @text to that source, decoded. */
CsScene *cs_level_open (CsImport import, const char *path, const CsFormatCaps *caps, GBytes **text,
                        GError **error);

/* Takes the actors out of @level, and marks it as unreadable for the reason in @error. Returns its problem.
 */
CsDiagnostic *cs_level_refuse (CsScene *level, guint line, const GError *error);

/* Takes over @level and settles it, or refuses it for a cycle of parents. Returns NULL if cancelled. */
CsScene *cs_level_close (CsImport import, CsScene *level, GError **error);

/* Sets @text to what a writer of @caps patches. If @scene was read from such a file, that is its source,
 * and NULL is returned. Otherwise it is the static @skeleton, and the result is @scene converted. */
CsScene *cs_level_prepare_write (const CsScene *scene, const CsFormatCaps *caps, const char *skeleton,
                                 CsOutput *output, GBytes **text);

/* The way to @path from @folder, with forward slashes. */
char *cs_path_relative (const char *path, const char *folder);

/* Sets G_IO_ERROR_MESSAGE_TOO_LARGE and returns FALSE if a convex shape cannot have @count planes. */
gboolean cs_check_plane_count (guint count, GError **error);
