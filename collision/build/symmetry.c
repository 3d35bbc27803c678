/* LDraw draws its parts along the axes, so only the turns and mirrors that map axes onto axes are tried. */
#include "collision/build/symmetry.h"

#include "collision/base/hash.h"
#include "collision/query/tree-query.h"
#include "collision/surface/samples.h"
#include "collision/surface/search.h"

/* The six orders of the axes, each with the eight choices of signs. */
#define N_ORIENTATIONS 48

/* Two corners are one if they are this near, in LDU. Parts are written with about three decimals. */
#define SAME_CORNER 0.05f

#define N_SAMPLES 400

/* This many may miss, for the faces that LDraw leaves inside a part and for a mould's small marks. */
#define MAX_MISSES 8

/* The first is the identity. */
static CsTransform
get_orientation (int index)
{
  CsTransform orientation = CS_TRANSFORM_IDENTITY;

  for (int axis = 0; axis < 3; axis++)
    orientation.axes[axis] = cs_vec3_scale (cs_vec3_unit ((index / 16 + (index & 8 ? 2 : 1) * axis) % 3),
                                            index >> axis & 1 ? -1 : 1);
  return orientation;
}

static gboolean
maps_onto_itself (const CsShell *shell, const CsSample *samples, const CsTransform *mirror, float play)
{
  CsVec3 centre = cs_aabb_center (shell->bounds);
  guint n_misses = 0;

  for (guint i = 0; i < N_SAMPLES && n_misses <= MAX_MISSES; i++) {
    CsVec3 image = cs_vec3_add (centre, cs_transform_vector (mirror, cs_vec3_sub (samples[i].point, centre)));
    CsVec3 normal = cs_transform_vector (mirror, samples[i].normal);

    n_misses += !(cs_shell_search ()->cast (
                    shell, (CsRay){ cs_vec3_mul_add (image, normal, -play), normal }) <= 2 * play);
  }
  return n_misses <= MAX_MISSES;
}

static gboolean
find_hand (const CsShell *shell, const CsMesh *mesh, float play)
{
  g_autofree CsSample *samples = cs_mesh_area (mesh) > 0 ? cs_mesh_sample (mesh, N_SAMPLES) : NULL;

  for (int i = 0; i < N_ORIENTATIONS && samples != NULL; i++) {
    CsTransform mirror = get_orientation (i);

    if (cs_transform_determinant (&mirror) < 0 && maps_onto_itself (shell, samples, &mirror, play))
      return FALSE;
  }
  return samples != NULL;
}

gboolean
cs_part_type_has_hand (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh)
{
  guint64 key = cs_hash_bytes (type->hash, "hand", 4);
  const gboolean *known = cs_build_cache_look_up (cache, key).data;
  gboolean has_hand;

  if (known != NULL)
    return *known;
  has_hand = find_hand (&type->plastic.shell, mesh, cs_build_cache_get_rules (cache)->same_place);
  cs_build_cache_add (cache, key, (CsAnswerBytes){ &has_hand, sizeof has_hand });
  return has_hand;
}

static gboolean
stop_search (guint item, gpointer unused)
{
  return FALSE;
}

/* A box around each corner of each face, and then one around the middle of each connector. Those are set
 * apart along X by their kinds. */
static GArray *
list_marks (const CsPartType *type, const CsMesh *mesh, const CsTransform *turn)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (CsAabb));
  CsVec3 centre = cs_aabb_center (type->bounds);
  float spacing = 4 * cs_vec3_largest (cs_aabb_half (type->bounds));

  for (guint i = 0; i < 3 * mesh->n_faces + type->connectors.len; i++) {
    const CsConnector *connector =
      i < 3 * mesh->n_faces ? NULL : &type->connectors.items[i - 3 * mesh->n_faces];
    CsVec3 point =
      connector != NULL ? cs_aabb_center (cs_connector_bounds (connector)) : mesh->faces[i / 3].points[i % 3];
    CsAabb mark;

    point = cs_transform_vector (turn, cs_vec3_sub (point, centre));
    point.x += connector != NULL ? spacing * (float) (connector->kind + 1) : 0;
    mark = cs_aabb_around (point, cs_vec3_splat (SAME_CORNER / 2));
    if (cs_aabb_is_finite (mark))
      g_array_append_val (marks, mark);
  }
  return marks;
}

static gboolean
keeps_marks (const CsPartType *type, const CsMesh *mesh, const CsTree *tree, const CsTransform *turn)
{
  CsVec3 half = cs_aabb_half (type->bounds);
  g_autoptr (GArray) marks = NULL;

  if (cs_vec3_distance (cs_transform_extent (turn, half), half) > SAME_CORNER)
    return FALSE;
  marks = list_marks (type, mesh, turn);
  for (guint i = 0; i < marks->len; i++) {
    if (cs_tree_query (tree, g_array_index (marks, CsAabb, i), stop_search, NULL))
      return FALSE;
  }
  return TRUE;
}

static CsTurns
find_turns (const CsPartType *type, const CsMesh *mesh)
{
  g_autoptr (GArray) marks = list_marks (type, mesh, &CS_TRANSFORM_IDENTITY);
  g_auto (CsTree) tree = cs_tree_build ((const CsAabb *) marks->data, marks->len);
  CsTurns turns = { { CS_TRANSFORM_IDENTITY }, 1 };

  for (int i = 1; i < N_ORIENTATIONS; i++) {
    CsTransform turn = get_orientation (i);

    if (cs_transform_determinant (&turn) > 0 && keeps_marks (type, mesh, &tree, &turn))
      turns.items[turns.len++] = turn;
  }
  return turns;
}

const CsTurns *
cs_part_type_get_turns (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh)
{
  guint64 key = cs_hash_bytes (type->hash, "turns", 5);
  const CsTurns *known = cs_build_cache_look_up (cache, key).data;
  CsTurns turns;

  if (known != NULL)
    return known;
  turns = find_turns (type, mesh);
  return cs_build_cache_add (cache, key, (CsAnswerBytes){ &turns, sizeof turns }).data;
}
