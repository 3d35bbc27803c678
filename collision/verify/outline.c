#include "collision/verify/outline.h"

#include "collision/plastic/penetration.h"
#include "collision/surface/search.h"

#define MAX_LINES 2000

/* Half the size of the box for a part that has no shape, and the least for any side of a box, in LDU. */
#define UNKNOWN_SIZE 10.0f
#define LEAST_SIZE 1.0f

typedef struct {
  GArray *ends;
  const CsTransform *placement;
  float least;
} Trace;

static float
add_line (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  const Trace *trace = user_data;

  for (int i = 0; i < 2 && crossing != NULL; i++)
    g_array_append_vals (trace->ends, (CsVec3[]){ cs_transform_point (trace->placement, crossing->ends[i]) },
                         1);
  return trace->ends->len < 2 * MAX_LINES ? trace->least : INFINITY;
}

GArray *
cs_finding_trace_overlap (const CsFinding *finding, const CsModelBuild *build)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (CsVec3));
  float least = (finding->thickness > build->rules->forgiven ? 2 : 1) * build->rules->rounding;
  CsPlasticPair pair;

  if (finding->thickness > 0 && finding->code != CS_CODE_DUPLICATE_PART &&
      cs_pair_plastics (&pair, cs_model_build_get_part (build, finding->other),
                        cs_model_build_get_part (build, finding->part)))
    cs_foreach_penetration (
      &pair, least, add_line,
      &(Trace){ ends, &cs_scene_get_actor (build->scene, finding->other)->transform, least });
  return ends;
}

static gboolean
hides (const CsPlacedPart *part, CsVec3 point, CsVec3 back)
{
  CsTransform inverse;

  return cs_transform_invert (&part->transform, &inverse) &&
         !cs_shell_search ()->escapes (
           &part->type->plastic.shell,
           (CsRay){ cs_transform_point (&inverse, point), cs_transform_vector (&inverse, back) });
}

guint
cs_finding_count_seen (const CsFinding *finding, const CsModelBuild *build, const GArray *ends, CsVec3 back)
{
  guint count = 0;

  for (guint i = 0; i < ends->len; i += 2 * (1 + ends->len / 128)) {
    CsAabb line = { g_array_index (ends, CsVec3, i), g_array_index (ends, CsVec3, i + 1) };
    CsVec3 point = cs_vec3_mul_add (cs_aabb_center (line), back, LEAST_SIZE);

    count += !hides (cs_model_build_get_part (build, finding->part), point, back) &&
             !hides (cs_model_build_get_part (build, finding->other), point, back);
  }
  return count;
}

static CsAabb
get_own_bounds (const CsActor *actor)
{
  return actor->mesh != NULL && cs_aabb_is_finite (actor->mesh->bounds)
           ? actor->mesh->bounds
           : cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (UNKNOWN_SIZE));
}

CsTransform
cs_finding_get_frame (const CsFinding *finding, const CsScene *scene)
{
  const CsActor *part = cs_scene_get_actor (scene, finding->part);
  CsAabb bounds = get_own_bounds (part);
  CsTransform inverse;

  if (finding->thickness > 0 && cs_transform_invert (&part->transform, &inverse)) {
    const CsActor *other = cs_scene_get_actor (scene, finding->other);
    CsTransform relative = cs_transform_compose (&inverse, &other->transform);
    CsAabb theirs = cs_aabb_transform (get_own_bounds (other), &relative);

    bounds = cs_aabb_intersection (bounds, theirs);
  }
  return cs_aabb_frame (
    cs_aabb_around (cs_aabb_center (bounds), cs_vec3_max (cs_aabb_half (bounds), cs_vec3_splat (LEAST_SIZE))),
    &part->transform);
}

CsAabb
cs_finding_get_focus (const CsFinding *finding, const CsModelBuild *build)
{
  g_autoptr (GArray) ends = cs_finding_trace_overlap (finding, build);
  CsTransform frame = cs_finding_get_frame (finding, build->scene);
  CsAabb bounds = ends->len > 0
                    ? CS_AABB_EMPTY
                    : cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1)));

  for (guint i = 0; i < ends->len; i++)
    bounds = cs_aabb_add_point (bounds, g_array_index (ends, CsVec3, i));
  return cs_aabb_grow (cs_aabb_is_finite (bounds) ? bounds : (CsAabb){ 0 }, LEAST_SIZE);
}
