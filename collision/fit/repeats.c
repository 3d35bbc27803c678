#include "collision/fit/repeats.h"

#include "collision/scene/mesh-source.h"
#include "collision/surface/search.h"

#define PITCH (2 * CS_HALF_STUD)

/* No part has more rows of studs than this. */
#define MAX_ROWS 100

/* A copy must gain this share of what the original did. */
#define LEAST_SHARE 0.6f

/* A copy may enter its margin by this share, since LDraw rounds its coordinates. */
#define SLACK 0.06f

typedef struct {
  const CsFitContext *context;
  CsCoverage *coverage;
  GArray *boxes;
  CsGrowingBox original;
  float least_gain;
  float room[3]; /* From the original's centre to the surface, along its axes; negative until it is needed */
} Copier;

static gboolean
is_clear (const CsShell *shell, const CsBox *box, CsVec3 margin)
{
  return cs_shell_search ()
           ->swell (shell, &(CsBoxExpansion){ .box = *box, .margin = cs_vec3_scale (margin, 1 - SLACK) },
                    (CsObstacle){ 0 })
           .time >= 0;
}

/* A box in open air is clear of the triangles too. It is in the plastic if it finds the same walls round it
 * as the original, or else if it sees no sky. */
static gboolean
is_inside (Copier *copier, const CsBox *box)
{
  const CsShell *shell = copier->context->shell;
  const CsBox *original = &copier->original.box;
  int n_same = 0;

  for (int axis = 0; axis < 3; axis++) {
    if (copier->room[axis] < 0)
      copier->room[axis] =
        cs_shell_search ()->cast (shell, (CsRay){ original->center, original->axes[axis] });
    n_same += fabsf (cs_shell_search ()->cast (shell, (CsRay){ box->center, box->axes[axis] }) -
                     copier->room[axis]) < 0.1f;
  }
  return n_same == 3 || !cs_shell_is_outside (shell, box->center, 1, CS_SKY_RAYS / 2);
}

static gboolean
try_copy (Copier *copier, CsBox box)
{
  if (cs_coverage_area (copier->coverage, &box, 0) < copier->least_gain ||
      !is_clear (copier->context->shell, &box, copier->original.margin) || !is_inside (copier, &box))
    return FALSE;
  cs_symmetry_join_across (copier->coverage->symmetry, &box);
  cs_coverage_change (copier->coverage, &box, 1);
  g_array_append_val (copier->boxes, box);
  return TRUE;
}

/* How many steps of the grid the original can go each way along @axis and stay within the part. */
static void
count_steps (const Copier *copier, int axis, int steps[2])
{
  CsTransform frame = cs_box_frame (&copier->original.box);
  CsAabb own = cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1)));
  CsAabb all = copier->context->shell->bounds;
  gboolean is_short = cs_vec3_get (cs_aabb_half (own), axis) < CS_HALF_STUD;

  steps[0] =
    is_short ? -(int) CLAMP (cs_vec3_get (cs_vec3_sub (own.min, all.min), axis) / PITCH, 0, MAX_ROWS) : 0;
  steps[1] =
    is_short ? (int) CLAMP (cs_vec3_get (cs_vec3_sub (all.max, own.max), axis) / PITCH, 0, MAX_ROWS) : 0;
}

/* Returns the number of copies that it made. */
static guint
copy_along (Copier *copier, CsBox box, int axis)
{
  guint n_copies = 0;
  int steps[2];

  count_steps (copier, axis, steps);
  for (int i = steps[0]; i <= steps[1]; i++) {
    CsBox copy = box;

    copy.center = cs_vec3_mul_add (box.center, cs_vec3_unit (axis), PITCH * (float) i);
    n_copies += i != 0 && try_copy (copier, copy);
  }
  return n_copies;
}

static void
copy_over_grid (Copier *copier)
{
  gboolean has_row = copy_along (copier, copier->original.box, 0) > 0;
  int steps[2];

  count_steps (copier, 2, steps);
  for (int i = steps[0]; i <= steps[1]; i++) {
    CsBox copy = copier->original.box;

    copy.center.z += PITCH * (float) i;
    if (i != 0 && (try_copy (copier, copy) || has_row))
      copy_along (copier, copy, 0);
  }
}

/* The symmetry gives the quarter turns, and these are the finer ones of LDraw's circles and of gears. */
static void
copy_about (Copier *copier, int axis)
{
  static const float angles[] = { 45, 22.5f, -22.5f, 30, -30, 15, -15, 18, -18, 36, -36 };
  const CsBox *original = &copier->original.box;
  CsSymmetry turn = { copier->coverage->symmetry->centre, .len = 1 };

  for (guint i = 0; i < G_N_ELEMENTS (angles); i++) {
    turn.maps[0] = cs_transform_rotation (cs_vec3_unit (axis), angles[i]);
    try_copy (copier, cs_symmetry_map_box (&turn, 0, original));
  }
}

void
cs_fit_add_repeats (const CsFitContext *context, CsCoverage *coverage, const CsCandidate *candidate,
                    GArray *boxes)
{
  Copier copier = { context,       coverage, boxes, candidate->sprout, LEAST_SHARE * candidate->worth,
                    { -1, -1, -1 } };

  copy_over_grid (&copier);
  for (int axis = 0; axis < 3; axis++) {
    if (cs_symmetry_turns_about (coverage->symmetry, axis, 90))
      copy_about (&copier, axis);
  }
}

/* The box is the largest square one that keeps the inset in LDraw's stud, whose circle has 16 sides. */
void
cs_fit_add_studs (const CsFitContext *context, CsCoverage *coverage, GArray *boxes)
{
  CsConnectors studs =
    context->mesh->source != NULL ? cs_mesh_get_studs (context->mesh) : (CsConnectors){ 0 };
  float side = floorf ((CS_STUD_RADIUS - context->inset) * 7) / 10,
        height = CS_STUD_HEIGHT / 2 - context->inset;

  for (guint i = 0; i < studs.len && height >= CS_FIT_THINNEST; i++) {
    CsTransform motion = cs_frame_along (cs_connector_direction (&studs.items[i]));
    CsBox box;

    motion.origin = cs_connector_point (&studs.items[i], CS_STUD_HEIGHT / 2);
    box = cs_box_from_motion (&motion, cs_vec3 (side, height, side));
    if (cs_coverage_area (coverage, &box, 0) > 0 &&
        cs_coverage_area (coverage, &box, 1) < cs_coverage_area (coverage, &box, 0) &&
        is_clear (context->shell, &box, cs_vec3_splat (context->inset)) &&
        cs_shell_search ()->cast (
          context->shell, (CsRay){ box.center, cs_connector_direction (&studs.items[i]) }) < CS_STUD_HEIGHT) {
      cs_coverage_change (coverage, &box, 1);
      g_array_append_val (boxes, box);
    }
  }
}
