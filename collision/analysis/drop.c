#include "collision/analysis/drop.h"

#include "collision/scene/level.h"

#include <glib/gi18n-lib.h>

/* A fall is sought from this far to each side of a wall that the actor only touches. In metres. */
#define GRAZE 1e-3f

char *
cs_drop_explain (const CsAnalysis *analysis, guint index)
{
  const CsActor *actor = cs_analysis_get_actor (analysis, index);
  const CsHealthReport *health = analysis->health;
  CsHydration hydration = cs_scene_world_get_hydration (analysis->runtime, index);
  const char *lack = NULL;

  for (guint i = 0;
       i < health->diagnostics->len && cs_health_report_get (health, index)->health == CS_HEALTH_ERROR; i++) {
    const CsDiagnostic *diagnostic = health->diagnostics->items[i];

    if (diagnostic->element.actor == index && diagnostic->severity == CS_SEVERITY_ERROR)
      return g_strdup_printf (_ ("“%s” cannot be dropped. %s."), actor->name, diagnostic->message);
  }
  if (actor->collider == NULL && actor->has_child_colliders && actor->body.type != CS_BODY_NONE &&
      !actor->body.disabled)
    return NULL;
  if (actor->collider == NULL)
    lack = _ ("It has no collider");
  else if (!actor->collider->enabled)
    lack = _ ("Its collider is switched off");
  else if (actor->body.type == CS_BODY_NONE)
    lack = _ ("It has no rigid body");
  else if (actor->collider->trigger)
    lack = _ ("Its collider is a trigger");
  else if (actor->body.disabled)
    lack = _ ("Its rigid body is switched off");
  else if (hydration == CS_HYDRATION_STALE)
    lack = _ ("A file of its has changed on disk. Save or undo your edits to read it again");
  else if (hydration != CS_HYDRATION_HYDRATED)
    lack = _ ("Its rigid body has no hydrated collider");
  return lack != NULL ? g_strdup_printf (_ ("“%s” cannot be dropped. %s."), actor->name, lack) : NULL;
}

/* Some actors that are at rest, under a tree. */
typedef struct {
  CsTree tree;
  guint first; /* Its items are those of Fall.resting from here on */
  guint count;
} Layer;

/* Only actors at rest hold anything up. Each that lands starts a layer, and layers of like size are merged,
 * so there are few to search, and no tree is built again for each landing. */
typedef struct {
  const CsScene *level;
  const CsWorld *world;
  float *fallen;   /* For each actor, how far it has come down */
  GArray *resting; /* Actors, as guint */
  GArray *layers;
  const Layer *searched;
  CsPlacedCollider moving;
  CsClashFilter filter; /* That of @moving */
  CsVec3 down;
  float distance;
} Fall;

static gboolean
is_solid (const Fall *fall, guint actor)
{
  return cs_world_get_placed (fall->world, actor).collider != NULL &&
         !cs_scene_get_actor (fall->level, actor)->collider->trigger;
}

/* Puts the actors that have been added to the resting ones into a layer. */
static void
add_layer (Fall *fall)
{
  Layer layer = { 0 };
  g_autofree CsAabb *bounds = NULL;

  for (guint i = 0; i < fall->layers->len; i++)
    layer.first += g_array_index (fall->layers, Layer, i).count;
  for (; fall->layers->len > 0; g_array_set_size (fall->layers, fall->layers->len - 1)) {
    const Layer *last = &g_array_index (fall->layers, Layer, fall->layers->len - 1);

    if (last->count > fall->resting->len - layer.first)
      break;
    layer.first = last->first;
  }
  layer.count = fall->resting->len - layer.first;
  bounds = g_new (CsAabb, layer.count);
  for (guint i = 0; i < layer.count; i++) {
    guint actor = g_array_index (fall->resting, guint, layer.first + i);
    CsAabb before = cs_world_get_item (fall->world, actor)->bounds;
    CsVec3 offset = cs_vec3_scale (fall->down, fall->fallen[actor]);

    bounds[i] = (CsAabb){ cs_vec3_add (before.min, offset), cs_vec3_add (before.max, offset) };
  }
  layer.tree = cs_tree_build (bounds, layer.count);
  g_array_append_val (fall->layers, layer);
}

static void
clear_layer (gpointer data)
{
  cs_tree_clear (&((Layer *) data)->tree);
}

/* A wall that the actor touches is met at once, and must not hold it. The actor is tried again a little way
 * off that wall. */
