#include "collision/fit/seams.h"

#include "collision/fit/growth.h"
#include "collision/query/tree-query.h"
#include "collision/surface/search.h"

/* A gap that is wider than this is no seam. */
#define MAX_GAP 6.0f
#define STEP 0.75f

/* The share of its margin that a box keeps. */
#define KEPT_MARGIN 0.9f

typedef struct {
  GArray *all; /* CsBox, with the images */
  CsTree tree;
  const CsBox *own;
  CsRay ray;
  float gap;
} Seam;

/* A neighbour that is turned a little passes beside the ray, so it counts within a cone. */
static gboolean
measure_gap (guint item, gpointer user_data)
{
  Seam *seam = user_data;
  const CsBox *other = &g_array_index (seam->all, CsBox, item);

  for (int i = 0; STEP * (float) i < seam->gap && cs_vec3_distance (other->center, seam->own->center) > 0;
       i++) {
    if (cs_box_distance (other, cs_ray_at (seam->ray, STEP * (float) i)) < 0.3f * STEP * (float) (i + 1))
      seam->gap = STEP * (float) i;
  }
  return seam->gap > 0;
}

/* The margin that the box has now, which is less than the inset in a thin wall. */
static CsVec3
measure_margin (const CsBox *box, const CsShell *shell, float inset)
{
  CsObstacle nearest = cs_shell_search ()->swell (
    shell, &(CsBoxExpansion){ .box = *box, .margin = cs_vec3_splat (inset) }, (CsObstacle){ 0 });

  return cs_vec3_splat (inset + nearest.time);
}

static void
stretch_face (CsBox *box, int face, Seam *seam, const CsShell *shell, CsVec3 margin)
{
  CsVec3 normal = cs_vec3_scale (box->axes[face / 2], face % 2 ? 1 : -1);
  float half = cs_vec3_get (box->half_extents, face / 2);
  CsGrowingBox sprout = { *box, cs_vec3_scale (margin, KEPT_MARGIN) };

  seam->ray = (CsRay){ cs_vec3_mul_add (box->center, normal, half), normal };
  seam->gap = MAX_GAP;
  cs_tree_query (
    &seam->tree,
    cs_aabb_grow (
      cs_aabb_add_point ((CsAabb){ seam->ray.origin, seam->ray.origin }, cs_ray_at (seam->ray, MAX_GAP)), 1),
    measure_gap, seam);
  if (seam->gap == 0 || seam->gap == MAX_GAP ||
      cs_shell_search ()->cast (shell, seam->ray) < seam->gap + cs_vec3_get (margin, face / 2))
    return;
  cs_growing_box_grow (&sprout, shell, 1u << face);
  cs_box_move_face (box, face,
                    MIN (2 * (cs_vec3_get (sprout.box.half_extents, face / 2) - half), seam->gap + STEP));
}

static CsTree
build_tree (const GArray *boxes)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, boxes->len);

  for (guint i = 0; i < boxes->len; i++) {
    CsTransform frame = cs_box_frame (&g_array_index (boxes, CsBox, i));

    bounds[i] = cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1)));
  }
  return cs_tree_build (bounds, boxes->len);
}

void
cs_fit_close_seams (GArray *boxes, const CsShell *shell, const CsSymmetry *symmetry, float inset)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (CsBox));
  Seam seam = { .all = all };

  for (guint i = 0; i < boxes->len; i++) {
    CsBox images[CS_MAX_SYMMETRIES];

    g_array_append_vals (all, images,
                         cs_symmetry_list_images (symmetry, &g_array_index (boxes, CsBox, i), images));
  }
  seam.tree = build_tree (all);
  for (guint i = 0; i < boxes->len; i++) {
    CsBox *box = &g_array_index (boxes, CsBox, i), before = cs_symmetry_map_box (symmetry, 0, box);
    CsVec3 margin = measure_margin (box, shell, inset);

    seam.own = &before;
    for (int face = 0; face < 6 && margin.x > 0; face++) {
      float half = cs_vec3_get (before.half_extents, face / 2);

      /* However thin its wall is, a long box has the whole inset at its ends. */
      if (half > cs_vec3_smallest (before.half_extents))
        stretch_face (box, face, &seam, shell,
                      half > 2 * inset && cs_vec3_largest (cs_vec3_abs (before.axes[face / 2])) == 1
                        ? cs_vec3_with (margin, face / 2, inset)
                        : margin);
    }
    cs_symmetry_join_across (symmetry, box);
    if (cs_symmetry_list_images (symmetry, box, NULL) > cs_symmetry_list_images (symmetry, &before, NULL))
      *box = before;
  }
  cs_tree_clear (&seam.tree);
}
