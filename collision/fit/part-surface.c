#include "collision/fit/part-surface.h"

#include "collision/fit/fit.h"
#include "collision/joints/connector.h"
#include "collision/scene/mesh-source.h"
#include "collision/surface/search.h"

/* A sample count that fitting does not use, so that a generated collider is not judged by the points it was
 * made for. */
#define N_SAMPLES 1499

/* One sample in this many is also tried as one of a wall. */
#define WALL_STRIDE 3

/* Anything thinner is a skin, in which no box is expected. */
#define THINNEST_WALL 1.0f

/* How far off the surface the air is looked for. */
#define LIFT 0.05f

/* A side of a face is in the plastic if so many rays from it meet the backs of others. */
#define N_INSIDE_RAYS 5

/* Two samples that face the same way and are this near see much the same sky. */
#define SAME_SKY 5.0f

/* What the last sample that was examined in full has seen. Successive samples are neighbours. */
typedef struct {
  CsSample sample;
  CsSkyRays escaped;  /* The rays that made it exposed, if it is */
  gboolean is_buried; /* None escaped on either side */
} Lookout;

static CsSkyRays
list_ahead (CsVec3 normal)
{
  const CsSky *sky = cs_sky ();
  CsSkyRays ahead = 0;

  for (guint i = 0; i < CS_SKY_RAYS; i++) {
    const float (*group)[CS_TREE_WIDTH] = sky->groups[i / CS_TREE_WIDTH];
    guint lane = i % CS_TREE_WIDTH;

    ahead |= (CsSkyRays) (cs_vec3_dot (normal, cs_vec3 (group[0][lane], group[1][lane], group[2][lane])) > 0)
             << i;
  }
  return ahead;
}

static CsVec3
lift (const CsSample *sample)
{
  return cs_vec3_mul_add (sample->point, sample->normal, LIFT);
}

static CsSkyRays
look_out (const CsShell *shell, const CsSample *sample, CsSkyRays rays, guint n_needed)
{
  return cs_shell_search ()->find_escapes (shell, lift (sample), rays, n_needed);
}

/* Each ray starts on the side that it leads away from, since from the other it would only meet the sample's
 * own triangle. */
static Lookout
examine (const CsShell *shell, CsSample sample, CsSkyRays lucky)
{
  Lookout lookout = { sample, 0, TRUE };
  CsSkyRays ahead = list_ahead (sample.normal);

  for (int side = 0; side < 2; side++) {
    CsSkyRays found = 0;

    for (CsSkyRays rays = lucky & ahead; rays != 0; rays &= rays - 1)
      found |= look_out (shell, &lookout.sample, rays & -rays, 1);
    if (found != 0 || !cs_shell_is_behind_faces (shell, lift (&lookout.sample), ahead, N_INSIDE_RAYS))
      found |=
        look_out (shell, &lookout.sample, ahead & ~lucky, CS_OPEN_AIR_RAYS - cs_sky_rays_count (found));
    lookout.is_buried &= found == 0;
    if (cs_sky_rays_count (found) == CS_OPEN_AIR_RAYS) {
      lookout.escaped = found;
      break;
    }
    lookout.sample.normal = cs_vec3_neg (lookout.sample.normal);
    ahead = ~ahead;
  }
  return lookout;
}

/* Whether there is open air on either side of @sample. If so, its normal is turned to that side. */
static gboolean
find_open_side (const CsShell *shell, CsSample *sample, Lookout *last)
{
  float facing = cs_vec3_dot (sample->normal, last->sample.normal);

  if (facing > 0.9f && cs_vec3_distance (sample->point, last->sample.point) < SAME_SKY) {
    if (last->is_buried &&
        fabsf (cs_vec3_dot (cs_vec3_sub (sample->point, last->sample.point), sample->normal)) < LIFT)
      return FALSE;
    if (look_out (shell, sample, last->escaped & -last->escaped, 1) != 0)
      return TRUE;
  }
  *last = examine (shell, *sample, last->escaped);
  *sample = last->sample;
  return last->escaped != 0;
}

gboolean
cs_part_surface_is_clear (const CsPartSurface *surface, CsBox box, float margin)
{
  CsBoxExpansion expansion = { box, { cs_vec3_splat (1), cs_vec3_splat (1) }, cs_vec3_splat (0) };

  expansion.box.half_extents = cs_vec3_abs (box.half_extents);
  return cs_shell_search ()->swell (&surface->shell, &expansion, (CsObstacle){ .time = margin }).time >=
         margin;
}

