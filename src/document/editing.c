#include "collision/level.h"
#include "collision/volume.h"
#include "importers/col.h"
#include "src/document/document-private.h"

#include <glib/gi18n-lib.h>

static gboolean
is_level (const CsDocument *self)
{
  return self->stage != NULL && self->stage->scene->kind == CS_SCENE_LEVEL;
}

/* The stage of the open level, also while a probe stands in its place. NULL if something else is open. */
static CsStage *
get_level (const CsDocument *self)
{
  return is_level (self) ? self->stage : self->probed;
}

/* Takes over @scene. */
static void
show_scene (CsDocument *self, CsScene *scene)
{
  g_autoptr (CsStage) before = self->stage;

  self->stage = cs_stage_new_after (before, scene);
  cs_document_clamp_selection (self);
}

static void
show_draft (CsDocument *self, const char *part, CsColliderDesc *desc)
{
  CsScene *scene = cs_scene_copy (self->stage->scene);

  cs_collider_desc_set (&((CsDraft *) g_hash_table_lookup (self->drafts, part))->current, desc);
  cs_scene_set_part_collider (scene, part, desc);
  show_scene (self, scene);
}

static void
announce (CsDocument *self)
{
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "selection-changed");
}

static void
keep_journal (CsDocument *self)
{
  g_autoptr (CsSave) unsaved = cs_document_list_unsaved (self);

  cs_journal_keep (self->journal, self->open.name, self->open.kind == CS_TARGET_FILE, unsaved);
}

/* A level that has changed on disk waits for its edits to be saved or undone. */
static void
conclude (CsDocument *self)
{
  keep_journal (self);
  if (self->stage->world->changed_file != NULL && !cs_document_is_modified (self))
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
      g_strcmp0 (snapshot->collider->file, draft->path) != 0)
    moved = cs_col_parse (snapshot->collider->source, draft->path);
  g_array_append_vals (g_array_set_size (self->selected, 0), &snapshot->selection, 1);
  if (draft != NULL)
    show_draft (self, part, moved != NULL ? moved : snapshot->collider);
  else if (snapshot->level != NULL)
    show_scene (self, cs_scene_ref (snapshot->level));
  cs_document_clamp_selection (self);
}

void
cs_document_begin_edit (CsDocument *self, const char *label)
{
  if (self->edit_depth++ > 0)
    return;
  cs_document_stay (self);
  self->edit = (CsEdit){ .label = label, .before.selection = cs_document_get_selection (self) };
  if (is_level (self))
    self->edit.before.level = cs_scene_ref (self->stage->scene);
}

static gboolean
has_same_actors (const CsScene *a, const CsScene *b)
{
  gboolean same = a->n_actors == b->n_actors;

  for (guint i = 0; same && a != b && i < a->n_actors; i++) {
    const CsActor *x = &a->actors[i], *y = &b->actors[i];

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
    edit->after.level = cs_scene_ref (self->stage->scene);
    return !has_same_actors (edit->before.level, edit->after.level);
  }
  if (draft == NULL)
    return FALSE;
  edit->after.collider = cs_draft_settle (draft, draft->current);
  if (cs_draft_get_bytes (edit->before.collider) != NULL &&
      g_bytes_equal (edit->before.collider->source, edit->after.collider->source))
    return FALSE;
  show_draft (self, edit->part, edit->after.collider);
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
  conclude (self);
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
  const CsActor *actor = &self->stage->scene->actors[index];
  const CsColliderDesc *desc = actor->collider;

  if (self->probed != NULL)
    return _ ("End the probe to edit the volumes.");
  if (self->stage->scene->object != NULL && self->stage->scene->dialect.stores == 0)
    return _ ("A .3do is only shown. Edit the .ase that it was made from.");
  if (self->stage->scene->object != NULL && index > 0)
    return _ ("The volumes belong to the first object.");
  if (is_level (self))
    return self->stage->scene->dialect.stores != 0
             ? NULL
             : _ ("A mesh file holds no collider. Export it as a scene to give it one.");
  if (!actor->is_part)
    return _ ("This is not a part, so it has no .col file.");
  if (desc != NULL && desc->origin == CS_ORIGIN_AUTHORED && desc->file != NULL &&
      !cs_name_has_suffix (desc->file, ".col"))
    return _ ("This collider is inside the model's file, which Colliderscope does not change.");
  return NULL;
}

