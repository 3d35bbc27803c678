/* Reading and writing the shapes and meshes of a .scn.ron: Avian's, bevy_modal_editor's and Colliderscope's
 * own. */
#pragma once

#include "importers/format/mesh-loader.h"
#include "importers/syntax/ron.h"

typedef struct {
  CsScene *level;
  CsMeshLoader *meshes;
  const char *folder;      /* The scene file's folder, which mesh paths are relative to */
  CsDiagnostics *problems; /* The list that new problems are added to */
  guint line;              /* Of the component being read */
  CsMesh *primitives[5];   /* The meshes of bevy_modal_editor's primitives, made on first use */
} CsBevyReader;

void cs_bevy_reader_clear (CsBevyReader *reader);

/* Reports that @found, which may be NULL, is not what is @expected for the field @name. With no @reader it
 * does nothing. */
void cs_bevy_complain (const CsBevyReader *reader, const char *name, const char *expected,
                       const CsRon *found);

/* The field @name of @node, or the one at @position, as three numbers. If it is absent, each is @fallback;
 * with a @fallback of NAN, that is reported as a problem. */
CsVec3 cs_bevy_get_vector (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                           float fallback);

/* The field @name of @node, or the one at @position, as a boolean; @fallback if it is absent. */
gboolean cs_bevy_get_flag (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                           gboolean fallback);
/* The quaternion in the field @name of @node, or in the one at @position; the identity if it is absent. */
CsTransform cs_bevy_get_rotation (const CsBevyReader *reader, const CsRon *node, const char *name,
                                  int position);

/* Add to @desc the shapes of an Avian ColliderConstructor, or of Colliderscope's own list of shapes. @mesh is
 * the actor's rendered mesh, and may be NULL. */
void cs_bevy_read_constructor (CsBevyReader *reader, const CsRon *node, CsMesh *mesh, CsColliderDesc *desc);
void cs_bevy_read_own_shapes (CsBevyReader *reader, const CsRon *list, CsColliderDesc *desc);

/* Sets @shape to that of a PrimitiveMarker, and returns its mesh, which belongs to @reader. Returns NULL for
 * an unknown primitive. */
CsMesh *cs_bevy_read_primitive (CsBevyReader *reader, const CsRon *marker, CsShape *shape);

/* Reads a list of File(…) and Triangles(…) items into a new array of CsMesh, which holds their references. */
GPtrArray *cs_bevy_read_meshes (CsBevyReader *reader, const CsRon *list);

/* Append a shape, or a list of meshes, in Colliderscope's own notation. Paths are written relative to
 * @folder. */
void cs_bevy_append_shape (GString *out, const CsShape *shape, const char *folder);
void cs_bevy_append_meshes (GString *out, CsMesh *const *meshes, guint count, const char *folder);

/* One shape of a ColliderConstructor, of whatever kind, with its place in the Compounds around it. */
typedef struct {
  const CsRon *node;
  CsTransform motion;
} CsBevyLeaf;

/* The CsBevyLeaf of @constructor, in order. A shape that is read from one has its position, from 1, as its
 * record. What is wrong with a Compound goes to @reader, which may be NULL. */
GArray *cs_bevy_list_leaves (const CsBevyReader *reader, const CsRon *constructor);

/* A ColliderConstructor for the shapes of @after, or NULL if there are none. Where @old was read as @before,
 * the text of its shapes is kept unless they have changed, as is that of shapes that cannot be shown. @old
 * and @before may be NULL. */
char *cs_bevy_format_constructor (const CsRon *old, const CsColliderDesc *before, const CsColliderDesc *after,
                                  CsOutput *output);

/* Appends "vertices: […], indices: […]" for all the triangles of @meshes. */
void cs_bevy_append_triangles (GString *out, CsMesh *const *meshes, guint count);

/* Appends "name: (1.0, 2.0, 3.0)". */
void cs_bevy_append_floats (GString *out, const char *name, const float *values, int count);

static inline void
cs_bevy_append_vector (GString *out, const char *name, CsVec3 v)
{
  cs_bevy_append_floats (out, name, (float[]){ v.x, v.y, v.z }, 3);
}