/* The index of the wall that @sample lies in the plane of. Each is known by its first sample. */
static guint
find_wall (const CsPartSurface *surface, const CsSample *sample)
{
  guint i = 0;

  for (const CsSample *other = surface->walls.samples; i < surface->walls.n_samples; i++, other++) {
    if (cs_vec3_dot (other->normal, sample->normal) > 0.9999f &&
        fabsf (cs_vec3_dot (cs_vec3_sub (other->point, sample->point), sample->normal)) < LIFT)
      break;
  }
  return i;
}

/* A stud needs no box, since the part that it holds covers it. */
static gboolean
is_on_stud (CsConnectors studs, CsVec3 point)
{
  for (guint i = 0; i < studs.len; i++) {
    if (cs_vec3_distance (cs_connector_point (&studs.items[i], CS_STUD_HEIGHT / 2), point) <
        CS_STUD_RADIUS + 0.5f)
      return TRUE;
  }
  return FALSE;
}

/* A collider stays an inset away from each edge of a wall, so a sample counts only with that much plastic
 * round it. */
static void
try_as_wall (CsPartSurface *surface, CsSample sample)
{
  CsRay inwards = { cs_vec3_mul_add (sample.point, sample.normal, -LIFT), cs_vec3_neg (sample.normal) };
  float thickness = cs_shell_search ()->cast (&surface->shell, inwards) + LIFT;
  CsTransform motion = cs_frame_along (sample.normal);

  if (!isfinite (thickness) || thickness < THINNEST_WALL)
    return;
  motion.origin = cs_ray_at (inwards, MIN (thickness / 2, CS_FIT_STUDIO_INSET));
  if (cs_part_surface_is_clear (
        surface, cs_box_from_motion (&motion, cs_vec3 (CS_FIT_STUDIO_INSET, 0, CS_FIT_STUDIO_INSET)), LIFT)) {
    surface->wall_indices[surface->walls.n_samples] = find_wall (surface, &sample);
    surface->walls.thickness[surface->walls.n_samples] = thickness;
    surface->walls.samples[surface->walls.n_samples++] = sample;
  }
}

CsPartSurface *
cs_part_surface_new (const CsMesh *mesh)
{
  CsPartSurface *surface = g_atomic_rc_box_new0 (CsPartSurface);
  CsSurfaceSamples *exposed = &surface->exposed;
  Lookout last = { 0 };
  gboolean is_exposed = FALSE;
  guint face = 0;

  surface->shell = cs_shell_new (mesh);
  surface->bounds = mesh->bounds;
  if (surface->shell.tree.n_nodes == 0)
    return surface;
  exposed->samples = cs_mesh_sample (mesh, N_SAMPLES);
  surface->walls.samples = g_new (CsSample, N_SAMPLES / WALL_STRIDE + 1);
  surface->walls.sample_area = (float) (cs_mesh_area (mesh) * WALL_STRIDE / N_SAMPLES);
  surface->walls.thickness = g_new (float, N_SAMPLES / WALL_STRIDE + 1);
  surface->wall_indices = g_new (guint, N_SAMPLES / WALL_STRIDE + 1);
  for (guint i = 0; i < N_SAMPLES; i++) {
    CsSample sample = exposed->samples[i];

    /* Every other sample goes with the one before it if they are on one triangle. */
    if (i % 2 == 0 || sample.face != face)
      is_exposed = find_open_side (&surface->shell, &sample, &last);
    else
      sample.normal =
        cs_vec3_scale (sample.normal, copysignf (1, cs_vec3_dot (sample.normal, last.sample.normal)));
    face = sample.face;
    if (!is_exposed)
      continue;
    exposed->samples[exposed->n_samples++] = sample;
    if (i % WALL_STRIDE == 0 && !is_on_stud (cs_mesh_get_studs (mesh), sample.point))
      try_as_wall (surface, sample);
  }
  return surface;
}

CsPartSurface *
cs_part_surface_ref (CsPartSurface *surface)
{
  return g_atomic_rc_box_acquire (surface);
}

static void
clear_surface (gpointer data)
{
  CsPartSurface *surface = data;

  cs_shell_clear (&surface->shell);
  cs_surface_samples_clear (&surface->exposed);
  cs_surface_samples_clear (&surface->walls);
  g_free (surface->wall_indices);
}

void
cs_part_surface_unref (CsPartSurface *surface)
{
  g_atomic_rc_box_release_full (surface, clear_surface);
}