CsColliderDesc *
cs_document_copy_collider (CsDocument *self, guint index)
{
  const CsActor *actor = &self->stage->scene->actors[index];
  CsColliderDesc *copy =
    actor->collider != NULL ? cs_collider_desc_copy (actor->collider, TRUE) : cs_collider_desc_new (NULL);

  if (is_level (self)) {
    g_free (copy->file);
    copy->file = g_strdup (self->stage->scene->file);
    cs_diagnostics_clear (&copy->problems);

    /* Shapes that are not understood stay in the file. The other problems are those of the numbers as read.
     */
    for (guint i = 0; actor->collider != NULL && i < actor->collider->problems.len; i++) {
      if (actor->collider->problems.items[i]->code == CS_CODE_UNSUPPORTED_SHAPE)
        cs_diagnostics_append (&copy->problems, actor->collider->problems.items[i]);
    }
    return copy;
  }

  /* There is nothing to keep of a file in which no line was even looked at. */
  if (copy->origin != CS_ORIGIN_AUTHORED || (copy->last_line == 0 && copy->problems.len > 0))
    g_clear_pointer (&copy->source, g_bytes_unref);
  copy->origin = CS_ORIGIN_AUTHORED;
  copy->signed_sizes = TRUE;
  return copy;
}

/* Where the format ties the two together, the body decides. */
static void
follow_body (const CsScene *level, CsActor *actor)
{
  g_autoptr (CsColliderDesc) desc = NULL;

  if (!level->dialect.needs_body || actor->collider == NULL ||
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
  cs_level_settle (level);
  show_scene (self, level);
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
      cs_volume_settle (&shape->convex, object->object->bounds);
    }
  }
  cs_collider_desc_set (&actor->collider, desc);
}

void
cs_document_set_collider (CsDocument *self, guint index, CsColliderDesc *desc)
{
  const CsActor *actor = &self->stage->scene->actors[index];
  CsScene *level = is_level (self) ? cs_scene_copy (self->stage->scene) : NULL;

  cs_document_begin_edit (self, _ ("Change Collider"));
  if (level != NULL) {
    cs_collider_desc_set (&level->actors[index].collider, desc);
    follow_body (level, &level->actors[index]);
    if (level->object != NULL && desc != NULL)
      settle_volumes (level, &level->actors[index], actor->collider);
    show_scene (self, level);
  } else {
    if (self->edit.part == NULL) {
      self->edit.part = g_intern_string (actor->name);
      cs_collider_desc_set (&self->edit.before.collider,
                            cs_drafts_ensure (self->drafts, actor->name, actor->collider)->current);
    }
    show_draft (self, self->edit.part, desc);
  }
  end_command (self);
}

void
cs_document_set_poses (CsDocument *self, const guint *actors, const CsPose *poses, guint count)
{
  CsScene *level = cs_scene_copy (self->stage->scene);

  for (guint i = 0; i < count; i++)
    level->actors[actors[i]].pose = poses[i];
  cs_document_begin_edit (self, _ ("Change Transform"));
  cs_document_set_level (self, level);
  cs_document_end_edit (self);
}

void
cs_document_set_body (CsDocument *self, guint actor, CsBodyDesc body)
{
  CsScene *level = cs_scene_copy (self->stage->scene);

  level->actors[actor].body = body;
  follow_body (level, &level->actors[actor]);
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
  cs_document_stay (self);
  restore (self, edit->part, redo ? &edit->after : &edit->before);
  cs_history_step (&self->history, redo);
  conclude (self);
}

static gboolean
is_draft_modified (gpointer part, gpointer draft, gpointer user_data)
{
  return cs_draft_is_modified (draft);
}

gboolean
cs_document_is_modified (CsDocument *self)
{
  return get_level (self) != NULL ? get_level (self)->scene != self->saved_level
                                  : g_hash_table_find (self->drafts, is_draft_modified, NULL) != NULL;
}

CsSave *
cs_document_list_unsaved (CsDocument *self)
{
  CsSave *save = cs_save_new (self->index);
  GHashTableIter iter;
  gpointer part, value;

  if (get_level (self) != NULL && cs_document_is_modified (self))
    cs_save_add_level (save, get_level (self)->scene, get_level (self)->scene->file, self->level_on_disk);
  for (g_hash_table_iter_init (&iter, self->drafts); g_hash_table_iter_next (&iter, &part, &value);) {
    const CsDraft *draft = value;

    /* Undoing past the start of a collider that has been saved since leaves it empty. */
    g_autoptr (GBytes) nothing = g_bytes_new ("", 0);
    GBytes *contents = cs_draft_get_bytes (draft->current);

    if (cs_draft_is_modified (draft))
      cs_save_add (save, part, draft->path, contents != NULL ? contents : nothing,
                   cs_draft_get_bytes (draft->saved));
  }
  return save;
}

void
cs_document_list_invalid (CsDocument *self, CsDiagnostics *diagnostics)
{
  const CsDiagnostics *all = &self->stage->health->diagnostics;

  for (guint i = 0; i < all->len; i++) {
    const CsDraft *draft = all->items[i]->actor_name != NULL
                             ? g_hash_table_lookup (self->drafts, all->items[i]->actor_name)
                             : NULL;

    if (all->items[i]->code == CS_CODE_INVALID_SIZE &&
        (is_level (self) || (draft != NULL && cs_draft_is_modified (draft))))
      cs_diagnostics_append (diagnostics, all->items[i]);
  }
}

