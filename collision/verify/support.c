/* The floor is found from the largest island downwards. Support then spreads from what stands on the floor to
 * what those stop from falling. */
#include "collision/verify/support.h"

/* An island under another is what that should stand on, if it has this share of its size. A smaller one is a
 * stray. */
#define FOOTING_SHARE 0.05f

const char *
cs_support_name (CsSupport support)
{
  static const char *const names[] = { "air", "rests", "floor" };

  return names[support];
}

static float
measure_part_bottom (const CsPlacedPart *part)
{
  return part->transform.origin.y +
         cs_shell_measure_extent (&part->type->plastic.shell,
                                  cs_transform_transposed (&part->transform, cs_vec3_unit (1)));
}

/* The bounds of a tilted part are loose. The part whose bounds reach lowest is measured first, which rules
 * out most others. */
float
cs_measure_bottom (const CsModelBuild *build, const GArray *actors)
{
  const guint *items = (const guint *) actors->data;
  float loosest = -INFINITY, bottom;
  guint first = 0;

  for (guint i = 0; i < actors->len; i++) {
    first = cs_model_build_get_bounds (build, items[i]).max.y > loosest ? i : first;
    loosest = fmaxf (loosest, cs_model_build_get_bounds (build, items[i]).max.y);
  }
  bottom =
    loosest > -INFINITY ? measure_part_bottom (cs_model_build_get_part (build, items[first])) : loosest;
  for (guint i = 0; i < actors->len && bottom < loosest; i++) {
    if (i != first && cs_model_build_get_bounds (build, items[i]).max.y > bottom)
      bottom = fmaxf (bottom, measure_part_bottom (cs_model_build_get_part (build, items[i])));
  }
  return bottom;
}

/* Half the width of the part's own box along the unit vector @direction. */
static float
measure_half_width (const CsPlacedPart *part, CsVec3 direction)
{
  return cs_vec3_dot (cs_aabb_half (part->type->bounds),
                      cs_vec3_abs (cs_transform_transposed (&part->transform, direction)));
}

/* Whether the ground plans of the parts' own boxes share more than @play. The bounds along the world's axes
 * would make that depend on how the model is turned. */
static gboolean
plans_overlap (const CsPlacedPart *a, const CsPlacedPart *b, float play)
{
  CsVec3 apart = cs_vec3_sub (cs_transform_point (&a->transform, cs_aabb_center (a->type->bounds)),
                              cs_transform_point (&b->transform, cs_aabb_center (b->type->bounds)));

  for (int i = 0; i < 6; i++) {
    CsVec3 across = cs_vec3_cross ((i < 3 ? a : b)->transform.axes[i % 3], cs_vec3_unit (1));

    if (cs_vec3_length (across) < 0.01f)
      continue;
    across = cs_vec3_normalize (across);
    if (fabsf (cs_vec3_dot (apart, across)) >
        measure_half_width (a, across) + measure_half_width (b, across) - play)
      return FALSE;
  }
  return TRUE;
}

void
cs_list_column (const CsModelBuild *build, guint actor, GArray *found)
{
  CsAabb bounds = cs_model_build_get_bounds (build, actor);
  guint n_kept = 0;

  g_array_set_size (found, 0);
  if (cs_model_build_has_shape (build, actor))
    cs_model_build_query (
      build, (CsAabb){ cs_vec3_with (bounds.min, 1, -G_MAXFLOAT), cs_vec3_with (bounds.max, 1, G_MAXFLOAT) },
      found);
  for (guint i = 0; i < found->len; i++) {
    guint other = g_array_index (found, guint, i);

    if (plans_overlap (cs_model_build_get_part (build, actor), cs_model_build_get_part (build, other),
                       build->rules->rounding))
      g_array_index (found, guint, n_kept++) = other;
  }
  g_array_set_size (found, n_kept);
}

static gboolean
lacks_shape (const CsModelBuild *build, guint actor, const gboolean *is_distorted)
{
  return cs_actor_is_unknown (cs_scene_get_actor (build->scene, actor)) ||
         (is_distorted[actor] && !cs_model_build_has_shape (build, actor));
}

