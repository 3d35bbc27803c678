#include "collision/verify/loose.h"

/* What is known of a set of actors, which is kept at the lowest of them. */
typedef struct {
  guint touched[2]; /* An actor of it and one outside it that touch, each plus one; or 0 */
  guint near[2];    /* Likewise, for two whose connectors nearly meet */
} Surroundings;

typedef struct {
  const CsModelBuild *build;
  const gboolean *is_copy;
  GArray *unknown; /* The CsAabb of all that may hold parts, and has no shape to tell by */
  GPtrArray *findings;
} Search;

static GArray *
list_unknown_ground (const CsScene *scene, const CsRules *rules)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (CsAabb));

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    CsAabb box = cs_aabb_around (actor->transform.origin, cs_vec3_splat (rules->unknown_reach));

    if (cs_actor_is_bent (actor))
      box = cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), rules->unknown_reach);
    if (cs_actor_is_unknown (actor))
      g_array_append_val (boxes, box);
  }
  for (guint i = 0; i < scene->n_scenery; i++) {
    CsAabb box = cs_aabb_grow (
      cs_aabb_transform (scene->scenery[i].mesh->bounds, &scene->scenery[i].transform), rules->contact_gap);

    g_array_append_val (boxes, box);
  }
  return boxes;
}

/* Whether @set is a few parts that could be called loose: nothing unknown is near, and none is a mere
 * segment. */
static gboolean
may_be_loose (const Search *search, const GArray *set)
{
  for (guint i = 0; i < set->len && set->len <= search->build->rules->few; i++) {
    guint index = g_array_index (set, guint, i);
    const CsActor *actor = cs_scene_get_actor (search->build->scene, index);

    if (!cs_model_build_has_shape (search->build, index) || search->is_copy[index] || !actor->is_part ||
        actor->filter.group != 0)
      return FALSE;
    for (guint k = 0; k < search->unknown->len; k++) {
      if (cs_aabb_overlaps (cs_model_build_get_bounds (search->build, index),
                            g_array_index (search->unknown, CsAabb, k)))
        return FALSE;
    }
  }
  return set->len <= search->build->rules->few;
}

/* The Y of the lowest point of @set, which is the greatest. Only a part whose loose bounds reach lower than
 * all so far is measured exactly. */
static float
measure_bottom (const CsModelBuild *build, const GArray *set)
{
  float bottom = -INFINITY;

  for (guint i = 0; i < set->len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, g_array_index (set, guint, i));

    if (cs_model_build_get_bounds (build, g_array_index (set, guint, i)).max.y > bottom)
      bottom = fmaxf (bottom, cs_mesh_placed_bounds (actor->mesh, &actor->transform).max.y);
  }
  return bottom;
}

static CsFinding *
finding_for_set (const Search *search, CsCode code, GArray *set, const guint pair[2])
{
  CsFinding *finding = pair != NULL ? cs_finding_new (code, pair[0] - 1, pair[1] - 1)
                                    : cs_finding_new (code, g_array_index (set, guint, 0), CS_NO_INDEX);

  cs_finding_set_movers (finding, set);
  if (set->len <= search->build->rules->few)
    g_array_append_vals (finding->actors, set->data, set->len);
  return finding;
}

/* Each larger thing stands on a floor, since a model may show several side by side. Without one, the floor is
 * under the lowest part. */
static void
find_floating (const Search *search, CsPartition *touching)
{
  g_autoptr (GPtrArray) sets = cs_partition_list_sets (touching);
  g_autofree float *bottoms = g_new (float, sets->len);
  g_autoptr (GArray) floors = g_array_new (FALSE, FALSE, sizeof (float));
  float lowest = -INFINITY;

  for (guint i = 0; i < sets->len; i++) {
    const GArray *set = g_ptr_array_index (sets, i);

    bottoms[i] = measure_bottom (search->build, set);
    lowest = fmaxf (lowest, bottoms[i]);
    if (set->len > search->build->rules->few)
      g_array_append_val (floors, bottoms[i]);
  }
  if (floors->len == 0)
    g_array_append_val (floors, lowest);
  for (guint i = 0; i < sets->len; i++) {
    gboolean stands = !may_be_loose (search, g_ptr_array_index (sets, i));

    for (guint k = 0; k < floors->len && !stands; k++)
      stands = fabsf (bottoms[i] - g_array_index (floors, float, k)) <= search->build->rules->floor_play;
    if (!stands)
      g_ptr_array_add (search->findings,
                       finding_for_set (search, CS_CODE_FLOATING, g_ptr_array_index (sets, i), NULL));
  }
}

