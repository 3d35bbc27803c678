/* Where a mesh was read from. Every mesh in a scene has this, also those in a collider's static meshes. */
#pragma once

#include "collision/scene/attachment.h"
#include "collision/shapes/shape.h"

/* How a level names a mesh. */
typedef struct {
  char *path;    /* Absolute, whether or not it was found. NULL for a mesh that has no file of its own */
  int primitive; /* The one that is used, or -1 for all */
  gboolean with_nodes;   /* The transforms of a glTF's nodes are applied */
  CsTransform placement; /* From the file's space to the actor's */
  gboolean is_game_mesh; /* Its format is one of the meshes that any game's level may name */
} CsMeshLink;

struct CsMeshSource {
  CsAttachment base;
  CsMesh *mesh;      /* Which owns this */
  char *description; /* May be NULL */
  gboolean embedded; /* Its file is a model which carries it, so no library has it by its name */
  gboolean whole;    /* Nothing that its file names is missing */
  CsMeshLink link;
  GPtrArray *inputs; /* The paths of further files that it was read from; may be NULL */
  CsMesh **pieces;   /* If it was joined from several meshes: those */
  guint n_pieces;
};

/* An empty mesh with a source, for a reader to fill. @file may be NULL. */
CsMesh *cs_mesh_new_for_file (const char *file);

/* Gives a source to @mesh, which has none and is not shared yet, and returns that. */
CsMeshSource *cs_mesh_add_source (CsMesh *mesh, const char *file);

/* One mesh that stands for @n_pieces, and has all their faces and problems; NULL for none. */
CsMesh *cs_mesh_join (CsMesh *const *pieces, guint n_pieces);

/* Whether @mesh was made from the file at @path, or looked for there. */
gboolean cs_mesh_uses_file (const CsMesh *mesh, const char *path);

/* A static mesh shape of what an actor shows. @mesh may be NULL. */
CsShape cs_shape_rendered (CsMesh *mesh);
