/* The meshes that a level names. Each is read once, however many actors use it. */
#pragma once

#include "importers/format/format.h"
#include "importers/io/text.h"

typedef struct CsMeshLoader CsMeshLoader;

/* The files that it reads, or looks for in vain, are added to the sources of @level. */
CsMeshLoader *cs_mesh_loader_new (CsImport import, CsScene *level);
void cs_mesh_loader_free (CsMeshLoader *loader);

/* A mesh that belongs to @loader. If its file is missing or unreadable, it is empty and has a problem, which
 * points at @line of the level. */
CsMesh *cs_mesh_loader_get (CsMeshLoader *loader, CsMeshLink link, guint line);

/* Sets G_IO_ERROR_MESSAGE_TOO_LARGE and returns FALSE if @count is above CS_MAX_LEVEL_TRIANGLES. */
gboolean cs_mesh_check_triangles (guint64 count, GError **error);

/* A link to all primitives of the file at @path, untransformed. It borrows @path. */
static inline CsMeshLink
cs_mesh_link (char *path)
{
  return (CsMeshLink){ .path = path, .primitive = -1, .placement = CS_TRANSFORM_IDENTITY };
}

/* The capabilities and the reader that all mesh formats share. A mesh file that is opened on its own is a
 * read-only level of one actor. */
extern const CsFormatCaps cs_mesh_file_caps;
CsScene *cs_mesh_file_read (CsImport import, const char *path, GError **error);

/* The root of the game project that holds @path: the folder above its assets/ folder, or else the folder of
 * @path itself. */
char *cs_project_root_of (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsMeshLoader, cs_mesh_loader_free)
