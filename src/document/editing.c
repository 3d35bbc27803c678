#include "collision/scene/level.h"
#include "collision/shapes/volume.h"
#include "importers/ldraw/col.h"
#include "src/document/document-private.h"

#include <glib/gi18n-lib.h>

void
cs_document_show_scene (CsDocument *self, CsScene *scene)
{
  const CsAnalysis *before = self->analysis;

  g_autoptr (CsScene) owned = scene;
  cs_document_set_analysis (self, cs_analysis_update (before, owned));
  cs_document_clamp_selection (self);
}

void
cs_document_show_draft (CsDocument *self, const char *part, CsColliderDesc *desc)
{
  CsScene *scene = cs_scene_copy (self->analysis->scene);

  cs_collider_desc_set (&((CsDraft *) g_hash_table_lookup (self->drafts, part))->current, desc);
  cs_scene_set_part_collider (scene, part, desc);
  cs_document_show_scene (self, scene);
}

static void
announce (CsDocument *self)
{
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "selection-changed");
}

/* A level that has changed on disk waits for its edits to be saved or undone. */
void
cs_document_conclude (CsDocument *self)
{
  cs_document_keep_journal (self);
  if (self->analysis->runtime->changed_file != NULL && !cs_document_is_modified (self))
    cs_document_reload (self);
  announce (self);
}

/* A collider from before a save to another folder still names its old file. */
static void
restore (CsDocument *self, const char *part, const CsSnapshot *snapshot)
{
  const CsDraft *draft = part != NULL ? g_hash_table_lookup (self->drafts, part) : NULL;
  g_autoptr (CsColliderDesc) moved = NULL;

  if (draft != NULL && cs_draft_get_bytes (snapshot->collider) != NULL &&
      g_strcmp0 (snapshot->collider->base.file, draft->path) != 0)
    moved = cs_col_parse (snapshot->collider->base.bytes, draft->path);
  g_array_append_vals (g_array_set_size (self->selected, 0), &snapshot->selection, 1);
  if (draft != NULL)
    cs_document_show_draft (self, part, moved != NULL ? moved : snapshot->collider);
  else if (snapshot->level != NULL)
    cs_document_show_scene (self, cs_scene_ref (snapshot->level));
  cs_document_clamp_selection (self);
}

void
cs_document_begin_edit (CsDocument *self, const char *label)
{
  if (self->edit_depth++ > 0)
    return;
  cs_document_cancel_open (self);
  self->edit = (CsEdit){ .label = label, .before.selection = cs_document_get_selection (self) };
  if (cs_document_shows_level (self))
    self->edit.before.level = cs_scene_ref (self->analysis->scene);
}

static gboolean
has_same_actors (const CsScene *a, const CsScene *b)
{
  gboolean same = a->actors.len == b->actors.len;

  for (guint i = 0; same && a != b && i < a->actors.len; i++) {
    const CsActor *x = cs_scene_get_actor (a, i), *y = cs_scene_get_actor (b, i);

    same = x->id == y->id && x->name == y->name && x->mesh == y->mesh &&
           cs_collider_desc_equal (x->collider, y->collider) && x->body.type == y->body.type &&
           x->body.disabled == y->body.disabled && cs_pose_equal (&x->pose, &y->pose);
  }
  return same;
}

/* Completes the step, and returns whether it changes anything. */
static gboolean
complete (CsDocument *self, CsEdit *edit)
{
  const CsDraft *draft = edit->part != NULL ? g_hash_table_lookup (self->drafts, edit->part) : NULL;

  edit->after.selection = cs_document_get_selection (self);
  if (edit->before.level != NULL) {
    edit->after.level = cs_scene_ref (self->analysis->scene);
    return !has_same_actors (edit->before.level, edit->after.level);
  }
  if (draft == NULL)
    return FALSE;
  edit->after.collider = cs_draft_settle (draft, draft->current);
  if (cs_draft_get_bytes (edit->before.collider) != NULL &&
      g_bytes_equal (edit->before.collider->base.bytes, edit->after.collider->base.bytes))
    return FALSE;
  cs_document_show_draft (self, edit->part, edit->after.collider);
  return TRUE;
}

static void
roll_back (CsDocument *self)
{
  g_autoptr (GArray) selected = g_array_copy (self->selected);

  restore (self, self->edit.part, &self->edit.before);
  g_array_append_vals (g_array_set_size (self->selected, 0), selected->data, selected->len);
  cs_document_clamp_selection (self);
  cs_edit_clear (&self->edit);
  announce (self);
}

void
cs_document_end_edit (CsDocument *self)
{
  if (self->edit_depth == 0 || --self->edit_depth > 0)
    return;
  if (!complete (self, &self->edit)) {
    roll_back (self);
    return;
  }
  cs_history_add (&self->history, &self->edit);
  self->edit = (CsEdit){ 0 };
  cs_document_conclude (self);
}

void
cs_document_cancel_edit (CsDocument *self)
{
  if (self->edit_depth == 0)
    return;
  self->edit_depth = 0;
  roll_back (self);
}

gboolean
cs_document_is_editing (CsDocument *self)
{
  return self->edit_depth > 0;
}

/* Ends a command. One that is a step by itself is announced once, as it ends. */
static void
end_command (CsDocument *self)
{
  if (self->edit_depth > 1)
    announce (self);
  cs_document_end_edit (self);
}

