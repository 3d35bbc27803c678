/* Shapes and meshes in a .scn.ron: Avian's, bevy_modal_editor's and our own. */
#pragma once

#include "importers/format/mesh-loader.h"
#include "importers/syntax/ron.h"

typedef struct {
  CsScene *level;
  CsMeshLoader *meshes;
  const char *folder;      /* That of the file */
  CsDiagnostics *problems; /* Where they go just now */
  guint line;              /* Of the component being read */
  CsMesh *primitives[5];   /* bevy_modal_editor's, once they are needed */
} CsBevyReader;

void cs_bevy_reader_clear (CsBevyReader *reader);

/* Reports that @found, which may be NULL, is not what is @expected for the field @name. */
void cs_bevy_complain (const CsBevyReader *reader, const char *name, const char *expected,
                       const CsRon *found);

/* The field @name of @node, or the one at @position, as three numbers. If it is absent, that is a problem
 * only when @fallback is NAN. */
CsVec3 cs_bevy_get_vector (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                           float fallback);

/* Likewise for a boolean and for a quaternion, which may be absent. */
gboolean cs_bevy_get_flag (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                           gboolean fallback);
CsTransform cs_bevy_get_rotation (const CsBevyReader *reader, const CsRon *node, const char *name,
                                  int position);

/* Each adds the shapes that it can to @desc. @mesh is what the actor shows, and may be NULL. */
void cs_bevy_read_constructor (CsBevyReader *reader, const CsRon *node, CsMesh *mesh, CsColliderDesc *desc);
void cs_bevy_read_own_shapes (CsBevyReader *reader, const CsRon *list, CsColliderDesc *desc);

/* The shape of a PrimitiveMarker, and its mesh, which belongs to @reader. Returns NULL for one that is not
 * known. */
CsMesh *cs_bevy_read_primitive (CsBevyReader *reader, const CsRon *marker, CsShape *shape);

/* An array of CsMesh. */
GPtrArray *cs_bevy_read_meshes (CsBevyReader *reader, const CsRon *list);

/* Our own notation. Paths are given from @folder. */
void cs_bevy_append_shape (GString *out, const CsShape *shape, const char *folder);
void cs_bevy_append_meshes (GString *out, CsMesh *const *meshes, guint count, const char *folder);

/* Avian's notation for a collider that is one capsule, or one centred sphere or upright box; else NULL. */
char *cs_bevy_format_constructor (const CsColliderDesc *desc);

/* Appends "name: (1.0, 2.0, 3.0)". */
void cs_bevy_append_floats (GString *out, const char *name, const float *values, int count);

static inline void
cs_bevy_append_vector (GString *out, const char *name, CsVec3 v)
{
  cs_bevy_append_floats (out, name, (float[]){ v.x, v.y, v.z }, 3);
}
