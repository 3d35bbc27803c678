#include "collision/verify/model-build.h"

#include "collision/scene/range.h"

/* All placements of a mesh have the same connectors. */
typedef struct {
  const CsMesh *mesh;
  const CsConnectorSet *connectors;
  const CsPartType *type;
} KnownType;

typedef struct {
  const CsModelBuild *build;
  GPtrArray *items;
} Batch;

gboolean
cs_actor_has_shape (const CsActor *actor)
{
  CsTransform inverse;

  return actor->mesh != NULL && actor->mesh->n_faces > 0 && actor->material != CS_MATERIAL_STICKER &&
         cs_transform_invert (&actor->transform, &inverse) &&
         cs_aabb_is_finite (cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), 1));
}

static void
make_types (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    KnownType *known = g_ptr_array_index (batch->items, i);

    known->type = cs_build_cache_get_type (batch->build->cache, known->mesh,
                                           cs_connector_set_get_all (known->connectors));
  }
}

/* Sets each of @types to that of an actor, or to NULL if it has no shape. Looking a type up in the cache
 * takes a hash of all its triangles, so those of @earlier are taken over. */
static gboolean
find_types (const CsModelBuild *build, const CsModelBuild *earlier, const KnownType **types, CsWork work)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);
    const KnownType *old;
    KnownType *added;

    if (!cs_actor_has_shape (actor) || cs_actor_is_out_of_range (build->scene, actor) ||
        (types[i] = g_hash_table_lookup (build->types, actor->mesh)) != NULL)
      continue;
    old = earlier != NULL ? g_hash_table_lookup (earlier->types, actor->mesh) : NULL;
    types[i] = added = g_new (KnownType, 1);
    *added = (KnownType){ actor->mesh, actor->connectors,
                          old != NULL && old->connectors == actor->connectors ? old->type : NULL };
    g_hash_table_insert (build->types, actor->mesh, added);
    if (added->type == NULL)
      g_ptr_array_add (missing, added);
  }
  return cs_parallel_for (work, missing->len, 1, make_types, &(Batch){ build, missing });
}

/* An actor keeps its id when others are removed, so then they do not count as moved. */
static void
number_actors (CsModelBuild *build)
{
  guint n_ids = 0;

  build->ids = g_new (guint, build->scene->actors.len);
  for (guint i = 0; i < build->scene->actors.len; i++) {
    build->ids[i] = MAX (cs_scene_get_actor (build->scene, i)->id, n_ids);
    n_ids = build->ids[i] + 1;
  }
  build->actors = g_new (guint, n_ids);
  for (guint i = 0; i < build->scene->actors.len; i++)
    build->actors[build->ids[i]] = i;
}

static void
place_actors (const CsModelBuild *build, const KnownType *const *types)
{
  guint next_id = 0;

  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (build->scene, i);
    const CsGroup *flexible = cs_scene_get_flexible (build->scene, actor);

    if (types[i] == NULL)
      continue;
    for (; next_id < build->ids[i]; next_id++)
      cs_build_remove (build->parts, next_id);
    cs_build_place (build->parts, next_id++, &(CsPlacedPart){ types[i]->type, actor->transform },
                    flexible != NULL ? build->ids[flexible->first_actor] + 1 : 0);
  }
  for (; next_id < cs_build_count_ids (build->parts); next_id++)
    cs_build_remove (build->parts, next_id);
}

CsPairCase
cs_model_build_get_case (const CsModelBuild *build, const guint actors[2])
{
  const CsScene *scene = build->scene;

  return (CsPairCase){ cs_model_build_pair_up (build, actors[0], actors[1]),
                       { cs_scene_get_actor (scene, actors[0]), cs_scene_get_actor (scene, actors[1]) },
                       scene->groups,
                       scene->fits,
                       scene->rounding };
}

/* Whether studs join both @actors to one part. */
static gboolean
share_a_base (const CsModelBuild *build, const guint actors[2])
{
  CsNeighbours a = cs_build_get_neighbours (build->parts, build->ids[actors[0]]),
               b = cs_build_get_neighbours (build->parts, build->ids[actors[1]]);

  for (guint i = 0, k = 0; i < a.len; i++) {
    while (k < b.len && b.items[k].id < a.items[i].id)
      k++;
    if (k < b.len && b.items[k].id == a.items[i].id && cs_contact_has_stud_joint (a.items[i].contact) &&
        cs_contact_has_stud_joint (b.items[k].contact))
      return TRUE;
  }
  return FALSE;
}

CsJudgement
cs_model_build_judge (const CsModelBuild *build, const guint actors[2], CsVec3 move,
                      const CsPartContact *contact)
{
  CsPairCase pair = cs_model_build_get_case (build, actors);
  CsJudgement judged;

  pair.parts.b.transform.origin = cs_vec3_add (pair.parts.b.transform.origin, move);
  judged = cs_judge_pair (&pair, contact);
  return judged.excuse == CS_EXCUSE_POSE && share_a_base (build, actors)
           ? (CsJudgement){ CS_CONFLICT_OVERLAP, CS_EXCUSE_NONE }
           : judged;
}

