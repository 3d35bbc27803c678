#include "src/document/document.h"

#include "src/library/boxed-types.h"

#include <glib/gi18n-lib.h>

struct _CsDocument {
  GObject parent_instance;

  GListStore *jobs;
  CsLoader *loader;
  CsSelection *selection;
  CsEditor *editor;
  CsJournal *journal;
  CsReviewer *reviewer;
  GHashTable *written; /* Paths that we saved to. A change to one marks nothing stale */

  /* What is shown: the probe if there is one, and else the editor's scene, with the edits of their parts. */
  CsScene *probe;
  CsAnalysis *analysis;
  CsSceneSurfaces *surfaces;
  float tolerance;
  gboolean tests_colliders;
};

G_DEFINE_FINAL_TYPE (CsDocument, cs_document, G_TYPE_OBJECT)

typedef enum {
  PROP_ANALYSIS = 1,
  PROP_MODIFIED,
  PROP_REVIEW,
  PROP_TESTS_COLLIDERS,
  PROP_TOLERANCE,
} Property;

static GParamSpec *properties[PROP_TOLERANCE + 1];

static guint changed_signal;
static guint leaving_signal;
static guint loaded_signal;
static guint failed_signal;

static void
notify (CsDocument *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

/* Holds back notifications until thaw(), so that listeners see the analysis and the selection change
 * together. */
static void
freeze (CsDocument *self)
{
  g_object_freeze_notify (G_OBJECT (self));
  g_object_freeze_notify (G_OBJECT (self->editor));
  g_object_freeze_notify (G_OBJECT (self->selection));
}

static void
thaw (CsDocument *self)
{
  g_object_thaw_notify (G_OBJECT (self->editor));
  g_object_thaw_notify (G_OBJECT (self));
  g_object_thaw_notify (G_OBJECT (self->selection));
}

static void
update_reviewer (CsDocument *self)
{
  CsScene *scene = self->analysis != NULL ? self->analysis->scene : NULL;

  cs_reviewer_set_model (self->reviewer,
                         scene != NULL && cs_scene_has (scene, CS_TRAIT_MANY_PARTS) ? scene : NULL,
                         cs_editor_is_editing (self->editor));
}

static void
on_reviewed (CsDocument *self)
{
  notify (self, PROP_REVIEW);
}

/* Takes over @analysis and @surfaces. */
static void
show (CsDocument *self, CsAnalysis *analysis, CsSceneSurfaces *surfaces)
{
  freeze (self);
  g_clear_pointer (&self->analysis, cs_analysis_unref);
  g_clear_pointer (&self->surfaces, cs_scene_surfaces_unref);
  self->analysis = analysis;
  self->surfaces = surfaces;
  cs_selection_set_scene (self->selection, analysis->scene);
  update_reviewer (self);
  notify (self, PROP_REVIEW);
  notify (self, PROP_ANALYSIS);
  thaw (self);
}

/* Shows the probe or the editor's scene, with the edits of its parts. What has not changed is reused from
 * @before and its @surfaces. */
static void
show_after (CsDocument *self, CsAnalysis *before, CsSceneSurfaces *surfaces)
{
  g_autoptr (CsScene) scene = cs_editor_apply_part_edits (
    self->editor, self->probe != NULL ? self->probe : cs_editor_get_scene (self->editor));
  g_auto (CsSceneDiff) diff = cs_scene_diff (before->scene, scene);

  show (self, scene != before->scene ? cs_analysis_update (before, scene) : cs_analysis_ref (before),
        cs_scene_surfaces_update (surfaces, &diff));
}

static void
update_analysis (CsDocument *self)
{
  show_after (self, self->analysis, self->surfaces);
}

static void
mark_stale (CsDocument *self, const char *path)
{
  show (self, cs_analysis_new_stale (self->analysis, path), cs_scene_surfaces_ref (self->surfaces));
}

static gboolean
is_stale (const CsDocument *self)
{
  return self->analysis != NULL && self->analysis->runtime->changed_file != NULL;
}

/* @probe may be NULL. Undo and redo are locked during a probe that cannot be edited, since they would change
 * a scene that is not shown. */
static void
set_probe_scene (CsDocument *self, CsScene *probe)
{
  cs_scene_set (&self->probe, probe);
  cs_editor_set_locked (self->editor, probe != NULL && probe->caps.stores == 0);
}

static void
keep_journal (CsDocument *self)
{
  g_autoptr (CsSave) unsaved = cs_document_list_unsaved (self);
  const CsTarget *open = cs_loader_get_open (self->loader);
  const CsScene *scene = cs_editor_get_scene (self->editor);
  CsFormatOptions options = { 0 };

  /* The options that the window sets for every target are left to the window that recovers it. */
  if (scene != NULL)
    options = cs_format_options_without (scene->options, cs_loader_get_options (self->loader));

  cs_journal_keep (self->journal, open->name, open->kind == CS_TARGET_FILE, options, unsaved);
}

static void
on_file_changed (CsDocument *self, const char *path)
{
  cs_reviewer_notice_change (self->reviewer, path);
  if (!cs_analysis_depends_on (self->analysis, path))
    return;
  cs_loader_reload_later (self->loader);
  if (!is_stale (self) && !g_hash_table_contains (self->written, path))
    mark_stale (self, path);
}

/* Actors are known by their position, which means nothing once lines have been added or removed. */
static gboolean
has_same_actors (const CsScene *a, const CsScene *b)
{
  for (guint i = 0; a->actors.len == b->actors.len && i < a->actors.len; i++) {
    if (!g_str_equal (cs_scene_get_actor (a, i)->name, cs_scene_get_actor (b, i)->name))
      return FALSE;
  }
  return a->actors.len == b->actors.len;
}

/* Hands @loaded to the editor. @request is what it was loaded for, or NULL if it was read again. */
static void
pass_to_editor (CsDocument *self, const CsLoaded *loaded, CsLoadRequest *request)
{
  if (request == NULL || request->keeps_edits) {
    cs_editor_follow_reading (self->editor, loaded->scene, loaded->shown.analysis->scene, is_stale (self));
  } else {
    cs_editor_reset (self->editor, loaded->scene);
  }

  /* With no history left, a later change to a file that we saved counts as someone else's again. */
  if (cs_editor_peek_step (self->editor, FALSE) == NULL && cs_editor_peek_step (self->editor, TRUE) == NULL)
    g_hash_table_remove_all (self->written);

  if (request != NULL && request->recovery != NULL) {
    cs_editor_recover (self->editor, request->recovery->save);
    cs_journal_retire (self->journal, g_steal_pointer (&request->recovery));
  }
}

/* A copy of @again, a new reading of @probe, with its actors where the user has put them. */
static CsScene *
place_like (CsScene *again, const CsScene *probe)
{
  CsScene *placed = cs_scene_copy (again);

  for (guint i = 0; i < placed->actors.len; i++)
    cs_scene_edit_actor (placed, i)->transform = cs_scene_get_actor (probe, i)->transform;
  return placed;
}

static void
adopt (CsDocument *self, const CsLoaded *loaded, CsLoadRequest *request)
{
  CsScene *shown = loaded->shown.analysis->scene;
  gboolean has_probe = shown != loaded->scene;
  gboolean fresh = request != NULL || has_probe != (self->probe != NULL);
  g_autoptr (CsScene) probe = !has_probe ? NULL
                              : fresh    ? cs_scene_ref (shown)
                                         : place_like (shown, self->probe);

  if (request != NULL && !request->keeps_edits && self->analysis != NULL)
    g_signal_emit (self, leaving_signal, 0);
  freeze (self);
  if (fresh || !has_same_actors (self->analysis->scene, shown))
    cs_selection_set_many (self->selection, NULL, 0);
  cs_loader_accept (self->loader, loaded);
  set_probe_scene (self, probe);
  pass_to_editor (self, loaded, request);
  show_after (self, loaded->shown.analysis, loaded->shown.surfaces);
  keep_journal (self);
  notify (self, PROP_TOLERANCE);
  g_signal_emit (self, loaded_signal, 0, fresh);
  thaw (self);
}

/* A new reading of the open target does not replace a scene that has unsaved edits of its own: that is marked
 * stale if its file has changed. Nor does it end a probe of volumes, unless a file or an option has
 * changed. */
static void
on_loaded (CsDocument *self, const CsLoaded *loaded, CsLoadRequest *request)
{
  if (request != NULL) {
    adopt (self, loaded, request);
  } else if (cs_editor_is_editing (self->editor)) {
    cs_loader_reload_later (self->loader);
  } else if (cs_editor_is_scene_modified (self->editor)) {
    if (!cs_editor_has_saved (self->editor, loaded->scene))
      mark_stale (self, loaded->scene->file);
  } else if (self->probe == NULL || is_stale (self) ||
             !cs_editor_is_read_back (self->editor, loaded->scene)) {
    adopt (self, loaded, NULL);
  }
}

static void
on_revised (CsDocument *self)
{
  freeze (self);
  cs_document_cancel_open (self);
  update_analysis (self);
  thaw (self);
}

/* A stale scene is read again as soon as its edits have been saved or undone. */
static void
on_committed (CsDocument *self)
{
  keep_journal (self);
  if (is_stale (self) && !cs_document_is_modified (self))
    cs_loader_reload (self->loader);
}

static void
on_editor_changed (CsDocument *self)
{
  update_reviewer (self);
  if (cs_editor_is_editing (self->editor))
    cs_document_cancel_open (self);
  else
    notify (self, PROP_MODIFIED);
}

static void
on_failed (CsDocument *self, const char *message)
{
  g_signal_emit (self, failed_signal, 0, message);
}

static void
cs_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsDocument *self = CS_DOCUMENT (object);

  switch ((Property) id) {
  case PROP_ANALYSIS:
    g_value_set_boxed (value, self->analysis);
    break;
  case PROP_MODIFIED:
    g_value_set_boolean (value, cs_document_is_modified (self));
    break;
  case PROP_REVIEW:
    g_value_set_boxed (value, cs_document_get_review (self));
    break;
  case PROP_TESTS_COLLIDERS:
    g_value_set_boolean (value, self->tests_colliders);
    break;
  case PROP_TOLERANCE:
    g_value_set_float (value, self->tolerance);
    break;
  }
}

