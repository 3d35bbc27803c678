#include "src/commands/edit.h"

#include "collision/scene/level.h"
#include "collision/shapes/volume.h"

#include <glib/gi18n-lib.h>

static CsScene *
scene_of (CsDocument *document)
{
  return cs_document_get_analysis (document)->scene;
}

const char *
cs_edit_explain_lock (CsDocument *document, guint index)
{
  const CsScene *scene = scene_of (document);
  const CsActor *actor = cs_scene_get_actor (scene, index);
  const CsColliderDesc *desc = actor->collider;

  if (scene->caps.stores == 0)
    return _ (scene->caps.read_only);
  if (cs_scene_has (scene, CS_TRAIT_VOLUMES) && index > 0)
    return _ ("The volumes belong to the first object.");
  if (cs_scene_has (scene, CS_TRAIT_ENTITIES))
    return NULL;
  if (!actor->is_part)
    return _ ("This is not a part, so it has no .col file.");
  if (desc != NULL && desc->base.origin == CS_ORIGIN_AUTHORED && desc->base.file != NULL &&
      !cs_name_has_suffix (desc->base.file, ".col"))
    return _ ("This collider is inside the model's file, which Colliderscope does not change.");
  return NULL;
}

CsColliderDesc *
cs_edit_copy_collider (CsDocument *document, guint index)
{
  const CsScene *scene = scene_of (document);
  const CsActor *actor = cs_scene_get_actor (scene, index);
  CsColliderDesc *copy =
    actor->collider != NULL ? cs_collider_desc_copy (actor->collider, TRUE) : cs_collider_desc_new (NULL);

  if (cs_scene_has (scene, CS_TRAIT_ENTITIES)) {
    g_free (copy->base.file);
    copy->base.file = g_strdup (scene->file);
    cs_diagnostics_clear (&copy->base.problems);

    /* Shapes that are not understood stay in the file. The other problems are those of the numbers as read.
     */
    for (guint i = 0; actor->collider != NULL && i < actor->collider->base.problems.len; i++) {
      if (actor->collider->base.problems.items[i]->code == CS_CODE_UNSUPPORTED_SHAPE)
        cs_diagnostics_append (&copy->base.problems, actor->collider->base.problems.items[i]);
    }
    return copy;
  }

  /* The old text is dropped if it is not the part's own, or if the file was refused before any line was
   * read. */
  if (copy->base.origin != CS_ORIGIN_AUTHORED || (copy->last_line == 0 && copy->base.problems.len > 0))
    g_clear_pointer (&copy->base.bytes, g_bytes_unref);
  copy->base.origin = CS_ORIGIN_AUTHORED;
  copy->rules.signed_sizes = TRUE;
  return copy;
}

/* In a format where a collider with no rigid body is a trigger, the body decides which it is. */
static void
follow_body (const CsScene *level, CsActor *actor)
{
  g_autoptr (CsColliderDesc) desc = NULL;

  if (!level->caps.needs_body || actor->collider == NULL ||
      actor->collider->trigger == (actor->body.type == CS_BODY_NONE))
    return;
  desc = cs_collider_desc_copy (actor->collider, TRUE);
  desc->trigger = actor->body.type == CS_BODY_NONE;
  cs_collider_desc_set (&actor->collider, desc);
}

/* Whatever shape an object is given becomes a volume. */
static void
make_volumes (const CsScene *object, CsActor *actor, const CsColliderDesc *before)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_copy (actor->collider, TRUE);

  for (guint i = 0; i < desc->n_shapes; i++) {
    CsShape *shape = &desc->shapes[i];

    cs_volume_adopt (shape);
    if (before != NULL && i < before->n_shapes && cs_shape_equal (shape, &before->shapes[i])) {
      shape->convex.limit = before->shapes[i].convex.limit;
      shape->convex.reach = before->shapes[i].convex.reach;
    } else {
      /* What was edited is saved as it is shown, since its other sign may no longer be empty. */
      shape->convex.negated = FALSE;
      cs_volume_update_hull (&shape->convex, object->bsp_model->bounds);
    }
  }
  cs_collider_desc_set (&actor->collider, desc);
}

/* Takes over @level, which is up to date. */
static void
commit_level (CsDocument *document, CsScene *level, const char *label)
{
  CsEditor *editor = cs_document_get_editor (document);

  cs_editor_begin (editor, label);
  cs_editor_set_scene (editor, level);
  cs_editor_end (editor);
  cs_scene_unref (level);
}

void
cs_edit_set_level (CsDocument *document, CsScene *level, const char *label)
{
  cs_level_update (level);
  commit_level (document, level, label);
}

/* A copy of @before in which the entity at @index has @desc. */
static CsScene *
with_collider (CsScene *before, guint index, CsColliderDesc *desc)
{
  const CsColliderDesc *old = cs_scene_get_actor (before, index)->collider;
  CsScene *level = cs_scene_copy (before);
  CsActor *actor = cs_scene_edit_actor (level, index);

  cs_collider_desc_set (&actor->collider, desc);
  follow_body (level, actor);
  if (cs_scene_has (level, CS_TRAIT_VOLUMES) && desc != NULL)
    make_volumes (level, actor, old);

  /* Other actors are affected only by whether it has a collider at all. */
  if ((old == NULL) != (desc == NULL))
    cs_level_update (level);
  return level;
}

void
cs_edit_set_collider (CsDocument *document, guint index, CsColliderDesc *desc)
{
  CsEditor *editor = cs_document_get_editor (document);

  if (!cs_scene_has (scene_of (document), CS_TRAIT_BUILDING_PARTS)) {
    commit_level (document, with_collider (scene_of (document), index, desc), _ ("Change Collider"));
    return;
  }
  cs_editor_begin (editor, _ ("Change Collider"));
  cs_editor_set_part_attachment (editor, cs_scene_get_actor (scene_of (document), index), &desc->base);
  cs_editor_end (editor);
}

void
cs_edit_set_poses (CsDocument *document, const guint *actors, const CsPose *poses, guint count)
{
  CsScene *level = cs_scene_copy (scene_of (document));

  for (guint i = 0; i < count; i++)
    cs_level_set_pose (level, actors[i], &poses[i]);
  commit_level (document, level, _ ("Change Transform"));
}

void
cs_edit_set_body (CsDocument *document, guint actor, CsBodyDesc body)
{
  CsScene *level = cs_scene_copy (scene_of (document));

  cs_scene_edit_actor (level, actor)->body = body;
  follow_body (level, cs_scene_edit_actor (level, actor));
  cs_edit_set_level (document, level, _ ("Change Rigid Body"));
}

void
cs_edit_list_invalid (CsDocument *document, CsDiagnostics *diagnostics)
{
  const CsDiagnostics *all = cs_document_get_analysis (document)->health->diagnostics;
  CsEditor *editor = cs_document_get_editor (document);

  for (guint i = 0; i < all->len; i++) {
    CsDiagnostic *diagnostic = all->items[i];

    if (diagnostic->code == CS_CODE_INVALID_SIZE &&
        (cs_editor_is_scene_modified (editor) ||
         (diagnostic->actor_name != NULL &&
          cs_editor_is_part_modified (editor, diagnostic->actor_name, diagnostic->element.kind))))
      cs_diagnostics_append (diagnostics, diagnostic);
  }
}