/* The space that a part which lacks its shape may take up. Its origin may be at its top or at its foot. */
static CsAabb
guess_bounds (const CsActor *actor, const CsRules *rules)
{
  CsAabb bounds = cs_aabb_around (actor->transform.origin, cs_vec3_splat (rules->unknown_reach));

  if (cs_actor_is_bent (actor))
    return cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), rules->unknown_reach);
  bounds.min.y = actor->transform.origin.y - rules->unknown_height;
  bounds.max.y = actor->transform.origin.y + rules->unknown_height;
  return bounds;
}

static void
merge_within (const CsModelBuild *build, CsPartition *held, guint actor, CsAabb bounds)
{
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));

  if (cs_aabb_is_finite (bounds))
    cs_model_build_query (build, bounds, near);
  for (guint i = 0; i < near->len; i++)
    cs_partition_merge (held, actor, g_array_index (near, guint, i));
}

/* Returns the actors that lack their shape or are distorted. */
static GArray *
merge_with_uncertain (const CsModelBuild *build, CsPartition *held, const gboolean *is_distorted)
{
  GArray *uncertain = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < build->scene->actors.len; i++) {
    if (lacks_shape (build, i, is_distorted))
      merge_within (build, held, i, guess_bounds (cs_scene_get_actor (build->scene, i), build->rules));
    else if (is_distorted[i])
      merge_within (build, held, i, cs_aabb_grow (cs_model_build_get_bounds (build, i), CS_BRICK_HEIGHT));
    else
      continue;
    g_array_append_val (uncertain, i);
  }
  return uncertain;
}

static void
list_islands (CsGround *ground, const CsModelBuild *build, CsPartition *held)
{
  g_autoptr (GPtrArray) sets = cs_partition_list_sets (held);

  ground->islands = g_new0 (CsIsland, sets->len);
  ground->n_islands = sets->len;
  ground->island_indices = g_new (guint, held->len);
  for (guint i = 0; i < sets->len; i++) {
    CsIsland *island = &ground->islands[i];

    island->actors = g_array_ref (g_ptr_array_index (sets, i));
    island->bottom = cs_measure_bottom (build, island->actors);
    for (guint k = 0; k < island->actors->len; k++) {
      const CsPartType *type =
        cs_model_build_get_part (build, g_array_index (island->actors, guint, k))->type;

      ground->island_indices[g_array_index (island->actors, guint, k)] = i;
      island->size += type != NULL ? cs_aabb_area (type->bounds) : 0;
    }
  }
  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    for (int side = 0; side < 2 && pair->touch != CS_TOUCH_NONE; side++) {
      CsIsland *island = cs_ground_get_island (ground, pair->actors[side]);

      if (island == cs_ground_get_island (ground, pair->actors[1 - side]))
        break;
      if (island->touches == NULL)
        island->touches = g_array_new (FALSE, FALSE, sizeof (guint));
      g_array_append_val (island->touches, i);
    }
  }
}

/* How a cord or a cloth is tied on cannot be seen. */
static gboolean
clings (const CsModelBuild *build, guint actor)
{
  return cs_model_build_get_material (build, actor) >= CS_MATERIAL_CORD;
}

/* Whether the actor at @side of @pair is kept from falling by the other. */
static gboolean
is_carried (const CsModelBuild *build, const CsActorPair *pair, int side)
{
  CsPlacedPair parts = cs_model_build_pair_up (build, pair->actors[0], pair->actors[1]);

  return clings (build, pair->actors[0]) || clings (build, pair->actors[1]) ||
         cs_placed_pair_stops (&parts, pair->contact,
                               cs_vec3 (0, (side == 1 ? 1.0f : -1.0f) * build->rules->wiggle, 0));
}

/* Whether a part of @lower is wholly under the bottom of @upper, and straight under one of its parts. */
static gboolean
is_under (const CsGround *ground, const CsModelBuild *build, const CsIsland *lower, const CsIsland *upper)
{
  g_autoptr (GArray) column = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < lower->actors->len; i++) {
    guint actor = g_array_index (lower->actors, guint, i);

    if (cs_model_build_get_bounds (build, actor).min.y < upper->bottom - build->rules->nearly)
      continue;
    cs_list_column (build, actor, column);
    for (guint k = 0; k < column->len; k++) {
      if (cs_ground_get_island (ground, g_array_index (column, guint, k)) == upper)
        return TRUE;
    }
  }
  return FALSE;
}