static void
set_saved_level (CsDocument *self, CsScene *level, GBytes *on_disk)
{
  g_clear_pointer (&self->saved_level, cs_scene_unref);
  g_clear_pointer (&self->level_on_disk, g_bytes_unref);
  self->saved_level = level != NULL ? cs_scene_ref (level) : NULL;
  self->level_on_disk = on_disk != NULL ? g_bytes_ref (on_disk) : NULL;
}

static void
set_saved_draft (CsDraft *draft, const char *path, GBytes *contents)
{
  g_autoptr (CsColliderDesc) saved = contents != NULL ? cs_col_parse (contents, path) : NULL;

  g_free (draft->path);
  draft->path = g_strdup (path);
  cs_collider_desc_set (&draft->saved, saved);
}

void
cs_document_expect_save (CsDocument *self, const CsSave *save)
{
  for (guint i = 0; i < save->files->len; i++) {
    if (g_array_index (save->files, CsSaveFile, i).path != NULL)
      g_hash_table_add (self->written, g_strdup (g_array_index (save->files, CsSaveFile, i).path));
  }
}

void
cs_document_mark_saved (CsDocument *self, const CsSave *save)
{
  for (guint i = 0; i < save->files->len; i++) {
    const CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);
    CsDraft *draft = g_hash_table_lookup (self->drafts, file->name);

    if (!file->written)
      continue;
    g_hash_table_add (self->written, g_strdup (file->path));
    if (draft != NULL)
      set_saved_draft (draft, file->path, file->contents);
    else if (file->level != NULL && get_level (self) != NULL &&
             file->level->strings == get_level (self)->scene->strings)
      set_saved_level (self, file->level, file->contents);
  }
  conclude (self);
}

void
cs_document_clear_edits (CsDocument *self)
{
  self->edit_depth = 0;
  cs_edit_clear (&self->edit);
  cs_history_clear (&self->history);
  g_hash_table_remove_all (self->drafts);
  g_hash_table_remove_all (self->written);
  set_saved_level (self, NULL, NULL);
}

void
cs_document_abandon (CsDocument *self)
{
  g_autoptr (CsSave) nothing = cs_save_new (NULL);

  cs_journal_keep (self->journal, NULL, FALSE, nothing);
}

void
cs_document_discard_recovery (CsDocument *self, CsRecovery *recovery)
{
  cs_journal_retire (self->journal, recovery);
  keep_journal (self);
}

/* The level has been read from the recovered bytes already. */
static void
put_back (CsDocument *self, const CsSaveFile *file)
{
  CsEdit edit = { _ ("Recover Edits"),
                  g_intern_string (file->name),
                  { .selection = CS_SELECTION_NONE },
                  { .selection = CS_SELECTION_NONE } };
  CsDraft *draft;

  if (is_level (self)) {
    set_saved_level (self, NULL, file->expected);
    return;
  }
  draft = cs_drafts_ensure (self->drafts, file->name, NULL);
  set_saved_draft (draft, file->path, file->expected);
  cs_collider_desc_set (&edit.before.collider, draft->saved);
  edit.after.collider = cs_col_parse (file->contents, file->path);
  show_draft (self, edit.part, edit.after.collider);
  cs_history_add (&self->history, &edit);
}

gboolean
cs_document_accepts_reload (CsDocument *self, const CsStage *stage)
{
  CsStage *own = get_level (self);
  gboolean is_as_saved, is_read_otherwise;

  if (own == NULL)
    return TRUE;
  is_as_saved = self->level_on_disk != NULL && stage->scene->source != NULL &&
                g_bytes_equal (stage->scene->source, self->level_on_disk);
  is_read_otherwise = stage->scene->dialect.older != own->scene->dialect.older ||
                      (stage->scene->object != NULL && own->scene->object != NULL &&
                       stage->scene->object->planes != own->scene->object->planes);
  if (!cs_document_is_modified (self))
    return !is_as_saved || is_read_otherwise || own->world->changed_file != NULL ||
           (self->history.done.length + self->history.undone.length == 0 && self->probed == NULL);
  if (!is_as_saved)
    cs_stage_mark_stale (own, stage->scene->file);
  return FALSE;
}

void
cs_document_adopt_stage (CsDocument *self, CsStage *stage, gboolean same)
{
  g_clear_pointer (&self->stage, cs_stage_unref);
  self->stage = cs_stage_ref (stage);
  if (!same || is_level (self))
    cs_document_clear_edits (self);
  if (is_level (self))
    set_saved_level (self, stage->scene, stage->scene->source);

  if (g_hash_table_size (self->drafts) > 0) {
    CsScene *scene = cs_scene_copy (stage->scene);

    if (!cs_drafts_carry_over (self->drafts, scene))
      cs_history_clear (&self->history);
    show_scene (self, scene);
  }
  for (guint i = 0; self->recovery != NULL && i < self->recovery->save->files->len; i++)
    put_back (self, &g_array_index (self->recovery->save->files, CsSaveFile, i));
  if (self->recovery != NULL)
    cs_journal_retire (self->journal, g_steal_pointer (&self->recovery));
  keep_journal (self);
}