typedef struct {
  CsReseater *reseater;
  GPtrArray *findings;
} Pressing;

static void
press_home_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Pressing *pressing = user_data;
  g_autoptr (GArray) joined = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = begin; i < end; i++)
    cs_reseat (pressing->reseater, g_ptr_array_index (pressing->findings, i),
               pressing->reseater->build->rules->nearly, joined);
}

static gboolean
has_known_connectors (const CsModelBuild *build, const GArray *set)
{
  for (guint i = 0; i < set->len; i++) {
    guint actor = g_array_index (set, guint, i);

    if (cs_model_build_get_part (build, actor)->type->connectors.len == 0 ||
        cs_model_build_is_soft (build, actor))
      return FALSE;
  }
  return TRUE;
}

/* Notes for each set of @held what it touches and nearly joins. Of two sets, that counts against the smaller.
 */
static Surroundings *
survey (const Search *search, CsPartition *held, CsPartition *touching)
{
  const CsModelBuild *build = search->build;
  Surroundings *all = g_new0 (Surroundings, held->len);
  g_autofree guint *sizes = g_new0 (guint, held->len);

  for (guint i = 0; i < held->len; i++)
    sizes[cs_partition_find (held, i)]++;
  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    guint sets[] = { cs_partition_find (held, pair->actors[0]), cs_partition_find (held, pair->actors[1]) };
    int side = sizes[sets[1]] <= sizes[sets[0]];
    gboolean is_near = pair->contact->nearly_joins;
    guint *noted = is_near ? all[sets[side]].near : all[sets[side]].touched;

    if (sets[0] == sets[1] || search->is_copy[pair->actors[0]] || search->is_copy[pair->actors[1]] ||
        pair->touch == CS_TOUCH_NONE)
      continue;
    cs_partition_merge (touching, sets[0], sets[1]);
    noted[0] = pair->actors[side] + 1;
    noted[1] = pair->actors[1 - side] + 1;
  }
  return all;
}

void
cs_find_loose (CsReseater *reseater, CsPartition *held, GPtrArray *findings, CsWork work)
{
  const CsModelBuild *build = reseater->build;
  g_autoptr (GArray) unknown = list_unknown_ground (build->scene, build->rules);
  const Search search = { build, reseater->is_copy, unknown, findings };
  g_auto (CsPartition) touching = cs_partition_copy (held);
  g_autofree Surroundings *all = survey (&search, held, &touching);
  g_autoptr (GPtrArray) sets = cs_partition_list_sets (held);
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  g_autoptr (GPtrArray) resting = g_ptr_array_new ();

  for (guint i = 0; i < sets->len; i++) {
    GArray *set = g_ptr_array_index (sets, i);
    const Surroundings *around = &all[g_array_index (set, guint, 0)];

    if (around->near[0] > 0 || around->touched[0] > 0)
      g_ptr_array_add (resting, finding_for_set (&search, CS_CODE_NOT_ATTACHED, set,
                                                 around->near[0] > 0 ? around->near : around->touched));
    if (around->near[0] > 0)
      g_ptr_array_add (near, g_ptr_array_index (resting, resting->len - 1));
  }
  cs_parallel_for (work, near->len, 1, press_home_range, &(Pressing){ reseater, near });
  for (guint i = 0; i < resting->len; i++) {
    g_autoptr (CsFinding) finding = g_ptr_array_index (resting, i);

    if (cs_finding_has_seating (finding))
      finding->code = CS_CODE_MISALIGNED;
    if (finding->code == CS_CODE_MISALIGNED ||
        (may_be_loose (&search, finding->movers) && has_known_connectors (build, finding->movers)))
      g_ptr_array_add (findings, g_steal_pointer (&finding));
  }
  find_floating (&search, &touching);
}