/* The lowest island that @island rests on or should stand on, or else @island itself. */
static const CsIsland *
find_footing (const CsGround *ground, const CsModelBuild *build, const CsIsland *island)
{
  const CsIsland *lowest = island;

  for (guint i = 0; island->touches != NULL && i < island->touches->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, g_array_index (island->touches, guint, i));
    int side = cs_ground_get_island (ground, pair->actors[1]) == island;
    const CsIsland *other = cs_ground_get_island (ground, pair->actors[1 - side]);

    if (other->bottom > lowest->bottom && !clings (build, pair->actors[1 - side]) &&
        is_carried (build, pair, side))
      lowest = other;
  }
  for (const CsIsland *other = ground->islands; other < ground->islands + ground->n_islands; other++) {
    if (other->bottom > lowest->bottom && other->size >= FOOTING_SHARE * island->size &&
        is_under (ground, build, other, island))
      lowest = other;
  }
  return lowest;
}

/* Of islands that are as large, as the bricks of a mosaic are, the lowest counts. */
static float
find_floor (const CsGround *ground, const CsModelBuild *build)
{
  const CsIsland *island = NULL, *footing = ground->islands;

  if (ground->n_islands == 0)
    return 0;
  for (const CsIsland *other = ground->islands; other < ground->islands + ground->n_islands; other++) {
    if (other->size > footing->size || (other->size == footing->size && other->bottom > footing->bottom))
      footing = other;
  }
  while (footing != island) {
    island = footing;
    footing = find_footing (ground, build, island);
  }
  return island->bottom;
}

/* Gives @support to @start if it has none, and passes that on to all that rests on it. */
static void
spread (const CsGround *ground, const CsModelBuild *build, CsIsland *start, CsSupport support)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  start->support = MAX (start->support, support);
  g_ptr_array_add (queue, start);
  for (guint i = 0; i < queue->len; i++) {
    const CsIsland *island = g_ptr_array_index (queue, i);

    for (guint k = 0; island->touches != NULL && k < island->touches->len; k++) {
      const CsActorPair *pair = cs_model_build_get_pair (build, g_array_index (island->touches, guint, k));
      int side = cs_ground_get_island (ground, pair->actors[0]) == island;
      CsIsland *other = cs_ground_get_island (ground, pair->actors[side]);

      if (other->support == CS_SUPPORT_AIR &&
          fabsf (other->bottom - ground->floor) > build->rules->contact_gap &&
          is_carried (build, pair, side)) {
        other->support = CS_SUPPORT_RESTS;
        g_ptr_array_add (queue, other);
      }
    }
  }
}

/* Whether a part on the floor is thinner than a plate, studs and all. */
static gboolean
has_baseplate (const CsGround *ground, const CsModelBuild *build)
{
  for (guint i = 0; i < build->scene->actors.len; i++) {
    CsAabb bounds = cs_model_build_get_bounds (build, i);

    if (fabsf (bounds.max.y - ground->floor) <= build->rules->contact_gap &&
        bounds.max.y - bounds.min.y <= build->rules->floor_play + CS_STUD_HEIGHT &&
        cs_connectors_have (cs_model_build_get_part (build, i)->type->connectors, CS_CONNECTOR_STUD))
      return TRUE;
  }
  return FALSE;
}

/* Whether @island has a figure or a tyre, which are put on the floor by eye. */
static gboolean
was_set_down (const CsModelBuild *build, const CsIsland *island)
{
  for (guint i = 0; i < island->actors->len; i++) {
    guint actor = g_array_index (island->actors, guint, i);

    if (cs_model_build_is_posed (build, actor) ||
        cs_model_build_get_material (build, actor) == CS_MATERIAL_RUBBER)
      return TRUE;
  }
  return FALSE;
}

/* What lies on a baseplate is within the floor's play too, but it rests on that. So the play comes second. */
static void
spread_from_floor (const CsGround *ground, const CsModelBuild *build)
{
  gboolean is_raised = has_baseplate (ground, build);

  for (int has_play = FALSE; has_play <= TRUE; has_play++) {
    for (CsIsland *island = ground->islands; island < ground->islands + ground->n_islands; island++) {
      if (island->support == CS_SUPPORT_AIR &&
          fabsf (island->bottom - ground->floor) <=
            (has_play ? build->rules->floor_play : build->rules->contact_gap) &&
          (!has_play || is_raised || was_set_down (build, island)))
        spread (ground, build, island, CS_SUPPORT_FLOOR);
    }
  }
}

