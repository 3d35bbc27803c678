#include "collision/scene/level.h"

#include "collision/shapes/shape-edit.h"

#include <string.h>

/* Level geometry overlaps on purpose, so all that is not dynamic is one clash group. Each dynamic body is
 * another. */
#define STATIC_GROUP 1

CsTransform
cs_pose_transform (const CsPose *pose)
{
  CsTransform scaling = cs_transform_scaling (pose->scale);

  return cs_transform_compose (&pose->motion, &scaling);
}

gboolean
cs_pose_equal (const CsPose *a, const CsPose *b)
{
  return cs_shape_equal (&(CsShape){ .box = cs_box_from_motion (&a->motion, a->scale) },
                         &(CsShape){ .box = cs_box_from_motion (&b->motion, b->scale) });
}

CsScene *
cs_level_new (const char *path, const CsFormatCaps *caps)
{
  g_autofree char *name = g_filename_display_basename (path);
  CsScene *level = cs_scene_new (caps, name, path);

  cs_scene_add_source (level, path);
  return level;
}

const CsActor *
cs_level_get_original (const CsScene *level, const CsActor *actor)
{
  const CsScene *original = cs_scene_get_original (level);
  guint id = actor->id <= original->actors.len ? actor->id : actor->duplicate_of;

  return level->source != NULL && id > 0 ? cs_scene_get_actor (original, id - 1) : NULL;
}

guint
cs_level_add (CsScene *level, const CsActor *actor)
{
  guint index = cs_scene_add_actor (level, actor);

  cs_scene_edit_actor (level, index)->id = ++level->last_id;
  return index;
}

guint *
cs_level_index_ids (const CsScene *level)
{
  guint *indices = g_new (guint, level->last_id + 1);

  for (guint id = 0; id <= level->last_id; id++)
    indices[id] = CS_NO_INDEX;
  for (guint i = 0; i < level->actors.len; i++)
    indices[cs_scene_get_actor (level, i)->id] = i;
  return indices;
}

/* Lists the actors with each parent before its children. There is no recursion, since a chain of parents may
 * be as long as the file. Returns an actor on a cycle, or CS_NO_INDEX. */
static guint
sort_parents_first (const CsScene *level, const guint *indices, GArray *order)
{
  g_autofree guint *visits = g_new0 (guint, level->actors.len);
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint start = 0; start < level->actors.len; start++) {
    guint actor = start;

    for (; actor != CS_NO_INDEX && visits[actor] == 0;
         actor = indices[cs_scene_get_actor (level, actor)->parent]) {
      visits[actor] = start + 1;
      g_array_append_val (chain, actor);
    }
    if (actor != CS_NO_INDEX && visits[actor] == start + 1)
      return actor;
    for (guint i = chain->len; i-- > 0;)
      g_array_append_val (order, g_array_index (chain, guint, i));
    g_array_set_size (chain, 0);
  }
  return CS_NO_INDEX;
}

static CsTransform
parent_transform (const CsScene *level, const CsActor *actor)
{
  return actor->parent_index != CS_NO_INDEX ? cs_scene_get_actor (level, actor->parent_index)->transform
                                            : CS_TRANSFORM_IDENTITY;
}

/* Sets the actor's place in the world, given that its parent's is up to date. */
static void
place_in_world (const CsScene *level, CsActor *actor)
{
  const CsActor *parent =
    actor->parent_index != CS_NO_INDEX ? cs_scene_get_actor (level, actor->parent_index) : NULL;
  CsTransform own = cs_pose_transform (&actor->pose), motion = actor->pose.motion;

  actor->transform = parent != NULL ? cs_transform_compose (&parent->transform, &own) : own;
  actor->world_pose = actor->pose;
  if (parent == NULL)
    return;
  motion.origin = cs_vec3_mul (parent->world_pose.scale, motion.origin);
  actor->world_pose = (CsPose){ cs_transform_compose (&parent->world_pose.motion, &motion),
                                cs_vec3_mul (parent->world_pose.scale, actor->pose.scale) };
}

/* What follows for an actor from the others around it. */
typedef struct {
  guint first_child;
  guint next_sibling;
  guint owner;
  gboolean has_child_colliders;
} Relations;

static Relations *
relate (const CsScene *level, const guint *indices, const GArray *order)
{
  Relations *relations = g_new0 (Relations, level->actors.len);

  for (guint i = 0; i < order->len; i++) {
    guint index = g_array_index (order, guint, i);
    const CsActor *actor = cs_scene_get_actor (level, index);
    guint parent = indices[actor->parent];

    /* A collider belongs to the nearest rigid body at or above it. */
    guint owner = actor->body.type != CS_BODY_NONE || parent == CS_NO_INDEX ? index : relations[parent].owner;

    relations[index] = (Relations){ CS_NO_INDEX, CS_NO_INDEX, owner, FALSE };
    relations[owner].has_child_colliders |= owner != index && actor->collider != NULL;
    if (parent != CS_NO_INDEX) {
      relations[index].next_sibling = relations[parent].first_child;
      relations[parent].first_child = index;
    }
  }
  return relations;
}

