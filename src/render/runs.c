#include "src/render/runs.h"
#include "collision/shapes/shape.h"

typedef struct {
  CsSurface *surface; /* NULL if it is out of sight */
  gboolean fades;
} Choice;

CsSight
cs_sight_new (const CsCamera *camera, float aspect, float tolerance, CsAabb focus)
{
  float half_height = cs_camera_half_height (camera);

  return (CsSight){ cs_camera_pose (camera),
                    camera->orthographic ? half_height : 0,
                    camera->orthographic ? 0 : half_height / camera->distance,
                    aspect,
                    tolerance,
                    focus };
}

/* The coarsest level of @surface that is fine enough for this instance, or NULL if it is out of sight. */
static CsSurface *
choose_surface (const CsSight *sight, CsSurface *surface, const CsTransform *placement)
{
  CsVec3 center =
    cs_vec3_sub (cs_transform_point (placement, cs_aabb_center (surface->bounds)), sight->pose.origin);
  CsVec3 seen = cs_transform_transposed (&sight->pose, center);
  float radius = cs_vec3_length (cs_transform_extent (placement, cs_aabb_half (surface->bounds)));
  float widest = sight->half_height + sight->spread * (radius - seen.z);
  float scale = cs_vec3_largest (cs_ellipsoid_extent (placement));
  float allowed = 2 * sight->tolerance * (sight->half_height - sight->spread * seen.z) / scale;

  if (fabsf (seen.y) - radius > widest || fabsf (seen.x) - radius > widest * sight->aspect)
    return NULL;
  while (surface->coarser != NULL && surface->coarser->error <= allowed)
    surface = surface->coarser;
  return surface;
}

/* Whether the focus meets @bounds on its way to the viewer. It is taken a little smaller, so that what only
 * touches it from behind stays. */
static gboolean
hides_focus (const CsSight *sight, CsAabb bounds)
{
  CsVec3 start = cs_aabb_center (sight->focus), reach = cs_vec3_scale (cs_aabb_half (sight->focus), 0.7f);
  float enter = 0, leave = INFINITY;

  for (int axis = 0; axis < 3; axis++) {
    float speed = cs_vec3_get (sight->pose.axes[2], axis);
    float low = (cs_vec3_get (cs_vec3_sub (bounds.min, reach), axis) - cs_vec3_get (start, axis)) / speed;
    float high = (cs_vec3_get (cs_vec3_add (bounds.max, reach), axis) - cs_vec3_get (start, axis)) / speed;

    enter = fmaxf (enter, fminf (low, high));
    leave = fminf (leave, fmaxf (low, high));
  }
  return enter < leave;
}

void
cs_runs_add_batch (GArray *runs, GArray *instances, const CsBatch *batch, const CsSight *sight,
                   guint max_triangles)
{
  g_autofree Choice *choices = g_new (Choice, batch->instances->len);
  gboolean may_fade = !batch->is_in_focus && !cs_aabb_is_empty (sight->focus);

  for (guint i = 0; i < batch->instances->len; i++) {
    const CsTransform *placement = &g_array_index (batch->instances, CsInstance, i).transform;

    choices[i].surface = choose_surface (sight, batch->surface, placement);
    choices[i].fades = may_fade && hides_focus (sight, cs_aabb_transform (batch->surface->bounds, placement));
  }
  for (CsSurface *level = batch->surface; level != NULL; level = level->coarser) {
    guint most =
      MAX (max_triangles / (1 + level->starts[CS_N_FACE_KINDS] / 3 + CS_BOX_COST * level->n_boxes), 1);

    for (gboolean fades = FALSE; fades <= may_fade; fades++) {
      CsRun run = { level, fades ? CS_FINISH_FADED : batch->finish, batch->mirrored, instances->len, 0 };

      for (guint i = 0; i < batch->instances->len; i++) {
        if (choices[i].surface == level && choices[i].fades == fades)
          g_array_append_val (instances, g_array_index (batch->instances, CsInstance, i));
      }
      for (; run.first < instances->len; run.first += run.count) {
        run.count = MIN (instances->len - run.first, most);
        g_array_append_val (runs, run);
      }
    }
  }
}
