#include "tests/collision/analysis/edits.h"

#include "collision/scene/level.h"
#include "tests/support.h"

#define N_MESHES 12
#define REACH 9

static guint
pick (GRand *rand, guint count)
{
  return g_rand_int (rand) % count;
}

static gboolean
one_in (GRand *rand, guint count)
{
  return pick (rand, count) == 0;
}

static gboolean
is_level (const CsScene *scene)
{
  return cs_scene_has (scene, CS_TRAIT_ENTITIES);
}

static CsShape
random_shape (GRand *rand)
{
  CsVec3 center = random_point (rand, 0.5f),
         half = cs_vec3_add (cs_vec3_splat (0.7f), random_point (rand, 0.3f));

  switch (pick (rand, 30)) {
  case 0:
    return cs_shape_box (center, cs_vec3 (1, 0, 1));
  case 1:
    return cs_shape_sphere (cs_vec3 (NAN, 0, 0), 1);
  case 2:
    return cs_shape_box (center, cs_vec3_neg (half));
  case 3:
    return cs_shape_box (center, cs_vec3 (3, 0.5f, 0.5f)); /* It sticks out of a part */
  case 4:
  case 5:
    return cs_shape_sphere (center, half.x);
  case 6:
  case 7:
    return cs_shape_capsule (center, half, 0.3f);
  default:
    return cs_shape_box (center, half);
  }
}

/* May be NULL. */
static CsColliderDesc *
random_desc (GRand *rand, const CsScene *scene)
{
  g_autofree char *file = g_strdup_printf ("%u.col", pick (rand, N_MESHES));
  CsColliderDesc *desc;

  if (one_in (rand, 6))
    return NULL;
  desc = cs_collider_desc_new (is_level (scene) ? scene->file : file);
  desc->rules.signed_sizes = !is_level (scene);
  for (guint n = one_in (rand, 12) ? 0 : 1 + pick (rand, 3); n > 0; n--)
    cs_collider_desc_add (desc, random_shape (rand));
  return desc;
}

static CsMesh *
mesh_new (guint number)
{
  g_autofree char *file = g_strdup_printf ("%u.mesh", number);
  CsMesh *mesh = cs_mesh_new_for_file (file);

  mesh->source->whole = TRUE;
  mesh->n_triangles = 12;
  mesh->bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1.6f));
  if (number == 0)
    cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_UNRESOLVED_REFERENCE, file, 3, "Not found");
  return mesh;
}

/* Now and then it is far from the others, stretched, mirrored, flat or oversized. */
static CsPose
random_pose (GRand *rand)
{
  static const CsVec3 scales[] = {
    { 2, 1, 0.5f }, { -1, 1, 1 }, { 0.5f, 0.5f, 0.5f }, { 1, 0, 1 }, { 2000, 0.1f, 0.1f }
  };
  CsPose pose = { random_motion (rand, one_in (rand, 10) ? 10 * REACH : REACH), { 1, 1, 1 } };

  if (one_in (rand, 6))
    pose.scale = scales[pick (rand, G_N_ELEMENTS (scales))];
  return pose;
}

static void
move (GRand *rand, CsScene *scene, guint index)
{
  CsPose pose = random_pose (rand);

  if (is_level (scene))
    cs_level_set_pose (scene, index, &pose);
  else
    cs_scene_edit_actor (scene, index)->transform = cs_pose_transform (&pose);
}

/* More than a world's small tree holds, and sometimes more than an update is worth. */
static void
move_many (GRand *rand, CsScene *scene, guint index)
{
  for (guint n = pick (rand, scene->actors.len / 2); n > 0; n--)
    move (rand, scene, (index + n) % scene->actors.len);
}

static void
rename_actor (GRand *rand, CsScene *scene, guint index)
{
  g_autofree char *name = g_strdup_printf ("Name %u", g_rand_int (rand));

  cs_scene_edit_actor (scene, index)->name = cs_scene_intern (scene, name);
}

static void
replace_collider (GRand *rand, CsScene *scene, guint index)
{
  g_autoptr (CsColliderDesc) desc = random_desc (rand, scene);

  cs_collider_desc_set (&cs_scene_edit_actor (scene, index)->collider, desc);
}

/* Of every actor that shows the same mesh, as when a part's collider is edited in a model. */
static void
replace_all_colliders (GRand *rand, CsScene *scene, guint index)
{
  g_autoptr (CsColliderDesc) desc = random_desc (rand, scene);

  for (guint i = 0; i < scene->actors.len; i++) {
    if (cs_scene_get_actor (scene, i)->mesh == cs_scene_get_actor (scene, index)->mesh)
      cs_collider_desc_set (&cs_scene_edit_actor (scene, i)->collider, desc);
  }
}

