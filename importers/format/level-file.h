/* What the readers and writers of levels have in common. */
#pragma once

#include "collision/scene/level.h"
#include "importers/format/format.h"
#include "importers/io/text.h"

/* Starts reading the file at @path: returns a new level that has the file's bytes as its source, and no
 * actors yet. Sets @text to a new reference to that source, decoded. */
CsScene *cs_level_open (CsImport import, const char *path, const CsFormatCaps *caps, GBytes **text,
                        GError **error);

/* Removes the actors and problems of @level, and marks it as unreadable because of @error. Returns the
 * problem that it adds for that, which the level owns. */
CsDiagnostic *cs_level_set_unreadable (CsScene *level, guint line, const GError *error);

/* Finishes reading: runs cs_level_update() on @level and returns it, marked as unreadable if its parents form
 * a cycle. If cancelled, it releases @level and returns NULL. */
CsScene *cs_level_close (CsImport import, CsScene *level, GError **error);

/* Sets @text to the text that a writer for @caps should patch. If @scene was read from that format, @text is
 * its source, and the result is NULL. Otherwise @text is the static @skeleton, and the result is a new level
 * converted from @scene. */
CsScene *cs_level_prepare_write (const CsScene *scene, const CsFormatCaps *caps, const char *skeleton,
                                 CsOutput *output, GBytes **text);

/* @path relative to @folder, with forward slashes. */
char *cs_path_relative (const char *path, const char *folder);

/* Sets G_IO_ERROR_MESSAGE_TOO_LARGE and returns FALSE if a convex shape cannot have @count planes. */
gboolean cs_check_plane_count (guint count, GError **error);
