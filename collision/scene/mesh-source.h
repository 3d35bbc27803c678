/* Where a mesh was read from. Every mesh in a scene has this, also those in a collider's static meshes. */
#pragma once

#include "collision/joints/connector.h"
#include "collision/scene/attachment.h"
#include "collision/shapes/shape.h"

/* A level's reference to a mesh file. */
typedef struct {
  char *path;    /* Absolute, whether or not it was found. NULL for a mesh that has no file of its own */
  int primitive; /* The index of the file's primitive that is used, or -1 for all */
  gboolean with_nodes;   /* The transforms of a glTF's nodes are applied */
  CsTransform placement; /* From the file's space to the actor's */
  gboolean is_game_mesh; /* Its format has CS_FORMAT_MESH, so any game's level may refer to it */
} CsMeshLink;

struct CsMeshSource {
  CsAttachment base;
  CsMesh *mesh;      /* The mesh that owns this source */
  char *description; /* May be NULL */
  char *title;       /* For a part that only redirects to another, the description of that one; else NULL */
  gboolean embedded; /* It is defined inside a model's file, so no library has it by its name */
  gboolean whole;    /* Nothing that its file names is missing */
  gboolean is_bent;  /* It stands for a flexible part whose shape is not known, and has only rough bounds */
  guint64 content_hash; /* Of the files that a part was read from; 0 for other meshes */
  GArray *studs;        /* A CsConnector for each of a part's stud primitives; may be NULL */
  CsMeshLink link;
  GPtrArray *inputs; /* The paths of further files that it was read from; may be NULL */
  CsMesh **pieces;   /* The meshes that cs_mesh_join() made it from, or NULL */
  guint n_pieces;
};

/* What a person would know the mesh by: its title, or else its description. May be NULL. */
static inline const char *
cs_mesh_source_get_title (const CsMeshSource *source)
{
  return source->title != NULL ? source->title : source->description;
}

/* The studs that @mesh draws with primitives. */
static inline CsConnectors
cs_mesh_get_studs (const CsMesh *mesh)
{
  const GArray *studs = mesh->source != NULL ? mesh->source->studs : NULL;

  return studs != NULL ? (CsConnectors){ (const CsConnector *) studs->data, studs->len }
                       : (CsConnectors){ 0 };
}

/* An empty mesh with a source, for a reader to fill. @file may be NULL. */
CsMesh *cs_mesh_new_for_file (const char *file);

/* Gives a source to @mesh, which has none and is not shared yet, and returns that. */
CsMeshSource *cs_mesh_add_source (CsMesh *mesh, const char *file);

/* A reference to one mesh with the faces and the problems of all @pieces, or NULL if @n_pieces is 0. */
CsMesh *cs_mesh_join (CsMesh *const *pieces, guint n_pieces);

/* Whether @mesh was made from the file at @path, or looked for there. */
gboolean cs_mesh_uses_file (const CsMesh *mesh, const char *path);

/* A static mesh shape made from @mesh, an actor's rendered mesh, which may be NULL. The caller clears it. */
CsShape cs_shape_rendered (CsMesh *mesh);