static void
switch_collider (GRand *rand, CsScene *scene, guint index)
{
  CsActor *actor = cs_scene_edit_actor (scene, index);
  g_autoptr (CsColliderDesc) desc =
    actor->collider != NULL ? cs_collider_desc_copy (actor->collider, TRUE) : NULL;

  if (desc == NULL)
    return;
  desc->trigger = one_in (rand, 2);
  desc->enabled = !one_in (rand, 3);
  cs_collider_desc_set (&actor->collider, desc);
}

static void
borrow_attachment (GRand *rand, CsScene *scene, guint index)
{
  CsAttachmentKind kind = one_in (rand, 2) ? CS_ATTACHMENT_GEOMETRY : CS_ATTACHMENT_COLLIDER;
  CsAttachment *attachment =
    cs_actor_get_attachment (cs_scene_get_actor (scene, pick (rand, scene->actors.len)), kind);

  cs_actor_set_attachment (cs_scene_edit_actor (scene, index), kind, attachment);
}

static void
change_filter_or_body (GRand *rand, CsScene *scene, guint index)
{
  CsActor *actor = cs_scene_edit_actor (scene, index);

  if (is_level (scene)) {
    actor->body.type = one_in (rand, 3) ? CS_BODY_DYNAMIC : (CsBodyType) pick (rand, CS_BODY_DYNAMIC);
    actor->body.disabled = one_in (rand, 10);
  } else {
    actor->filter.group = pick (rand, 3);
    actor->filter.exempt = one_in (rand, 10);
  }
}

/* A parent comes before its child, so there is no cycle. */
static void
change_parent (GRand *rand, CsScene *scene, guint index)
{
  guint parent = index > 0 && one_in (rand, 3) ? cs_scene_get_actor (scene, pick (rand, index))->id : 0;

  cs_scene_edit_actor (scene, index)->parent = parent;
}

/* Doing both may leave as many actors as before, at other indices. */
static void
add_or_remove (GRand *rand, CsScene *scene, guint index)
{
  guint choice = 1 + pick (rand, 3);
  g_autofree gboolean *marked = g_new0 (gboolean, scene->actors.len + 1);

  marked[index] = TRUE;
  if (choice & 1)
    cs_level_duplicate (scene, marked);
  cs_level_mark_descendants (scene, marked);
  if (choice & 2)
    cs_level_remove (scene, marked);
}

CsScene *
random_scene (GRand *rand, SceneKind kind, guint n_actors)
{
  CsFormatCaps caps = { .units = CS_LEVEL_UNITS,
                        .traits = kind == SCENE_MODEL ? CS_TRAIT_BUILDING_PARTS | CS_TRAIT_MANY_PARTS
                                                      : CS_LEVEL_TRAITS,
                        .clash_slop = kind == SCENE_MODEL ? 0 : CS_LEVEL_SLOP,
                        .scaling = kind == SCENE_RESIZING_LEVEL ? CS_SCALING_RESIZE : CS_SCALING_AFFINE };
  CsScene *scene = cs_scene_new (&caps, "a", "a.scene");
  CsActor kinds[N_MESHES];

  cs_diagnostics_add (&scene->problems, CS_CODE_PARSE_ERROR, scene->file, 1, "Unreadable");
  for (guint i = 0; i < N_MESHES; i++)
    kinds[i] = (CsActor){ .name = "Actor",
                          .file = scene->file,
                          .is_part = kind == SCENE_MODEL,
                          .mesh = i < N_MESHES - 1 ? mesh_new (i) : NULL,
                          .collider = random_desc (rand, scene) };
  for (guint i = 0; i < n_actors; i++) {
    CsActor actor = kinds[pick (rand, N_MESHES)];

    actor.line = i + 2;
    actor.pose = random_pose (rand);
    actor.transform = cs_pose_transform (&actor.pose);
    cs_level_add (scene, &actor);
    if (is_level (scene)) {
      change_filter_or_body (rand, scene, i);
      change_parent (rand, scene, i);
    }
  }
  for (guint i = 0; i < N_MESHES; i++)
    cs_actor_clear (&kinds[i]);
  if (is_level (scene))
    cs_level_update (scene);
  return scene;
}

CsScene *
random_edit (GRand *rand, CsScene *scene)
{
  static void (*const edits[]) (GRand *, CsScene *, guint) = {
    move,
    move,
    move,
    move,
    move_many,
    rename_actor,
    replace_collider,
    replace_collider,
    replace_all_colliders,
    switch_collider,
    borrow_attachment,
    change_filter_or_body,
    change_parent,
    add_or_remove,
  };
  CsScene *copy = cs_scene_copy (scene);

  do {
    guint edit = pick (rand, G_N_ELEMENTS (edits));

    /* The first actor that shows a mesh answers for the others, so the first few are picked more often. */
    guint index = pick (rand, one_in (rand, 3) ? N_MESHES : copy->actors.len);

    edits[edit](rand, copy, index);
    if (is_level (copy) && edits[edit] != move)
      cs_level_update (copy);
  } while (one_in (rand, 4));
  return copy;
}
