/* An LDraw block with its references followed. Nodes share their children, so a baseplate holds one stud. */
#pragma once

#include "importers/ldraw/file.h"

typedef struct CsLdrawNode CsLdrawNode;

/* Counted by reference, and not changed once it is measured. */
struct CsLdrawNode {
  CsLdrawFile *file;
  const CsLdrawBlock *block;
  CsLdrawType type;       /* Never untyped */
  CsLdrawNode **children; /* One for each of the block's names; NULL if it was not resolved */
  CsDiagnostics problems; /* Problems with resolving the names, or with reading the file */

  /* The three counts include every subfile as often as it is placed, and saturate far above any limit. */
  guint64 n_triangles;
  guint64 n_elements;   /* Triangles, lines and placements */
  guint64 n_placements; /* Type 1 lines, with submodels opened and parts not */
  guint height;         /* The levels of subfiles below it */

  guint64 content_hash; /* Of its file and of everything below it */

  gboolean whole;     /* Nothing that it names is missing, at any depth */
  gboolean sound;     /* It has no problem, at any depth */
  gboolean has_studs; /* It places a stud primitive, at any depth */
  gboolean has_bounds;
  CsAabb bounds;
};

/* A node for @block with no children yet. It adds a reference to @file. */
CsLdrawNode *cs_ldraw_node_new (CsLdrawFile *file, const CsLdrawBlock *block, CsLdrawType type);
CsLdrawNode *cs_ldraw_node_ref (CsLdrawNode *node);
void cs_ldraw_node_unref (CsLdrawNode *node);

/* Computes the counts, the flags and the bounds. Call it once the children are in place. */
void cs_ldraw_node_measure (CsLdrawNode *node);

/* The exact bounds of its triangles, and their area. It must be within CS_MAX_PART_ELEMENTS. */
CsAabb cs_ldraw_node_bounds (const CsLdrawNode *node);
double cs_ldraw_node_area (const CsLdrawNode *node);

/* Whether the two have nearly the same bounds, as two versions of one file do. */
gboolean cs_ldraw_nodes_fill_same_space (const CsLdrawNode *a, const CsLdrawNode *b);

/* Adds the problems of the node and of everything below it, each once. */
void cs_ldraw_node_collect_problems (const CsLdrawNode *node, CsDiagnostics *problems);

/* A new array of borrowed pointers to the node and every node below it, each once. */
GPtrArray *cs_ldraw_node_list (const CsLdrawNode *node);

/* The one part that @node places, if it draws nothing else; or NULL. */
CsLdrawNode *cs_ldraw_node_get_wrapped (const CsLdrawNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLdrawNode, cs_ldraw_node_unref)