static float
land_on (guint item, float max_distance, gpointer user_data)
{
  Fall *fall = user_data;
  guint actor = g_array_index (fall->resting, guint, fall->searched->first + item);
  CsPlacedCollider target = cs_world_get_placed (fall->world, actor), moving = fall->moving;
  CsOverlap overlap;
  CsHit hit;

  if (!cs_clash_filter_layers_meet (fall->filter, cs_scene_get_actor (fall->level, actor)->filter))
    return max_distance;
  target.transform.origin = cs_vec3_mul_add (target.transform.origin, fall->down, fall->fallen[actor]);
  if (cs_pair_overlap (&target, &moving, &overlap) && overlap.depth < GRAZE) {
    CsVec3 away = cs_pair_describe (&target, &moving, overlap).normal;

    if (cs_vec3_dot (away, fall->down) > -0.01f)
      moving.transform.origin = cs_vec3_mul_add (moving.transform.origin, away, 2 * GRAZE);
  }
  if (cs_pair_cast (&moving, fall->down, max_distance, &target, &hit))
    fall->distance = MIN (fall->distance, hit.distance);
  return MIN (max_distance, fall->distance);
}

/* Lets the family of @head fall, and returns how far it did. The latest layers are likely to be the nearest,
 * so they are searched first. */
static float
drop_family (Fall *fall, guint head)
{
  fall->distance = INFINITY;
  for (guint i = head; i != CS_NO_INDEX; i = cs_level_next_in_family (fall->level, head, i)) {
    CsAabb bounds = cs_world_get_item (fall->world, i)->bounds;

    fall->moving = cs_world_get_placed (fall->world, i);
    fall->filter = cs_scene_get_actor (fall->level, i)->filter;
    for (guint k = fall->layers->len; is_solid (fall, i) && k-- > 0;) {
      fall->searched = &g_array_index (fall->layers, Layer, k);
      cs_tree_cast (&fall->searched->tree, (CsRay){ cs_aabb_center (bounds), fall->down },
                    cs_aabb_half (bounds), fall->distance, land_on, fall);
    }
  }
  for (guint i = head; i != CS_NO_INDEX; i = cs_level_next_in_family (fall->level, head, i)) {
    fall->fallen[i] = isfinite (fall->distance) ? fall->distance : 0;
    if (is_solid (fall, i))
      g_array_append_val (fall->resting, i);
  }
  add_layer (fall);
  return fall->distance;
}

typedef struct {
  guint position; /* Among the actors that are dropped */
  float bottom;   /* How high the lowest collider of its family is; infinite if there is none */
} Turn;

static int
compare_lowest_first (gconstpointer a, gconstpointer b)
{
  float first = ((const Turn *) a)->bottom, second = ((const Turn *) b)->bottom;

  return (first > second) - (first < second);
}

float *
cs_drop_measure (const CsAnalysis *analysis, const guint *actors, guint count)
{
  const CsScene *level = analysis->scene;
  g_autofree gboolean *falling = g_new0 (gboolean, level->actors.len);
  g_autoptr (GArray) turns = g_array_sized_new (FALSE, FALSE, sizeof (Turn), count);
  g_autofree float *fallen = g_new0 (float, level->actors.len);
  g_autoptr (GArray) resting = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (Layer));
  Fall fall = { .level = level,
                .world = analysis->runtime->world,
                .fallen = fallen,
                .resting = resting,
                .layers = layers,
                .down = cs_vec3_neg (level->caps.units.up) };
  float *distances = g_new (float, count);

  for (guint k = 0; k < count; k++) {
    Turn turn = { k, INFINITY };

    for (guint i = actors[k]; i != CS_NO_INDEX; i = cs_level_next_in_family (level, actors[k], i)) {
      CsAabb bounds = cs_world_get_item (fall.world, i)->bounds;

      falling[i] = TRUE;
      if (!cs_aabb_is_empty (bounds))
        turn.bottom = fminf (turn.bottom, fminf (cs_vec3_dot (bounds.min, level->caps.units.up),
                                                 cs_vec3_dot (bounds.max, level->caps.units.up)));
    }
    g_array_append_val (turns, turn);
  }

  g_array_sort (turns, compare_lowest_first);
  g_array_set_clear_func (layers, clear_layer);
  for (guint i = 0; i < level->actors.len; i++) {
    if (!falling[i] && is_solid (&fall, i))
      g_array_append_val (resting, i);
  }
  add_layer (&fall);
  for (guint i = 0; i < count; i++) {
    guint position = g_array_index (turns, Turn, i).position;

    distances[position] = drop_family (&fall, actors[position]);
  }

  return distances;
}