guint
cs_level_update (CsScene *level)
{
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  guint cycle = sort_parents_first (level, indices, order);
  g_autofree Relations *relations = relate (level, indices, order);

  for (guint i = 0; i < order->len; i++) {
    guint index = g_array_index (order, guint, i);
    const CsActor *before = cs_scene_get_actor (level, index),
                  *owner = cs_scene_get_actor (level, relations[index].owner);
    CsActor actor;

    memcpy (&actor, before, sizeof actor);
    actor.parent_index = indices[actor.parent];
    actor.first_child = relations[index].first_child;
    actor.next_sibling = relations[index].next_sibling;
    actor.owner = relations[index].owner;
    actor.has_child_colliders = relations[index].has_child_colliders;
    if (actor.scaling == CS_SCALING_AFFINE)
      actor.scaling = level->caps.scaling;
    place_in_world (level, &actor);
    actor.filter.group =
      STATIC_GROUP + (owner->body.type == CS_BODY_DYNAMIC && !owner->body.disabled ? owner->id : 0);

    /* An actor that stays as it was stays shared with the scene before. */
    if (memcmp ((const guint8 *) &actor, (const guint8 *) before, sizeof actor) != 0)
      memcpy (cs_scene_edit_actor (level, index), &actor, sizeof actor);
  }
  return cycle;
}

guint
cs_level_next_in_family (const CsScene *level, guint head, guint member)
{
  const CsActor *actor = cs_scene_get_actor (level, member);

  if (actor->first_child != CS_NO_INDEX)
    return actor->first_child;
  while (member != head && actor->next_sibling == CS_NO_INDEX) {
    member = actor->parent_index;
    actor = cs_scene_get_actor (level, member);
  }
  return member != head ? actor->next_sibling : CS_NO_INDEX;
}

void
cs_level_set_pose (CsScene *level, guint index, const CsPose *pose)
{
  cs_scene_edit_actor (level, index)->pose = *pose;
  for (guint i = index; i != CS_NO_INDEX; i = cs_level_next_in_family (level, index, i))
    place_in_world (level, cs_scene_edit_actor (level, i));
}

void
cs_level_mark_descendants (const CsScene *level, gboolean *marked)
{
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  sort_parents_first (level, indices, order);
  for (guint i = 0; i < order->len; i++) {
    guint actor = g_array_index (order, guint, i),
          parent = indices[cs_scene_get_actor (level, actor)->parent];

    marked[actor] |= parent != CS_NO_INDEX && marked[parent];
  }
}

void
cs_level_remove (CsScene *level, const gboolean *marked)
{
  g_auto (CsPagedArray) before = level->actors;

  level->actors = (CsPagedArray){ .type = before.type };
  for (guint i = 0; i < before.len; i++) {
    if (!marked[i])
      cs_paged_array_append (&level->actors, cs_paged_array_get (&before, i));
  }
}

void
cs_level_duplicate (CsScene *level, const gboolean *marked)
{
  g_autofree guint *copies = g_new0 (guint, level->last_id + 1);
  guint n_before = level->actors.len;

  for (guint i = 0; i < n_before; i++) {
    CsActor copy = *cs_scene_get_actor (level, i);

    if (!marked[i])
      continue;
    copy.duplicate_of = copy.line > 0 ? copy.id : copy.duplicate_of;
    copy.line = 0;
    cs_level_add (level, &copy);
    copies[copy.id] = level->last_id;
  }
  for (guint i = n_before; i < level->actors.len; i++) {
    if (copies[cs_scene_get_actor (level, i)->parent] != 0)
      cs_scene_edit_actor (level, i)->parent = copies[cs_scene_get_actor (level, i)->parent];
  }
}

/* Under a parent that stretches, a turn in the world is no turn for the child. It gets the nearest one. */
CsPose
cs_level_move_pose (const CsScene *level, guint actor, const CsTransform *motion)
{
  const CsPose *before = &cs_scene_get_actor (level, actor)->pose;
  CsTransform parent = parent_transform (level, cs_scene_get_actor (level, actor)), inverse, moved;
  CsPose pose = *before;

  if (!cs_transform_invert (&parent, &inverse))
    return pose;
  moved = cs_transform_compose (&parent, &before->motion);
  moved = cs_transform_compose (motion, &moved);
  moved = cs_transform_compose (&inverse, &moved);
  moved = cs_transform_straighten (&moved);
  pose.motion.origin = cs_vec3_tidy (before->motion.origin, moved.origin);
  for (int axis = 0; axis < 3 && !(motion->axes[0].x == 1 && motion->axes[1].y == 1); axis++)
    pose.motion.axes[axis] = moved.axes[axis];
  return pose;
}