/* Whether the bottom of @island is level with the origin of @unknown, which may be a wide plate. */
static gboolean
may_stand_on (const CsModelBuild *build, const CsIsland *island, const CsActor *unknown)
{
  CsVec3 origin = unknown->transform.origin;
  CsAabb plate =
    cs_aabb_around (origin, cs_vec3 (build->rules->unknown_width, G_MAXFLOAT, build->rules->unknown_width));

  return fabsf (island->bottom - origin.y) <= build->rules->floor_play &&
         cs_aabb_overlaps (plate,
                           cs_model_build_get_bounds (build, g_array_index (island->actors, guint, 0)));
}

static void
spread_from_uncertain (const CsGround *ground, const CsModelBuild *build, guint actor)
{
  const CsActor *part = cs_scene_get_actor (build->scene, actor);
  CsIsland *own = cs_ground_get_island (ground, actor);

  own->is_uncertain = TRUE;
  if (own->support == CS_SUPPORT_AIR && guess_bounds (part, build->rules).max.y >= ground->floor)
    spread (ground, build, own, CS_SUPPORT_RESTS);
  for (CsIsland *island = ground->islands; island < ground->islands + ground->n_islands; island++) {
    if (island->is_uncertain || !may_stand_on (build, island, part))
      continue;
    island->is_uncertain = TRUE;
    if (own->support != CS_SUPPORT_AIR)
      spread (ground, build, island, CS_SUPPORT_RESTS);
  }
}

/* The faces that a model has outside any part are a landscape or a stand. */
static void
spread_from_scenery (const CsGround *ground, const CsModelBuild *build, const CsScenery *scenery)
{
  CsAabb bounds =
    cs_aabb_grow (cs_aabb_transform (scenery->mesh->bounds, &scenery->transform), build->rules->contact_gap);
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));

  if (scenery->mesh->n_triangles > 0 && cs_aabb_is_finite (bounds))
    cs_model_build_query (build, bounds, near);
  for (guint i = 0; i < near->len; i++) {
    CsIsland *island = cs_ground_get_island (ground, g_array_index (near, guint, i));

    island->is_uncertain = TRUE;
    if (island->support == CS_SUPPORT_AIR)
      spread (ground, build, island, CS_SUPPORT_RESTS);
  }
}

CsGround
cs_ground_new (const CsModelBuild *build, CsPartition *held, const gboolean *is_distorted)
{
  g_autoptr (GArray) uncertain = merge_with_uncertain (build, held, is_distorted);
  CsGround ground = { 0 };

  list_islands (&ground, build, held);
  ground.floor = find_floor (&ground, build);

  spread_from_floor (&ground, build);
  for (guint i = 0; i < uncertain->len; i++)
    spread_from_uncertain (&ground, build, g_array_index (uncertain, guint, i));
  for (guint i = 0; i < build->scene->n_scenery; i++)
    spread_from_scenery (&ground, build, &build->scene->scenery[i]);

  /* A sticker has no shape, and goes with its part. */
  for (CsIsland *island = ground.islands; island < ground.islands + ground.n_islands; island++) {
    if (island->bottom == -INFINITY)
      island->support = CS_SUPPORT_RESTS;
  }
  return ground;
}

void
cs_ground_clear (CsGround *ground)
{
  for (guint i = 0; i < ground->n_islands; i++) {
    g_array_unref (ground->islands[i].actors);
    g_clear_pointer (&ground->islands[i].touches, g_array_unref);
  }
  g_free (ground->islands);
  g_free (ground->island_indices);
}

CsSupport
cs_ground_get_support (const CsGround *ground, const CsModelBuild *build, const GArray *actors)
{
  const CsIsland *island = cs_ground_get_island (ground, g_array_index (actors, guint, 0));

  return island->support == CS_SUPPORT_FLOOR && actors->len < island->actors->len &&
             island->bottom - cs_measure_bottom (build, actors) > build->rules->contact_gap
           ? CS_SUPPORT_RESTS
           : island->support;
}