static void
judge_pairs (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    CsActorPair *pair = g_ptr_array_index (batch->items, i);

    pair->judged = cs_model_build_judge (batch->build, pair->actors, cs_vec3_splat (0), pair->contact);
  }
}

static gboolean
list_pairs (const CsModelBuild *build, CsWork work)
{
  g_autoptr (GPtrArray) doubtful = g_ptr_array_new ();
  CsActorPair *next =
    (CsActorPair *) g_array_set_size (build->pairs, cs_build_count_pairs (build->parts))->data;

  for (guint i = 0; i < build->scene->actors.len; i++) {
    CsNeighbours neighbours = cs_build_get_neighbours (build->parts, build->ids[i]);

    for (guint k = 0; k < neighbours.len; k++) {
      const CsPartContact *contact = neighbours.items[k].contact;
      guint other = build->actors[neighbours.items[k].id];

      if (other < i)
        continue;
      *next = (CsActorPair){ { i, other }, .contact = contact };
      if (cs_contact_needs_judging (contact, build->rules))
        g_ptr_array_add (doubtful, next);
      next++;
    }
  }
  return cs_parallel_for (work, doubtful->len, 256, judge_pairs, &(Batch){ build, doubtful });
}

CsModelBuild *
cs_model_build_new (CsScene *scene, CsBuildCache *cache, const CsModelBuild *earlier, CsWork work)
{
  g_autoptr (CsModelBuild) build = g_new0 (CsModelBuild, 1);
  g_autofree const KnownType **types = g_new0 (const KnownType *, scene->actors.len);

  build->scene = cs_scene_ref (scene);
  build->cache = cs_build_cache_ref (cache);
  build->rules = cs_build_cache_get_rules (cache);
  build->parts = earlier != NULL ? cs_build_copy (earlier->parts) : cs_build_new (cache);
  build->types = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  build->pairs = g_array_new (FALSE, FALSE, sizeof (CsActorPair));
  build->touches = g_hash_table_new (NULL, NULL);
  number_actors (build);
  if (!find_types (build, earlier, types, work))
    return NULL;
  place_actors (build, types);
  return cs_build_update (build->parts, work) && list_pairs (build, work) ? g_steal_pointer (&build) : NULL;
}

void
cs_model_build_free (CsModelBuild *build)
{
  g_hash_table_unref (build->touches);
  g_array_unref (build->pairs);
  g_hash_table_unref (build->types);
  g_free (build->actors);
  g_free (build->ids);
  cs_build_free (build->parts);
  cs_build_cache_unref (build->cache);
  cs_scene_unref (build->scene);
  g_free (build);
}

void
cs_model_build_query (const CsModelBuild *build, CsAabb bounds, GArray *found)
{
  cs_build_query (build->parts, bounds, found);
  for (guint i = 0; i < found->len; i++)
    g_array_index (found, guint, i) = build->actors[g_array_index (found, guint, i)];
}

static void
find_touches (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    CsActorPair *pair = g_ptr_array_index (batch->items, i);
    CsPlacedPair parts = cs_model_build_pair_up (batch->build, pair->actors[0], pair->actors[1]);

    pair->touch = cs_placed_pair_get_touch (&parts, pair->contact);
  }
}

gboolean
cs_model_build_find_touches (CsModelBuild *build, const CsModelBuild *earlier, CsPartition *joined,
                             CsWork work)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();

  for (guint i = 0; i < build->pairs->len; i++) {
    CsActorPair *pair = &g_array_index (build->pairs, CsActorPair, i);
    gpointer known;

    if (cs_partition_find (joined, pair->actors[0]) == cs_partition_find (joined, pair->actors[1]))
      continue;
    known = earlier != NULL ? g_hash_table_lookup (earlier->touches, pair->contact) : NULL;
    if (known == NULL) {
      g_ptr_array_add (missing, pair);
    } else {
      pair->touch = GPOINTER_TO_UINT (known) - 1;
      g_hash_table_insert (build->touches, (gpointer) pair->contact, known);
    }
  }
  if (!cs_parallel_for (work, missing->len, 8, find_touches, &(Batch){ build, missing }))
    return FALSE;
  for (guint i = 0; i < missing->len; i++) {
    const CsActorPair *pair = g_ptr_array_index (missing, i);

    g_hash_table_insert (build->touches, (gpointer) pair->contact, GUINT_TO_POINTER (pair->touch + 1));
  }
  return TRUE;
}

CsTree
cs_model_build_find_changes (const CsModelBuild *build, const CsModelBuild *earlier)
{
  g_autoptr (GArray) bounds = g_array_new (FALSE, FALSE, sizeof (CsAabb));

  for (guint id = 0; id < cs_build_count_ids (build->parts); id++) {
    const CsPlacedPart *now = cs_build_get_part (build->parts, id),
                       *then = cs_build_get_part (earlier->parts, id);

    if (now != then && (now->type != then->type || !cs_transform_equal (&now->transform, &then->transform)))
      g_array_append_vals (
        bounds,
        (CsAabb[]){ cs_build_get_bounds (build->parts, id), cs_build_get_bounds (earlier->parts, id) }, 2);
  }
  return cs_tree_build ((const CsAabb *) bounds->data, bounds->len);
}
