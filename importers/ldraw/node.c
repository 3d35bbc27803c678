#include "importers/ldraw/node.h"

#include "collision/base/hash.h"
#include "importers/io/limits.h"
#include "importers/ldraw/studs.h"

/* The bounds of two versions of one file may differ by this share of their diagonal. */
#define SAME_SIZE 0.03f

#define COUNT_CEILING (G_GUINT64_CONSTANT (1) << 60)

CsLdrawNode *
cs_ldraw_node_new (CsLdrawFile *file, const CsLdrawBlock *block, CsLdrawType type)
{
  CsLdrawNode *node = g_atomic_rc_box_new0 (CsLdrawNode);

  node->file = cs_ldraw_file_ref (file);
  node->block = block;
  node->type = type;
  node->children = g_new0 (CsLdrawNode *, block->n_names);
  return node;
}

CsLdrawNode *
cs_ldraw_node_ref (CsLdrawNode *node)
{
  return g_atomic_rc_box_acquire (node);
}

static void
clear_node (gpointer data)
{
  CsLdrawNode *node = data;

  for (guint i = 0; i < node->block->n_names; i++)
    g_clear_pointer (&node->children[i], cs_ldraw_node_unref);
  g_free (node->children);
  cs_diagnostics_clear (&node->problems);
  cs_ldraw_file_unref (node->file);
}

void
cs_ldraw_node_unref (CsLdrawNode *node)
{
  g_atomic_rc_box_release_full (node, clear_node);
}

/* Returns @bounds grown by the placed node. Its triangles are visited only if its own bounds cannot tell. */
static CsAabb
add_bounds (CsAabb bounds, const CsLdrawNode *node, const CsTransform *placement)
{
  const CsLdrawBlock *block = node->block;

  if (node->has_bounds) {
    CsAabb loose = cs_aabb_transform (node->bounds, placement);

    if (cs_aabb_is_empty (loose) || cs_transform_is_aligned (placement) ||
        cs_aabb_protrusion (bounds, loose) <= 0)
      return cs_aabb_union (bounds, loose);
  }

  bounds = cs_aabb_union (bounds, cs_faces_bounds (block->faces, block->n_faces, placement));
  for (guint i = 0; i < block->n_refs; i++) {
    const CsLdrawNode *child = node->children[block->refs[i].name];
    CsTransform inner = cs_transform_compose (placement, &block->refs[i].transform);

    if (child != NULL)
      bounds = add_bounds (bounds, child, &inner);
  }
  return bounds;
}

CsAabb
cs_ldraw_node_bounds (const CsLdrawNode *node)
{
  return add_bounds (CS_AABB_EMPTY, node, &CS_TRANSFORM_IDENTITY);
}

static double
measure_area (const CsLdrawNode *node, const CsTransform *placement)
{
  const CsLdrawBlock *block = node->block;
  double area = 0;

  for (guint i = 0; i < block->n_faces; i++) {
    const CsVec3 *p = block->faces[i].points;

    area += cs_vec3_length (cs_vec3_cross (cs_transform_vector (placement, cs_vec3_sub (p[1], p[0])),
                                           cs_transform_vector (placement, cs_vec3_sub (p[2], p[0])))) /
            2;
  }
  for (guint i = 0; i < block->n_refs; i++) {
    CsTransform inner = cs_transform_compose (placement, &block->refs[i].transform);

    if (node->children[block->refs[i].name] != NULL)
      area += measure_area (node->children[block->refs[i].name], &inner);
  }
  return area;
}

double
cs_ldraw_node_area (const CsLdrawNode *node)
{
  return measure_area (node, &CS_TRANSFORM_IDENTITY);
}

void
cs_ldraw_node_measure (CsLdrawNode *node)
{
  const CsLdrawBlock *block = node->block;

  node->n_triangles = block->n_faces;
  node->n_elements = (guint64) block->n_faces + block->n_lines + block->n_refs;
  node->n_placements = block->n_refs;
  node->content_hash = cs_hash_mix (node->file->content_hash, block->line);
  node->whole = node->problems.len == 0;
  node->sound = node->whole && block->problems.len == 0;

  for (guint i = 0; i < block->n_refs; i++) {
    const CsLdrawNode *child = node->children[block->refs[i].name];

    if (child == NULL)
      continue;
    node->n_triangles = MIN (node->n_triangles + child->n_triangles, COUNT_CEILING);
    node->n_elements = MIN (node->n_elements + child->n_elements, COUNT_CEILING);
    if (child->type == CS_LDRAW_MODEL)
      node->n_placements = MIN (node->n_placements + child->n_placements, COUNT_CEILING);
    node->height = MAX (node->height, child->height + 1);
    node->content_hash = cs_hash_mix (node->content_hash, child->content_hash);
    node->whole &= child->whole;
    node->sound &= child->sound;
    node->has_studs =
      node->has_studs || child->has_studs || cs_ldraw_is_stud (block->names[block->refs[i].name].key);
  }

  /* A model is opened into its parts, and nobody asks for its bounds as a whole. */
  if (node->type != CS_LDRAW_MODEL && node->n_elements <= CS_MAX_PART_ELEMENTS) {
    node->bounds = cs_ldraw_node_bounds (node);
    node->has_bounds = TRUE;
  }
}

GPtrArray *
cs_ldraw_node_list (const CsLdrawNode *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *nodes = g_ptr_array_new ();

  g_ptr_array_add (nodes, (gpointer) node);
  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *parent = g_ptr_array_index (nodes, i);

    for (guint k = 0; k < parent->block->n_names; k++) {
      if (parent->children[k] != NULL && g_hash_table_add (seen, parent->children[k]))
        g_ptr_array_add (nodes, parent->children[k]);
    }
  }
  return nodes;
}

/* One file may be behind several nodes, when it was read twice or lies on a loop. */
static void
add_new_problems (CsDiagnostics *problems, const CsDiagnostics *more, GHashTable *seen)
{
  for (guint i = 0; i < more->len; i++) {
    CsDiagnostic *problem = more->items[i];

    if (g_hash_table_add (seen, g_strdup_printf ("%s:%u:%s", problem->file, problem->line, problem->message)))
      cs_diagnostics_append (problems, problem);
  }
}

void
cs_ldraw_node_collect_problems (const CsLdrawNode *node, CsDiagnostics *problems)
{
  g_autoptr (GPtrArray) nodes = NULL;
  g_autoptr (GHashTable) seen = NULL;

  if (node->sound)
    return;
  nodes = cs_ldraw_node_list (node);
  seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *below = g_ptr_array_index (nodes, i);

    add_new_problems (problems, &below->block->problems, seen);
    add_new_problems (problems, &below->problems, seen);
  }
}

CsLdrawNode *
cs_ldraw_node_get_wrapped (const CsLdrawNode *node)
{
  CsLdrawNode *child =
    node->block->n_refs == 1 && node->block->n_faces == 0 ? node->children[node->block->refs[0].name] : NULL;

  return child != NULL && child->type == CS_LDRAW_PART ? child : NULL;
}

gboolean
cs_ldraw_nodes_fill_same_space (const CsLdrawNode *a, const CsLdrawNode *b)
{
  float play;

  if (!a->has_bounds || !b->has_bounds || a->n_triangles == 0 || b->n_triangles == 0)
    return a->n_triangles == b->n_triangles;
  play = SAME_SIZE * cs_vec3_distance (a->bounds.min, a->bounds.max);
  return cs_vec3_distance (a->bounds.min, b->bounds.min) <= play &&
         cs_vec3_distance (a->bounds.max, b->bounds.max) <= play;
}