static void
cs_document_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsDocument *self = CS_DOCUMENT (object);

  switch (id) {
  case PROP_TESTS_COLLIDERS:
    self->tests_colliders = g_value_get_boolean (value);
    notify (self, PROP_TESTS_COLLIDERS);
    break;
  case PROP_TOLERANCE:
    cs_document_set_tolerance (self, g_value_get_float (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
cs_document_dispatch_properties_changed (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  G_OBJECT_CLASS (cs_document_parent_class)->dispatch_properties_changed (object, n_pspecs, pspecs);
  g_signal_emit (object, changed_signal, 0);
}

static void
cs_document_finalize (GObject *object)
{
  CsDocument *self = CS_DOCUMENT (object);

  g_object_unref (self->loader);
  g_object_unref (self->editor);
  g_object_unref (self->selection);
  g_object_unref (self->journal);
  cs_reviewer_set_model (self->reviewer, NULL, FALSE);
  g_object_unref (self->reviewer);
  g_object_unref (self->jobs);
  g_clear_pointer (&self->probe, cs_scene_unref);
  g_clear_pointer (&self->analysis, cs_analysis_unref);
  g_clear_pointer (&self->surfaces, cs_scene_surfaces_unref);

  g_hash_table_unref (self->written);

  G_OBJECT_CLASS (cs_document_parent_class)->finalize (object);
}

static void
cs_document_class_init (CsDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispatch_properties_changed = cs_document_dispatch_properties_changed;
  object_class->finalize = cs_document_finalize;
  object_class->get_property = cs_document_get_property;
  object_class->set_property = cs_document_set_property;

  properties[PROP_ANALYSIS] =
    g_param_spec_boxed ("analysis", NULL, NULL, CS_TYPE_ANALYSIS, CS_PARAM_READ_ONLY);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  properties[PROP_REVIEW] = g_param_spec_boxed ("review", NULL, NULL, CS_TYPE_REVIEW, CS_PARAM_READ_ONLY);
  properties[PROP_TESTS_COLLIDERS] =
    g_param_spec_boolean ("tests-colliders", NULL, NULL, FALSE, CS_PARAM_WRITABLE);
  properties[PROP_TOLERANCE] =
    g_param_spec_float ("tolerance", NULL, NULL, 0, G_MAXFLOAT, 0, CS_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  changed_signal =
    g_signal_new ("changed", CS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  leaving_signal =
    g_signal_new ("leaving", CS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  loaded_signal = g_signal_new ("loaded", CS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  failed_signal = g_signal_new ("failed", CS_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_document_init (CsDocument *self)
{

  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->selection = cs_selection_new ();
  self->editor = cs_editor_new (self->selection);
  g_signal_connect_object (self->editor, "revised", G_CALLBACK (on_revised), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "committed", G_CALLBACK (on_committed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "notify::editing", G_CALLBACK (on_editor_changed), self,
                           G_CONNECT_SWAPPED);
}

CsDocument *
cs_document_new (GListStore *jobs)
{
  CsDocument *self = g_object_new (CS_TYPE_DOCUMENT, NULL);

  self->jobs = g_object_ref (jobs);
  self->loader = cs_loader_new (jobs);
  g_signal_connect_object (self->loader, "loaded", G_CALLBACK (on_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->loader, "file-changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->loader, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  self->reviewer = cs_reviewer_new (jobs);
  g_signal_connect_object (self->reviewer, "changed", G_CALLBACK (on_reviewed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->reviewer, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  self->journal = cs_journal_new (jobs);
  g_signal_connect_object (self->journal, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
  return self;
}

GListStore *
cs_document_get_jobs (CsDocument *self)
{
  return self->jobs;
}

CsLoader *
cs_document_get_loader (CsDocument *self)
{
  return self->loader;
}

CsEditor *
cs_document_get_editor (CsDocument *self)
{
  return self->editor;
}

CsSelection *
cs_document_get_selection (CsDocument *self)
{
  return self->selection;
}

CsReviewer *
cs_document_get_reviewer (CsDocument *self)
{
  return self->reviewer;
}

gboolean
cs_document_shows_review (CsDocument *self)
{
  return !self->tests_colliders && self->analysis != NULL &&
         cs_scene_has (self->analysis->scene, CS_TRAIT_MANY_PARTS);
}

CsReview *
cs_document_get_review (CsDocument *self)
{
  return cs_document_shows_review (self) && cs_reviewer_get_state (self->reviewer) == CS_REVIEW_CURRENT
           ? cs_reviewer_get_review (self->reviewer)
           : NULL;
}

CsAnalysis *
cs_document_get_analysis (CsDocument *self)
{
  return self->analysis;
}

CsSceneSurfaces *
cs_document_get_surfaces (CsDocument *self)
{
  return self->surfaces;
}

void
cs_document_open_target_async (CsDocument *self, CsTarget target, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  cs_loader_request (
    self->loader,
    (CsLoadRequest){ .target = target, .task = g_task_new (self, cancellable, callback, user_data) });
}

void
cs_document_open_async (CsDocument *self, CsTargetKind kind, const char *target, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  cs_document_open_target_async (self, (CsTarget){ .kind = kind, .name = (char *) target }, cancellable,
                                 callback, user_data);
}

void
cs_document_recover_async (CsDocument *self, CsRecovery *recovery, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  CsTarget target = { .kind = recovery->is_file ? CS_TARGET_FILE : CS_TARGET_PART,
                      .name = recovery->target,
                      .options = recovery->options };

  cs_loader_request (self->loader,
                     (CsLoadRequest){ .target = target,
                                      .recovery = recovery,
                                      .task = g_task_new (self, cancellable, callback, user_data) });
}

gboolean
cs_document_open_finish (CsDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
cs_document_cancel_open (CsDocument *self)
{
  cs_loader_cancel (self->loader);
}

float
cs_document_get_tolerance (CsDocument *self)
{
  if (cs_document_shows_review (self))
    return INFINITY;
  return self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_CLASH_TOLERANCE)
           ? self->tolerance
           : 0;
}

void
cs_document_set_tolerance (CsDocument *self, float tolerance)
{
  if (tolerance == self->tolerance)
    return;
  self->tolerance = tolerance;
  notify (self, PROP_TOLERANCE);
}

CsProbeSpec
cs_document_get_probe (CsDocument *self)
{
  return cs_loader_get_target (self->loader)->probe;
}

/* Volumes are probed as they have been edited, so nothing is read. When only the probe's kind or radius
 * changes, it keeps its position. */
static void
probe_volumes (CsDocument *self, CsProbeSpec spec)
{
  g_autoptr (CsScene) probe = spec.kind != CS_PROBE_NONE
                                ? cs_probe_scene_new_for_object (cs_editor_get_scene (self->editor), spec)
                                : NULL;
  gboolean stays = probe != NULL && self->probe != NULL;

  if (stays)
    cs_scene_edit_actor (probe, 1)->transform = cs_scene_get_actor (self->probe, 1)->transform;

  freeze (self);
  cs_loader_set_open_probe (self->loader, spec);
  cs_selection_set_many (self->selection, NULL, 0);
  set_probe_scene (self, probe);
  update_analysis (self);
  g_signal_emit (self, loaded_signal, 0, !stays);
  thaw (self);
}

void
cs_document_set_probe (CsDocument *self, CsProbeSpec spec)
{
  const CsScene *scene = cs_editor_get_scene (self->editor);
  const CsTarget *target = cs_loader_get_target (self->loader);

  if (scene != NULL && cs_scene_has (scene, CS_TRAIT_VOLUMES)) {
    if (!cs_editor_is_editing (self->editor))
      probe_volumes (
        self, (CsProbeSpec){ spec.kind == CS_PROBE_PART ? CS_PROBE_POINT : spec.kind, NULL, spec.radius });
  } else if (cs_loader_has_request (self->loader) ||
             (spec.kind == CS_PROBE_SPHERE && target->probe.kind == CS_PROBE_SPHERE)) {
    /* A pending request takes the new probe. A sphere that only changes its radius counts as a reload, so
     * that it keeps its position. */
    cs_loader_set_target_probe (self->loader, spec);
    cs_loader_reload (self->loader);
  } else {
    cs_loader_request (self->loader,
                       (CsLoadRequest){ .target = { target->kind, target->name, spec, target->options },
                                        .keeps_edits = TRUE });
  }
}

void
cs_document_move_probe (CsDocument *self, guint actor, const CsTransform *transform)
{
  g_autoptr (CsScene) moved = NULL;

  g_return_if_fail (self->probe != NULL);

  moved = cs_scene_copy (self->probe);
  cs_scene_edit_actor (moved, actor)->transform = *transform;
  set_probe_scene (self, moved);
  update_analysis (self);
}

gboolean
cs_document_is_modified (CsDocument *self)
{
  return cs_editor_is_modified (self->editor);
}

CsSave *
cs_document_list_unsaved (CsDocument *self)
{
  return cs_editor_list_unsaved (self->editor, cs_loader_get_index (self->loader));
}

static void
expect_changes (CsDocument *self, const CsSave *save)
{
  for (guint i = 0; i < save->files->len; i++) {
    const char *path = g_array_index (save->files, CsSaveFile, i).path;

    if (path != NULL)
      g_hash_table_add (self->written, g_strdup (path));
  }
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  CsDocument *self = g_task_get_source_object (task);
  CsSave *save = cs_save_run_finish (result);

  if (!cs_save_needs_answer (save)) {
    expect_changes (self, save);
    cs_editor_mark_saved (self->editor, save);
  }
  g_task_return_pointer (task, save, (GDestroyNotify) cs_save_unref);
}

/* Tells @save where the parts that have no file yet are from. */
static void
note_geometry (CsDocument *self, CsSave *save)
{
  const CsScene *scene = self->analysis->scene;

  for (guint i = 0; i < save->files->len; i++) {
    CsSaveFile *file = &g_array_index (save->files, CsSaveFile, i);

    for (guint actor = 0; file->path == NULL && file->geometry == NULL && actor < scene->actors.len;
         actor++) {
      if (g_str_equal (cs_scene_get_actor (scene, actor)->name, file->name))
        file->geometry = g_strdup (cs_actor_get_geometry_file (cs_scene_get_actor (scene, actor)));
    }
  }
}

void
cs_document_save_async (CsDocument *self, CsSave *save, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_check_cancellable (task, FALSE);
  note_geometry (self, save);
  expect_changes (self, save);
  cs_save_run_async (save, self->jobs, cancellable, on_saved, task);
}

CsSave *
cs_document_save_finish (CsDocument *self, GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
cs_document_abandon (CsDocument *self)
{
  g_autoptr (CsSave) nothing = cs_save_new (NULL);

  cs_journal_keep (self->journal, NULL, FALSE, (CsFormatOptions){ 0 }, nothing);
}

void
cs_document_discard_recovery (CsDocument *self, CsRecovery *recovery)
{
  cs_journal_retire (self->journal, recovery);
  keep_journal (self);
}