const char *
cs_document_explain_lock (CsDocument *self, guint index)
{
  const CsActor *actor = cs_analysis_get_actor (self->analysis, index);
  const CsColliderDesc *desc = actor->collider;

  if (self->analysis->scene->caps.stores == 0)
    return _ (self->analysis->scene->caps.read_only);
  if (cs_scene_has (self->analysis->scene, CS_TRAIT_VOLUMES) && index > 0)
    return _ ("The volumes belong to the first object.");
  if (cs_document_shows_level (self))
    return NULL;
  if (!actor->is_part)
    return _ ("This is not a part, so it has no .col file.");
  if (desc != NULL && desc->base.origin == CS_ORIGIN_AUTHORED && desc->base.file != NULL &&
      !cs_name_has_suffix (desc->base.file, ".col"))
    return _ ("This collider is inside the model's file, which Colliderscope does not change.");
  return NULL;
}

CsColliderDesc *
cs_document_copy_collider (CsDocument *self, guint index)
{
  const CsActor *actor = cs_analysis_get_actor (self->analysis, index);
  CsColliderDesc *copy =
    actor->collider != NULL ? cs_collider_desc_copy (actor->collider, TRUE) : cs_collider_desc_new (NULL);

  if (cs_document_shows_level (self)) {
    g_free (copy->base.file);
    copy->base.file = g_strdup (self->analysis->scene->file);
    cs_diagnostics_clear (&copy->base.problems);

    /* Shapes that are not understood stay in the file. The other problems are those of the numbers as read.
     */
    for (guint i = 0; actor->collider != NULL && i < actor->collider->base.problems.len; i++) {
      if (actor->collider->base.problems.items[i]->code == CS_CODE_UNSUPPORTED_SHAPE)
        cs_diagnostics_append (&copy->base.problems, actor->collider->base.problems.items[i]);
    }
    return copy;
  }

  /* There is nothing to keep of a file in which no line was even looked at. */
  if (copy->base.origin != CS_ORIGIN_AUTHORED || (copy->last_line == 0 && copy->base.problems.len > 0))
    g_clear_pointer (&copy->base.bytes, g_bytes_unref);
  copy->base.origin = CS_ORIGIN_AUTHORED;
  copy->rules.signed_sizes = TRUE;
  return copy;
}

/* Where the format ties the two together, the body decides. */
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

void
cs_document_set_level (CsDocument *self, CsScene *level)
{
  cs_document_begin_edit (self, _ ("Change Actors"));
  cs_level_update (level);
  cs_document_show_scene (self, level);
  end_command (self);
}

/* Whatever shape an object is given becomes a volume. */
static void
settle_volumes (const CsScene *object, CsActor *actor, const CsColliderDesc *before)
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

void
cs_document_set_collider (CsDocument *self, guint index, CsColliderDesc *desc)
{
  const CsActor *actor = cs_analysis_get_actor (self->analysis, index);
  CsScene *level = cs_document_shows_level (self) ? cs_scene_copy (self->analysis->scene) : NULL;

  cs_document_begin_edit (self, _ ("Change Collider"));
  if (level != NULL) {
    cs_collider_desc_set (&cs_scene_edit_actor (level, index)->collider, desc);
    follow_body (level, cs_scene_edit_actor (level, index));
    if (cs_scene_has (level, CS_TRAIT_VOLUMES) && desc != NULL)
      settle_volumes (level, cs_scene_edit_actor (level, index), actor->collider);
    cs_level_update (level);
    cs_document_show_scene (self, level);
  } else {
    if (self->edit.part == NULL) {
      self->edit.part = g_intern_string (actor->name);
      cs_collider_desc_set (&self->edit.before.collider,
                            cs_drafts_ensure (self->drafts, actor->name, actor->collider)->current);
    }
    cs_document_show_draft (self, self->edit.part, desc);
  }
  end_command (self);
}

void
cs_document_set_poses (CsDocument *self, const guint *actors, const CsPose *poses, guint count)
{
  CsScene *level = cs_scene_copy (self->analysis->scene);

  for (guint i = 0; i < count; i++)
    cs_scene_edit_actor (level, actors[i])->pose = poses[i];
  cs_document_begin_edit (self, _ ("Change Transform"));
  cs_document_set_level (self, level);
  cs_document_end_edit (self);
}

void
cs_document_set_body (CsDocument *self, guint actor, CsBodyDesc body)
{
  CsScene *level = cs_scene_copy (self->analysis->scene);

  cs_scene_edit_actor (level, actor)->body = body;
  follow_body (level, cs_scene_edit_actor (level, actor));
  cs_document_begin_edit (self, _ ("Change Rigid Body"));
  cs_document_set_level (self, level);
  cs_document_end_edit (self);
}

const char *
cs_document_peek_step (CsDocument *self, gboolean redo)
{
  const CsEdit *edit =
    self->edit_depth == 0 && self->probed == NULL ? cs_history_peek (&self->history, redo) : NULL;

  return edit != NULL ? edit->label : NULL;
}

void
cs_document_take_step (CsDocument *self, gboolean redo)
{
  const CsEdit *edit = cs_history_peek (&self->history, redo);

  if (cs_document_peek_step (self, redo) == NULL)
    return;
  cs_document_cancel_open (self);
  restore (self, edit->part, redo ? &edit->after : &edit->before);
  cs_history_step (&self->history, redo);
  cs_document_conclude (self);
}
