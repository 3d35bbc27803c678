/* What ase-read.c, ase-material.c and ase-mesh.c share to read an .ase. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/gpl/ase-syntax.h"

typedef struct {
  CsAseScanner scanner;
  CsScene *scene;
  guint n_mismatches;
} CsAseReader;

/* A count that the file declares. It is only checked, and never decides an allocation. */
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
  char *image; /* The image of its diffuse map; may be NULL */
  char *extra; /* The keyword of another map, if it has one */
  CsColor color;
  GPtrArray *children;
  guint index; /* Its index in the soup; CS_NO_INDEX until a face uses it */
} CsAseMaterial;

/* An empty material. The root one holds the file's materials as its children, and serves the faces that have
 * none. */
CsAseMaterial *cs_ase_material_new (void);
void cs_ase_material_free (CsAseMaterial *material);

/* Reads into @material the block that the scanner has just entered. */
void cs_ase_material_read (CsAseReader *reader, CsAseMaterial *material);

/* The child with @number, or NULL. */
CsAseMaterial *cs_ase_material_find (const CsAseMaterial *list, gint64 number);

/* The index of the soup's material for a face that has @material and the sub-material @id. The first use adds
 * it, and reports what is wrong with it. */
guint cs_ase_material_use (CsAseReader *reader, CsAseMaterial *material, gint64 id);

/* ase-mesh.c */

typedef struct CsAseMesh CsAseMesh;

/* Reads the block of a *GEOMOBJECT that has just begun. */
CsAseMesh *cs_ase_mesh_read (CsAseReader *reader, guint line);
void cs_ase_mesh_free (CsAseMesh *mesh);

/* Adds its actor to the scene, and its faces to the soup. */
void cs_ase_mesh_place (CsAseReader *reader, const CsAseMesh *mesh, CsAseMaterial *materials);

/* In ase-read.c. If @item is an animation, warns of that, once for each file. */
void cs_ase_note_animation (CsAseReader *reader, const CsAseItem *item);

/* Fails the scanner because @item, a collision keyword, is inside a block. */
void cs_ase_refuse_nested (CsAseReader *reader, const CsAseItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAseMaterial, cs_ase_material_free)
