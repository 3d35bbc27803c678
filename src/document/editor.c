#include "src/document/editor.h"

#include "importers/parts/attachments.h"
#include "src/document/history.h"
#include "src/document/part-files.h"

#include <glib/gi18n-lib.h>

struct _CsEditor {
  GObject parent_instance;

  CsSelection *selection;
  CsRevision current;
  CsHistory history;
  gboolean locked;

  guint depth;        /* How many steps have begun and not ended */
  CsHistoryStep edit; /* The outermost step that is under way */

  CsPartFiles part_files;
  CsScene *saved_scene;  /* The version that is on disk; NULL if none is, after a recovery */
  GBytes *scene_on_disk; /* The scene's file as it was last read or written; may be NULL */
};

G_DEFINE_FINAL_TYPE (CsEditor, cs_editor, G_TYPE_OBJECT)

typedef enum {
  PROP_EDITING = 1,
  PROP_MODIFIED,
  PROP_UNDO_LABEL,
  PROP_REDO_LABEL,
} Property;

static GParamSpec *properties[PROP_REDO_LABEL + 1];
static guint revised_signal;
static guint committed_signal;

/* Every property depends on the history and on whether a step is under way, so they change together. */
static void
notify_all (CsEditor *self)
{
  g_object_freeze_notify (G_OBJECT (self));
  for (guint i = 1; i < G_N_ELEMENTS (properties); i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
  g_object_thaw_notify (G_OBJECT (self));
}

static void
commit (CsEditor *self)
{
  g_signal_emit (self, committed_signal, 0);
  notify_all (self);
}

static void
set_saved_scene (CsEditor *self, CsScene *scene, GBytes *on_disk)
{
  cs_scene_set (&self->saved_scene, scene);
  g_clear_pointer (&self->scene_on_disk, g_bytes_unref);
  self->scene_on_disk = on_disk != NULL ? g_bytes_ref (on_disk) : NULL;
}

static void
clear (CsEditor *self)
{
  self->depth = 0;
  cs_history_step_clear (&self->edit);
  cs_history_clear (&self->history);
  cs_revision_clear (&self->current);
  cs_part_files_clear (&self->part_files);
  set_saved_scene (self, NULL, NULL);
}

static void
cs_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsEditor *self = CS_EDITOR (object);

  switch ((Property) id) {
  case PROP_EDITING:
    g_value_set_boolean (value, cs_editor_is_editing (self));
    break;
  case PROP_MODIFIED:
    g_value_set_boolean (value, cs_editor_is_modified (self));
    break;
  case PROP_UNDO_LABEL:
    g_value_set_string (value, cs_editor_peek_step (self, FALSE));
    break;
  case PROP_REDO_LABEL:
    g_value_set_string (value, cs_editor_peek_step (self, TRUE));
    break;
  }
}

static void
cs_editor_finalize (GObject *object)
{
  CsEditor *self = CS_EDITOR (object);

  clear (self);
  g_object_unref (self->selection);
  G_OBJECT_CLASS (cs_editor_parent_class)->finalize (object);
}

