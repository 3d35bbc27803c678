#pragma once

#include "collision/scene/scene.h"
#include "importers/gpl/ase-syntax.h"

typedef struct {
  CsAseScanner scanner;
  CsScene *scene;
  guint n_mismatches;
} CsAseReader;

/* A number that the file declares. Nothing is allocated by it. */
typedef struct {
  gint64 value;
  guint line; /* 0 if the file does not say */
} CsAseCount;

CsAseCount cs_ase_read_count (CsAseReader *reader, CsAseItem *item);
void cs_ase_check_count (CsAseReader *reader, const char *keyword, CsAseCount declared, guint found);

/* ase-material.c */

typedef struct {
  gint64 number;
  guint line;
  char *name;
  char *image; /* Of its diffuse map; may be NULL */
  char *extra; /* The keyword of another map, if it has one */
  CsColor color;
  GPtrArray *children;
  guint index; /* In the soup, once a face uses it */
} CsAseMaterial;

/* One that stands for the list, and for the faces that have no material. */
CsAseMaterial *cs_ase_material_new (void);
void cs_ase_material_free (CsAseMaterial *material);

/* Reads the block that has just begun. */
void cs_ase_material_read (CsAseReader *reader, CsAseMaterial *material);

/* The child with @number, or NULL. */
CsAseMaterial *cs_ase_material_find (const CsAseMaterial *list, gint64 number);

/* The index in the soup for a face with the sub-material @id. The first use reports what is wrong with it. */
guint cs_ase_material_use (CsAseReader *reader, CsAseMaterial *material, gint64 id);

/* ase-mesh.c */

typedef struct CsAseMesh CsAseMesh;

/* Reads the block of a *GEOMOBJECT that has just begun. */
CsAseMesh *cs_ase_mesh_read (CsAseReader *reader, guint line);
void cs_ase_mesh_free (CsAseMesh *mesh);

/* Adds its actor to the scene, and its faces to the soup. */
void cs_ase_mesh_place (CsAseReader *reader, const CsAseMesh *mesh, CsAseMaterial *materials);

/* ase-read.c: if @item is of an animation, says so once. */
void cs_ase_note_animation (CsAseReader *reader, const CsAseItem *item);

/* Fails for a collision keyword inside a block. */
void cs_ase_refuse_nested (CsAseReader *reader, const CsAseItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAseMaterial, cs_ase_material_free)
