#include "collision/scene/level.h"

#include "collision/shapes/shape-edit.h"

/* Level geometry overlaps on purpose, so all that is not dynamic counts as one strand. Each dynamic body is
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
cs_level_new (const char *path, CsFormatCaps caps)
{
  g_autofree char *name = g_filename_display_basename (path);
  CsScene *level = cs_scene_new (CS_SCENE_LEVEL, CS_LEVEL_UNITS, name, path);

  level->caps = caps;
  cs_scene_add_source (level, path);
  return level;
}

const CsActor *
cs_level_get_original (const CsScene *level, const CsActor *actor)
{
  const CsScene *original = level->original != NULL ? level->original : level;
  guint id = actor->id <= original->n_actors ? actor->id : actor->duplicate_of;

  return level->source != NULL && id > 0 ? &original->actors[id - 1] : NULL;
}

guint
cs_level_add (CsScene *level, const CsActor *actor)
{
  guint index = cs_scene_add_actor (level, actor);

  level->actors[index].id = ++level->last_id;
  return index;
}

guint *
cs_level_index_ids (const CsScene *level)
{
  guint *indices = g_new (guint, level->last_id + 1);

  for (guint id = 0; id <= level->last_id; id++)
    indices[id] = CS_NO_INDEX;
  for (guint i = 0; i < level->n_actors; i++)
    indices[level->actors[i].id] = i;
  return indices;
}

/* Lists the actors with each parent before its children. There is no recursion, since a chain of parents may
 * be as long as the file. Returns an actor on a cycle, or CS_NO_INDEX. */
static guint
sort_parents_first (const CsScene *level, const guint *indices, GArray *order)
{
  g_autofree guint *visits = g_new0 (guint, level->n_actors);
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint start = 0; start < level->n_actors; start++) {
    guint actor = start;

    for (; actor != CS_NO_INDEX && visits[actor] == 0; actor = indices[level->actors[actor].parent]) {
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

guint
cs_level_update (CsScene *level)
{
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  guint cycle = sort_parents_first (level, indices, order);

  for (guint i = 0; i < order->len; i++) {
    guint index = g_array_index (order, guint, i), parent = indices[level->actors[index].parent];
    CsActor *actor = &level->actors[index], *owner;

    actor->transform = cs_pose_transform (&actor->pose);
    if (parent != CS_NO_INDEX)
      actor->transform = cs_transform_compose (&level->actors[parent].transform, &actor->transform);
    actor->scale_resizes_shapes = level->caps.scale_resizes_shapes;
    actor->has_child_colliders = FALSE;

    /* A collider belongs to the nearest rigid body at or above it. */
    actor->owner =
      actor->body.type != CS_BODY_NONE || parent == CS_NO_INDEX ? index : level->actors[parent].owner;
    owner = &level->actors[actor->owner];
    owner->has_child_colliders |= owner != actor && actor->collider != NULL;
    actor->exemption.group =
      STATIC_GROUP + (owner->body.type == CS_BODY_DYNAMIC && !owner->body.disabled ? owner->id : 0);
  }
  return cycle;
}

void
cs_level_mark_descendants (const CsScene *level, gboolean *marked)
{
  g_autofree guint *indices = cs_level_index_ids (level);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));

  sort_parents_first (level, indices, order);
  for (guint i = 0; i < order->len; i++) {
    guint actor = g_array_index (order, guint, i), parent = indices[level->actors[actor].parent];

    marked[actor] |= parent != CS_NO_INDEX && marked[parent];
  }
}

void
cs_level_remove (CsScene *level, const gboolean *marked)
{
  guint n_kept = 0;

  for (guint i = 0; i < level->n_actors; i++) {
    if (marked[i])
      cs_actor_clear (&level->actors[i]);
    else
      level->actors[n_kept++] = level->actors[i];
  }
  level->n_actors = n_kept;
}

void
cs_level_duplicate (CsScene *level, const gboolean *marked)
{
  g_autofree guint *copies = g_new0 (guint, level->last_id + 1);
  guint n_before = level->n_actors;

  for (guint i = 0; i < n_before; i++) {
    CsActor copy = level->actors[i];

    if (!marked[i])
      continue;
    copy.duplicate_of = copy.line > 0 ? copy.id : copy.duplicate_of;
    copy.line = 0;
    cs_level_add (level, &copy);
    copies[copy.id] = level->last_id;
  }
  for (guint i = n_before; i < level->n_actors; i++) {
    if (copies[level->actors[i].parent] != 0)
      level->actors[i].parent = copies[level->actors[i].parent];
  }
}

static CsTransform
parent_transform (const CsScene *level, guint parent)
{
  for (guint i = 0; parent != 0 && i < level->n_actors; i++) {
    if (level->actors[i].id == parent)
      return level->actors[i].transform;
  }
  return CS_TRANSFORM_IDENTITY;
}

/* Under a parent that stretches, a turn in the world is no turn for the child. It gets the nearest one. */
CsPose
cs_level_move_pose (const CsScene *level, guint actor, const CsTransform *motion)
{
  const CsPose *before = &level->actors[actor].pose;
  CsTransform parent = parent_transform (level, level->actors[actor].parent), inverse, moved;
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
