#include "collision/fit/score.h"

#include "collision/fit/coverage.h"
#include "collision/surface/search.h"
#include <string.h>

/* A sample count that fitting does not use, so that a generated collider is not judged by the points it was
 * made for. */
#define N_SAMPLES 1499

/* How far off the surface the air is looked for. */
#define LIFT 0.05f

/* A box may be this far out of the plastic, as a square one in a round wall is, and not count as in the air.
 */
#define AIR_SLACK 1.0f

/* The probes before this one are the centres of the faces. */
#define FIRST_CORNER 6

/* A part's triangles, and the samples of them that can be seen from outside. Counted by reference. */
struct CsPartSurface {
  CsShell shell;
  CsAabb bounds;
  CsSurfaceSamples exposed;
};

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

/* Whether there is open air on either side of the surface. Each ray starts on the side that it leads away
 * from, since from the other it would only meet the sample's own triangle. */
static gboolean
is_exposed (const CsShell *shell, CsSample sample)
{
  const CsShellSearch *search = cs_shell_search ();
  guint n_escaped[2] = { 0 };

  for (guint i = 0; i < CS_SKY_RAYS; i++) {
    CsVec3 direction = cs_sky_direction (i);
    gboolean is_front = cs_vec3_dot (direction, sample.normal) > 0;
    CsRay ray = { cs_vec3_mul_add (sample.point, sample.normal, is_front ? LIFT : -LIFT), direction };

    if (search->escapes (shell, ray) && ++n_escaped[is_front] == CS_OPEN_AIR_RAYS)
      return TRUE;
  }
  return FALSE;
}

static CsPartSurface *
part_surface_new (const CsMesh *mesh)
{
  CsPartSurface *surface = g_atomic_rc_box_new0 (CsPartSurface);
  CsSurfaceSamples *exposed = &surface->exposed;

  surface->shell = cs_shell_new (mesh);
  surface->bounds = mesh->bounds;
  if (surface->shell.tree.n_nodes == 0)
    return surface;
  exposed->samples = cs_mesh_sample (mesh, N_SAMPLES);
  for (guint i = 0; i < N_SAMPLES; i++) {
    if (is_exposed (&surface->shell, exposed->samples[i]))
      exposed->samples[exposed->n_samples++] = exposed->samples[i];
  }
  return surface;
}

static void
clear_part_surface (gpointer data)
{
  CsPartSurface *surface = data;

  cs_shell_clear (&surface->shell);
  cs_surface_samples_clear (&surface->exposed);
}

static float
measure_reach (const CsSurfaceSamples *exposed, const CsColliderDesc *desc)
{
  const CsSymmetry none = cs_symmetry_none ();
  g_auto (CsCoverage) coverage = cs_coverage_new (exposed, &none, CS_FIT_REACH);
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

/* Whether no triangle is in @box, nor within @margin of it. */
static gboolean
is_clear (const CsPartSurface *surface, CsBox box, float margin)
{
  CsBoxExpansion expansion = { box, { cs_vec3_splat (1), cs_vec3_splat (1) }, cs_vec3_splat (0) };

  expansion.box.half_extents = cs_vec3_abs (box.half_extents);
  return cs_shell_search ()->swell (&surface->shell, &expansion, (CsObstacle){ .time = margin }).time >=
         margin;
}

/* Whether a point in open air is not merely just outside a wall. */
static gboolean
is_far_out (const CsPartSurface *surface, CsVec3 point)
{
  return is_clear (surface, cs_shape_box (point, cs_vec3_splat (0)).box, AIR_SLACK);
}

/* A box that no triangle cuts is all in the plastic or all in the air, so two opposite corners speak for it.
 * One would not do: it may be deep in a tube, out of sight of the sky. */
static gboolean
is_buried (const CsPartSurface *surface, const CsBox *box)
{
  return is_clear (surface, *box, LIFT) &&
         !cs_shell_is_outside (&surface->shell, cs_box_probe (box, FIRST_CORNER), 1, CS_SKY_RAYS / 2) &&
         !cs_shell_is_outside (&surface->shell, cs_box_probe (box, CS_N_PROBES - 1), 1, CS_SKY_RAYS / 2);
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
  score->breach = (float) n_breaches / (float) MAX (CS_N_PROBES * score->n_boxes, 1);
  return g_steal_pointer (&fit);
}

CsFit *
cs_fit_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress)
{
  return measure (part_surface_new (mesh), desc, NULL, progress);
}

CsFit *
cs_fit_update (const CsFit *before, CsColliderDesc *desc)
{
  return measure (g_atomic_rc_box_acquire (before->surface), desc, before, NULL);
}

static void
clear_fit (gpointer data)
{
  CsFit *fit = data;

  cs_collider_desc_unref (fit->desc);
  g_free (fit->boxes);
  g_atomic_rc_box_release_full (fit->surface, clear_part_surface);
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