static void
cs_editor_class_init (CsEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cs_editor_finalize;
  object_class->get_property = cs_editor_get_property;

  properties[PROP_EDITING] = g_param_spec_boolean ("editing", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  properties[PROP_UNDO_LABEL] = g_param_spec_string ("undo-label", NULL, NULL, NULL, CS_PARAM_READ_ONLY);
  properties[PROP_REDO_LABEL] = g_param_spec_string ("redo-label", NULL, NULL, NULL, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  revised_signal =
    g_signal_new ("revised", CS_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  committed_signal =
    g_signal_new ("committed", CS_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_editor_init (CsEditor *self)
{
}

CsEditor *
cs_editor_new (CsSelection *selection)
{
  CsEditor *self = g_object_new (CS_TYPE_EDITOR, NULL);

  self->selection = g_object_ref (selection);
  return self;
}

void
cs_editor_reset (CsEditor *self, CsScene *scene)
{
  clear (self);
  cs_scene_set (&self->current.scene, scene);
  set_saved_scene (self, scene, scene->source);
  notify_all (self);
}

void
cs_editor_follow_reading (CsEditor *self, CsScene *again, CsScene *shown, gboolean is_stale)
{
  g_autoptr (GPtrArray) others = cs_history_list_revisions (&self->history);

  gboolean keeps_history = TRUE;

  /* While the history has no other version of the scene itself, any reading can stand for the one before. */
  for (guint i = 0; i < others->len; i++) {
    CsRevision *other = g_ptr_array_index (others, i);

    if (other->scene == self->current.scene)
      cs_scene_set (&other->scene, again);
    else
      keeps_history = !is_stale && cs_editor_is_read_back (self, again);
  }
  cs_scene_set (&self->current.scene, again);
  set_saved_scene (self, again, again->source);

  if (!cs_part_files_follow_reading (&self->part_files, shown, &self->current, others) || !keeps_history)
    cs_history_clear (&self->history);
  notify_all (self);
}

/* The recovered contents are one step away from what the file held. */
static void
recover_part_file (CsEditor *self, const CsSaveFile *file)
{
  g_autoptr (CsAttachment) saved =
    file->expected != NULL ? cs_attachment_parse (file->kind, file->expected, file->path) : NULL;
  g_autoptr (CsAttachment) edited = cs_attachment_parse (file->kind, file->contents, file->path);
  guint index = cs_part_files_add (&self->part_files, file->name, file->kind, saved);
  CsHistoryStep edit = { .label = _ ("Recover Edits"),
                         .before = { cs_revision_copy (&self->current), CS_ELEMENT_NONE } };

  cs_part_files_set_saved (&self->part_files, index, file->path, file->expected);
  cs_part_files_set (&self->part_files, &self->current, index, edited);
  edit.after = (CsSnapshot){ cs_revision_copy (&self->current), CS_ELEMENT_NONE };
  cs_history_add (&self->history, &edit);
}

void
cs_editor_recover (CsEditor *self, const CsSave *recovered)
{
  for (guint i = 0; i < recovered->files->len; i++) {
    const CsSaveFile *file = &g_array_index (recovered->files, CsSaveFile, i);

    if (!cs_save_file_is_scene (file))
      recover_part_file (self, file);
    else
      set_saved_scene (self, NULL, file->expected);
  }
  notify_all (self);
}

CsScene *
cs_editor_get_scene (CsEditor *self)
{
  return self->current.scene;
}

CsScene *
cs_editor_apply_part_edits (CsEditor *self, CsScene *scene)
{
  return cs_part_files_apply (&self->part_files, &self->current, scene);
}

/* Makes a copy of @revision the present one. An attachment from before a save to another folder still names
 * its old file, so it is read again. */
static void
go_to (CsEditor *self, const CsRevision *revision)
{
  cs_revision_clear (&self->current);
  self->current = cs_revision_copy (revision);

  for (guint i = 0; i < self->part_files.len; i++) {
    const CsAttachment *attachment = cs_part_files_get (&self->part_files, &self->current, i);
    const char *path = self->part_files.items[i].path;
    g_autoptr (CsAttachment) moved = NULL;

    if (cs_attachment_get_own_bytes (attachment) == NULL || g_strcmp0 (attachment->file, path) == 0)
      continue;
    moved = cs_attachment_parse (attachment->kind, attachment->bytes, path);
    cs_part_files_set (&self->part_files, &self->current, i, moved);
  }
  g_signal_emit (self, revised_signal, 0);
}

void
cs_editor_begin (CsEditor *self, const char *label)
{
  if (self->depth++ > 0)
    return;
  self->edit = (CsHistoryStep){
    .label = label, .before = { cs_revision_copy (&self->current), cs_selection_get_main (self->selection) }
  };
  notify_all (self);
}

/* Makes each attachment that the step has changed what it will be once it has been written and read again,
 * with its lines numbered. Returns whether any file has other contents than before the step. */
static gboolean
write_through (CsEditor *self)
{
  gboolean changed = FALSE;

  for (guint i = 0; i < self->part_files.len; i++) {
    const CsAttachment *before = cs_part_files_get (&self->part_files, &self->edit.before.revision, i);
    const CsAttachment *after = cs_part_files_get (&self->part_files, &self->current, i);
    g_autoptr (GBytes) bytes = after != before ? cs_attachment_write (after) : NULL;
    g_autoptr (CsAttachment) written = NULL;

    if (bytes == NULL)
      continue;
    written = cs_attachment_parse (after->kind, bytes, self->part_files.items[i].path);
    cs_part_files_set (&self->part_files, &self->current, i, written);
    changed |= !cs_bytes_equal0 (cs_attachment_get_own_bytes (before), bytes);
  }
  return changed;
}

static void
roll_back (CsEditor *self)
{
  CsHistoryStep edit = self->edit;

  self->depth = 0;
  self->edit = (CsHistoryStep){ 0 };
  go_to (self, &edit.before.revision);
  cs_history_step_clear (&edit);
  notify_all (self);
}

void
cs_editor_end (CsEditor *self)
{
  gboolean changes_parts;

  if (self->depth == 0 || --self->depth > 0)
    return;

  changes_parts = write_through (self);
  if (!changes_parts && cs_scene_has_same_content (self->edit.before.revision.scene, self->current.scene)) {
    roll_back (self);
    return;
  }

  self->edit.after =
    (CsSnapshot){ cs_revision_copy (&self->current), cs_selection_get_main (self->selection) };
  cs_history_add (&self->history, &self->edit);
  self->edit = (CsHistoryStep){ 0 };
  if (changes_parts)
    g_signal_emit (self, revised_signal, 0);
  commit (self);
}

void
cs_editor_cancel (CsEditor *self)
{
  if (self->depth > 0)
    roll_back (self);
}

gboolean
cs_editor_is_editing (CsEditor *self)
{
  return self->depth > 0;
}

void
cs_editor_set_scene (CsEditor *self, CsScene *scene)
{
  g_return_if_fail (self->depth > 0);

  cs_scene_set (&self->current.scene, scene);
  g_signal_emit (self, revised_signal, 0);
}

void
cs_editor_set_part_attachment (CsEditor *self, const CsActor *part, CsAttachment *attachment)
{
  guint index = cs_part_files_find (&self->part_files, part->name, attachment->kind);

  g_return_if_fail (self->depth > 0);

  if (index == CS_NO_INDEX)
    index = cs_part_files_add (&self->part_files, part->name, attachment->kind,
                               cs_actor_get_attachment (part, attachment->kind));
  cs_part_files_set (&self->part_files, &self->current, index, attachment);
  g_signal_emit (self, revised_signal, 0);
}

void
cs_editor_set_locked (CsEditor *self, gboolean locked)
{
  if (locked == self->locked)
    return;
  self->locked = locked;
  notify_all (self);
}

const char *
cs_editor_peek_step (CsEditor *self, gboolean redo)
{
  const CsHistoryStep *edit =
    self->depth == 0 && !self->locked ? cs_history_peek (&self->history, redo) : NULL;

  return edit != NULL ? edit->label : NULL;
}

void
cs_editor_take_step (CsEditor *self, gboolean redo)
{
  const CsHistoryStep *edit = cs_history_peek (&self->history, redo);
  const CsSnapshot *snapshot;

  if (cs_editor_peek_step (self, redo) == NULL)
    return;
  snapshot = redo ? &edit->after : &edit->before;
  cs_history_move (&self->history, redo);
  go_to (self, &snapshot->revision);
  cs_selection_restore (self->selection, snapshot->selected);
  commit (self);
}

gboolean
cs_editor_is_scene_modified (CsEditor *self)
{
  return self->current.scene != self->saved_scene;
}

gboolean
cs_editor_is_part_modified (CsEditor *self, const char *part, CsAttachmentKind kind)
{
  guint index = cs_part_files_find (&self->part_files, part, kind);

  return index != CS_NO_INDEX && cs_part_files_is_modified (&self->part_files, &self->current, index);
}

gboolean
cs_editor_is_modified (CsEditor *self)
{
  for (guint i = 0; i < self->part_files.len; i++) {
    if (cs_part_files_is_modified (&self->part_files, &self->current, i))
      return TRUE;
  }
  return cs_editor_is_scene_modified (self);
}

gboolean
cs_editor_has_saved (CsEditor *self, const CsScene *again)
{
  return again->source != NULL && cs_bytes_equal0 (again->source, self->scene_on_disk);
}

gboolean
cs_editor_is_read_back (CsEditor *self, const CsScene *again)
{
  return cs_editor_has_saved (self, again) &&
         cs_format_options_equal (again->options, self->current.scene->options);
}

CsSave *
cs_editor_list_unsaved (CsEditor *self, CsLibraryIndex *index)
{
  CsSave *save = cs_save_new (index);

  /* Undoing past the start of a file that has been saved since leaves it empty. */
  g_autoptr (GBytes) nothing = g_bytes_new ("", 0);

  if (cs_editor_is_scene_modified (self))
    cs_save_add_level (save, self->current.scene, self->current.scene->file, self->scene_on_disk);
  for (guint i = 0; i < self->part_files.len; i++) {
    const CsPartFile *file = &self->part_files.items[i];
    GBytes *contents = cs_attachment_get_own_bytes (cs_part_files_get (&self->part_files, &self->current, i));

    if (cs_part_files_is_modified (&self->part_files, &self->current, i))
      cs_save_add (save, file->part, file->kind, file->path, contents != NULL ? contents : nothing,
                   file->saved);
  }
  return save;
}

void
cs_editor_mark_saved (CsEditor *self, const CsSave *save)
{
  for (guint i = 0; i < save->files->len; i++) {
    const CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);
    guint index =
      file->level == NULL ? cs_part_files_find (&self->part_files, file->name, file->kind) : CS_NO_INDEX;

    if (file->written && index != CS_NO_INDEX)
      cs_part_files_set_saved (&self->part_files, index, file->path, file->contents);
    else if (file->written && file->level != NULL &&
             cs_scene_get_original (file->level) == cs_scene_get_original (self->current.scene))
      set_saved_scene (self, file->level, file->contents);
  }
  commit (self);
}
