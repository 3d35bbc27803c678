#include "collision/fit/score.h"

#include "collision/fit/coverage.h"
#include "collision/fit/fit.h"
#include "collision/surface/search.h"
#include <string.h>

/* A box is clear of the triangles if it is this far from them. */
#define CLEAR 0.05f

/* A box closes a wall where it is within this distance of the line that runs straight in, and no deeper than
 * WALL_DEPTH. */
#define WALL_PLAY 0.3f
#define WALL_DEPTH 6.0f

/* A wall is open if most of its samples are, and if those are this many and stand for this area. */
#define LEAST_OPEN_SAMPLES 5
#define LEAST_OPEN_AREA 30.0f

/* A point is in the plastic if so many rays from it meet the backs of faces. */
#define N_INSIDE_RAYS 8

/* A box may be this far out of the plastic, as a square one in a round wall is, and not count as in the air.
 */
#define AIR_SLACK 1.0f

/* The probes before this one are the centres of the faces. */
#define FIRST_CORNER 6

CsVec3
cs_box_probe (const CsBox *box, guint probe)
{
  CsTransform frame = cs_box_frame (box);
  guint corner = probe - FIRST_CORNER;

  return cs_transform_point (
    &frame, probe < FIRST_CORNER ? cs_vec3_scale (cs_vec3_unit ((int) probe / 2), probe % 2 ? 1 : -1)
                                 : cs_vec3 (corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
}

static gboolean
is_scored (const CsColliderDesc *desc, guint shape)
{
  return desc->shapes[shape].type == CS_SHAPE_BOX && cs_collider_desc_is_usable (desc, shape);
}

static gboolean
is_in_open_air (const CsPartSurface *surface, CsVec3 point)
{
  return cs_shell_is_outside (&surface->shell, point, CS_OPEN_AIR_RAYS, CS_SKY_RAYS);
}

static float
measure_reach (const CsSurfaceSamples *exposed, const CsColliderDesc *desc)
{
  const CsSymmetry none = cs_symmetry_none ();
  g_auto (CsCoverage) coverage = cs_coverage_new (exposed, &none, CS_FIT_REACH, 0);
  guint n_reached = 0;

  for (guint i = 0; i < desc->n_shapes; i++) {
    CsBox box = desc->shapes[i].box;

    box.half_extents = cs_vec3_abs (box.half_extents);
    if (is_scored (desc, i))
      cs_coverage_change (&coverage, &box, 1);
  }
  for (guint i = 0; i < exposed->n_samples; i++)
    n_reached += coverage.counts[i] > 0;
  return (float) n_reached / (float) exposed->n_samples;
}

/* Whether the first @length of @ray comes within @play of @box, along each of its axes. */
static gboolean
runs_through (const CsBox *box, CsRay ray, float length, float play)
{
  float enter = 0, leave = length;

  for (int axis = 0; axis < 3; axis++) {
    float start = cs_vec3_dot (cs_vec3_sub (ray.origin, box->center), box->axes[axis]);
    float speed = cs_vec3_dot (ray.direction, box->axes[axis]);
    float half = copysignf (cs_vec3_get (box->half_extents, axis) + play, speed);

    enter = fmaxf (enter, (-half - start) / speed);
    leave = fminf (leave, (half - start) / speed);
  }
  return enter <= leave;
}

/* Round and thin walls are made of several boxes at best, with gaps between them. */
static gboolean
is_stout_wall (const CsSurfaceSamples *walls, guint index)
{
  return cs_vec3_largest (cs_vec3_abs (walls->samples[index].normal)) > 0.9999f &&
         walls->thickness[index] > 2 * CS_FIT_STUDIO_INSET + 0.5f;
}

/* @is_closed has a flag for each sample of the walls. */
static void
find_open_walls (CsFitScore *score, const CsPartSurface *surface, const guint16 *is_closed)
{
  g_autofree struct {
    guint n_samples, n_open;
    CsVec3 sum;
  } *walls = g_malloc0_n (surface->walls.n_samples, sizeof *walls);
  guint n_closed = 0, most = 0;

  for (guint i = 0; i < surface->walls.n_samples; i++) {
    guint wall = surface->wall_indices[i];

    n_closed += is_closed[i];
    walls[wall].n_samples++;
    walls[wall].n_open += !is_closed[i];
    walls[wall].sum = cs_vec3_mul_add (walls[wall].sum, surface->walls.samples[i].point, !is_closed[i]);
  }
  score->walls = (float) n_closed / (float) surface->walls.n_samples;
  for (guint i = 0; i < surface->walls.n_samples; i++) {
    if (walls[i].n_open >= LEAST_OPEN_SAMPLES &&
        (float) walls[i].n_open * surface->walls.sample_area >= LEAST_OPEN_AREA &&
        is_stout_wall (&surface->walls, i) && 2 * walls[i].n_open > walls[i].n_samples &&
        walls[i].n_open > most) {
      most = walls[i].n_open;
      score->has_open_wall = TRUE;
      score->open_wall = cs_vec3_scale (walls[i].sum, 1 / (float) most);
    }
  }
}

static void
measure_walls (CsFitScore *score, const CsPartSurface *surface, const CsColliderDesc *desc)
{
  const CsSurfaceSamples *walls = &surface->walls;
  const CsSymmetry none = cs_symmetry_none ();
  g_auto (CsCoverage) coverage =
    cs_coverage_new (walls, &none, WALL_DEPTH / 2 + 2 * WALL_PLAY, WALL_DEPTH / 2);

  for (guint i = 0; i < desc->n_shapes; i++) {
    CsBox box = desc->shapes[i].box;

    box.half_extents = cs_vec3_abs (box.half_extents);
    for (guint k = is_scored (desc, i) ? cs_coverage_gather (&coverage, &box, coverage.reach) : 0; k-- > 0;) {
      guint index = coverage.near[k];
      CsRay inwards = { walls->samples[index].point, cs_vec3_neg (walls->samples[index].normal) };

      if (runs_through (&box, inwards, MIN (walls->thickness[index], WALL_DEPTH), WALL_PLAY))
        coverage.counts[index] = 1;
    }
  }
  find_open_walls (score, surface, coverage.counts);
}

/* Whether a point in open air is not merely just outside a wall. */
static gboolean
is_far_out (const CsPartSurface *surface, CsVec3 point)
{
  return cs_part_surface_is_clear (surface, cs_shape_box (point, cs_vec3_splat (0)).box, AIR_SLACK);
}

/* A box that no triangle cuts is all in the plastic or all in the air, so its centre speaks for it where the
 * winding is right, and else two opposite corners do. One would not: it may be deep in a tube, out of sight
 * of the sky. */
static gboolean
is_buried (const CsPartSurface *surface, const CsBox *box)
{
  return cs_part_surface_is_clear (surface, *box, CLEAR) &&
         (cs_shell_is_behind_faces (&surface->shell, box->center, G_MAXUINT64, N_INSIDE_RAYS) ||
          (!cs_shell_is_outside (&surface->shell, cs_box_probe (box, FIRST_CORNER), 1, CS_SKY_RAYS / 2) &&
           !cs_shell_is_outside (&surface->shell, cs_box_probe (box, CS_N_PROBES - 1), 1, CS_SKY_RAYS / 2)));
}

/* A box that sticks out of the part's bounds has a diagnostic of its own. */
static CsBoxFit
probe_box (const CsPartSurface *surface, const CsShape *shape)
{
  CsBoxFit fit = { 0 };

  if (is_buried (surface, &shape->box))
    return fit;
  for (guint probe = 0; probe < CS_N_PROBES; probe++) {
    CsVec3 point = cs_box_probe (&shape->box, probe);

    if (is_in_open_air (surface, point)) {
      fit.n_breaches++;
      fit.in_air = fit.in_air || is_far_out (surface, point);
    }
  }
  fit.in_air =
    fit.in_air || (is_in_open_air (surface, shape->box.center) && is_far_out (surface, shape->box.center));
  if (cs_aabb_protrusion (surface->bounds, cs_shape_bounds (shape, &CS_TRANSFORM_IDENTITY)) >
      CS_PROTRUSION_TOLERANCE + 1e-4f)
    fit.in_air = FALSE;
  return fit;
}

/* The result that @before has for the box @index of @desc, or NULL. An edit leaves most boxes where they
 * were, counted from the start or from the end. */
static const CsBoxFit *
find_known (const CsFit *before, const CsColliderDesc *desc, guint index)
{
  for (int from_end = FALSE; before != NULL && from_end <= TRUE; from_end++) {
    guint other = from_end ? index + before->desc->n_shapes - desc->n_shapes : index;

    if (other < before->desc->n_shapes && is_scored (before->desc, other) &&
        cs_shape_equal (&before->desc->shapes[other], &desc->shapes[index]))
      return &before->boxes[other];
  }
  return NULL;
}

/* Takes over @surface. @before may be NULL. */
static CsFit *
measure (CsPartSurface *surface, CsColliderDesc *desc, const CsFit *before, const CsProgress *progress)
{
  g_autoptr (CsFit) fit = g_atomic_rc_box_new (CsFit);
  CsFitScore *score = &fit->score;
  guint n_breaches = 0;

  *fit = (CsFit){ .desc = cs_collider_desc_ref (desc),
                  .boxes = g_new0 (CsBoxFit, desc->n_shapes),
                  .surface = surface };
  for (guint i = 0; i < desc->n_shapes; i++) {
    const CsBoxFit *known;

    if (cs_progress_is_cancelled (progress))
      return NULL;
    if (!is_scored (desc, i))
      continue;
    known = find_known (before, desc, i);
    fit->boxes[i] = known != NULL ? *known : probe_box (surface, &desc->shapes[i]);
    score->n_boxes++;
    n_breaches += fit->boxes[i].n_breaches;
    if (fit->boxes[i].in_air &&
        (score->n_in_air++ == 0 || fit->boxes[i].n_breaches > fit->boxes[score->worst_in_air].n_breaches))
      score->worst_in_air = i;
  }
  if (score->n_boxes > 0 && surface->exposed.n_samples > 0)
    score->reach = measure_reach (&surface->exposed, desc);
  score->walls = score->reach;
  if (score->n_boxes > 0 && surface->walls.n_samples > 0)
    measure_walls (score, surface, desc);
  score->breach = (float) n_breaches / (float) MAX (CS_N_PROBES * score->n_boxes, 1);
  return g_steal_pointer (&fit);
}

CsFit *
cs_fit_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress)
{
  return measure (cs_part_surface_new (mesh), desc, NULL, progress);
}

CsFit *
cs_fit_update (const CsFit *before, CsColliderDesc *desc)
{
  return measure (cs_part_surface_ref (before->surface), desc, before, NULL);
}

static void
clear_fit (gpointer data)
{
  CsFit *fit = data;

  cs_collider_desc_unref (fit->desc);
  g_free (fit->boxes);
  cs_part_surface_unref (fit->surface);
}

void
cs_fit_unref (CsFit *fit)
{
  g_atomic_rc_box_release_full (fit, clear_fit);
}

CsFitScore
cs_fit_score (const CsMesh *mesh, const CsColliderDesc *desc, const CsProgress *progress)
{
  g_autoptr (CsFit) fit = cs_fit_new (mesh, (CsColliderDesc *) desc, progress);

  return fit != NULL ? fit->score : (CsFitScore){ 0 };
}
