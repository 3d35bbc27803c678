/* How a document stands to its files: what is unsaved, what was saved, and what is read again. */
#include "importers/ldraw/col.h"
#include "src/document/document-private.h"

#include <glib/gi18n-lib.h>

/* The analysis of the open level, also while a probe stands in its place. NULL if something else is open. */
static CsAnalysis *
get_level (const CsDocument *self)
{
  return cs_document_shows_level (self) ? self->analysis : self->probed;
}

void
cs_document_keep_journal (CsDocument *self)
{
  g_autoptr (CsSave) unsaved = cs_document_list_unsaved (self);

  cs_journal_keep (self->journal, self->open.name, self->open.kind == CS_TARGET_FILE, unsaved);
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
  const CsDiagnostics *all = self->analysis->health->diagnostics;

  for (guint i = 0; i < all->len; i++) {
    const CsDraft *draft = all->items[i]->actor_name != NULL
                             ? g_hash_table_lookup (self->drafts, all->items[i]->actor_name)
                             : NULL;

    if (all->items[i]->code == CS_CODE_INVALID_SIZE &&
        (cs_document_shows_level (self) || (draft != NULL && cs_draft_is_modified (draft))))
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
  cs_document_conclude (self);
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
  cs_document_keep_journal (self);
}

/* The level has been read from the recovered bytes already. */
static void
put_back (CsDocument *self, const CsSaveFile *file)
{
  CsEdit edit = { _ ("Recover Edits"),
                  g_intern_string (file->name),
                  { .selection = CS_ELEMENT_NONE },
                  { .selection = CS_ELEMENT_NONE } };
  CsDraft *draft;

  if (cs_document_shows_level (self)) {
    set_saved_level (self, NULL, file->expected);
    return;
  }
  draft = cs_drafts_ensure (self->drafts, file->name, NULL);
  set_saved_draft (draft, file->path, file->expected);
  cs_collider_desc_set (&edit.before.collider, draft->saved);
  edit.after.collider = cs_col_parse (file->contents, file->path);
  cs_document_show_draft (self, edit.part, edit.after.collider);
  cs_history_add (&self->history, &edit);
}

static gboolean
is_as_saved (const CsDocument *self, const CsScene *again)
{
  return self->level_on_disk != NULL && again->source != NULL &&
         g_bytes_equal (again->source, self->level_on_disk);
}

/* Whether @again is the level of @own read back, with nothing new but the lines and problems of its file. */
static gboolean
is_read_back (const CsDocument *self, const CsAnalysis *own, const CsScene *again)
{
  return is_as_saved (self, again) && own->runtime->changed_file == NULL &&
         cs_format_options_equal (again->options, own->scene->options);
}

gboolean
cs_document_accepts_reload (CsDocument *self, const CsAnalysis *analysis)
{
  CsAnalysis *own = get_level (self);

  if (own == NULL)
    return TRUE;
  if (!cs_document_is_modified (self))
    return self->probed == NULL || !is_read_back (self, own, analysis->scene);
  if (!is_as_saved (self, analysis->scene)) {
    CsAnalysis **slot = own == self->probed ? &self->probed : &self->analysis;

    *slot = cs_analysis_new_stale (own, analysis->scene->file);
    cs_analysis_unref (own);
  }
  return FALSE;
}

void
cs_document_adopt_analysis (CsDocument *self, CsAnalysis *analysis, gboolean same)
{
  g_autoptr (CsAnalysis) before = self->analysis;
  gboolean was_level = cs_document_shows_level (self);

  self->analysis = cs_analysis_ref (analysis);
  if (same && was_level && is_read_back (self, before, analysis->scene))
    cs_history_replace_level (&self->history, before->scene, analysis->scene);
  else if (!same || cs_document_shows_level (self))
    cs_document_clear_edits (self);
  if (cs_document_shows_level (self))
    set_saved_level (self, analysis->scene, analysis->scene->source);

  if (g_hash_table_size (self->drafts) > 0) {
    CsScene *scene = cs_scene_copy (analysis->scene);

    if (!cs_drafts_carry_over (self->drafts, scene))
      cs_history_clear (&self->history);
    cs_document_show_scene (self, scene);
  }
  for (guint i = 0; self->recovery != NULL && i < self->recovery->save->files->len; i++)
    put_back (self, &g_array_index (self->recovery->save->files, CsSaveFile, i));
  if (self->recovery != NULL)
    cs_journal_retire (self->journal, g_steal_pointer (&self->recovery));
  cs_document_keep_journal (self);
}
