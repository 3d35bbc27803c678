#include "importers/formats.h"
#include "src/document/document-private.h"

#include <glib/gi18n-lib.h>

/* Long enough for an editor to finish writing, and for the stale colours to be seen. */
#define RELOAD_DELAY_MS 700

typedef struct {
  CsTarget target;
  CsLibraryIndex *index;
  gboolean fresh;
  gboolean same; /* The target is the open one, though its probe may be another */
  gboolean fill;
  CsFormatOptions options;
  CsFormatOptions own_options;
  GBytes *contents;      /* May be NULL */
  CsTransform places[2]; /* Of a probe's actors, if it is being read again */

  CsAnalysis *analysis;
  CsSceneSurfaces *surfaces;
  CsFolderMonitor *monitor;
  GError *error;
} Load;

G_DEFINE_FINAL_TYPE (CsDocument, cs_document, G_TYPE_OBJECT)

enum {
  LOADED,
  CHANGED,
  SELECTION_CHANGED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
set_target (CsTarget *target, CsTargetKind kind, const char *name, CsProbeSpec probe)
{
  char *copy = g_strdup (name);

  g_free (target->name);
  *target = (CsTarget){ kind, copy, probe };
}

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  CsTarget *target = &load->target;
  CsImport import = { .index = load->index,
                      .detail = CS_DETAIL_FULL,
                      .work = work,
                      .contents = load->contents,
                      .fill = load->fill,
                      .options = cs_format_options_union (load->options, load->own_options) };
  g_autofree char *absolute = NULL;
  GHashTableIter iter;
  CsScene *scene;
  gpointer source;

  if (target->kind == CS_TARGET_EITHER)
    target->kind = cs_target_is_file (target->name) ? CS_TARGET_FILE : CS_TARGET_PART;
  scene = target->kind == CS_TARGET_FILE ? cs_import_file (import, target->name, &load->error)
                                         : cs_import_part (import, target->name, &load->error);
  if (scene != NULL && cs_scene_has (scene, CS_TRAIT_SINGLE_PART) && target->probe.kind != CS_PROBE_NONE)
    scene = cs_probe_scene_new (import, scene, target->probe, &load->error);
  if (scene == NULL)
    return;
  for (guint i = 0; i < 2 && cs_scene_has (scene, CS_TRAIT_PROBE) && !load->fresh; i++)
    cs_scene_edit_actor (scene, i)->transform = load->places[i];
  absolute = target->kind == CS_TARGET_FILE ? cs_file_resolve_folder_of (target->name) : NULL;
  if (absolute != NULL || !cs_scene_has (scene, CS_TRAIT_ENTITIES))
    set_target (target, target->kind, absolute != NULL ? absolute : scene->name, target->probe);
  for (g_hash_table_iter_init (&iter, scene->sources); g_hash_table_iter_next (&iter, &source, NULL);)
    cs_folder_monitor_add (load->monitor, source);
  load->surfaces = cs_scene_surfaces_new (scene, work);
  load->analysis = load->surfaces != NULL ? cs_analysis_new (scene, work) : NULL;
  cs_scene_unref (scene);
}

static void
free_load (gpointer data)
{
  Load *load = data;

  g_free (load->target.name);
  cs_library_index_unref (load->index);
  g_clear_pointer (&load->contents, g_bytes_unref);
  g_clear_pointer (&load->analysis, cs_analysis_unref);
  g_clear_pointer (&load->surfaces, cs_scene_surfaces_unref);
  g_object_unref (load->monitor);
  g_clear_error (&load->error);
  g_free (load);
}

static gboolean
on_reload_due (gpointer user_data)
{
  CsDocument *self = user_data;

  self->reload_source = 0;
  if (self->next.name == NULL)
    cs_document_reload (self);
  return G_SOURCE_REMOVE;
}

static void
reload_later (CsDocument *self)
{
  g_clear_handle_id (&self->reload_source, g_source_remove);
  self->reload_source = g_timeout_add (RELOAD_DELAY_MS, on_reload_due, self);
}

static gboolean
lies_within (gpointer source, gpointer value, gpointer path)
{
  return cs_file_is_within (source, path);
}

/* A source itself, the zip or folder that holds one, or a file that was missing and has turned up. */
static gboolean
depends_on (const CsAnalysis *analysis, const char *path)
{
  const CsScene *scene = analysis->scene;
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *part = cs_name_with_suffix (name, ".dat");

  if (g_hash_table_find (scene->sources, lies_within, (gpointer) path) != NULL)
    return TRUE;
  for (guint i = 0;
       i < scene->actors.len && (cs_name_has_suffix (name, ".col") || cs_name_has_suffix (name, ".dat"));
       i++) {
    if (g_ascii_strcasecmp (part, cs_scene_get_actor (scene, i)->name) == 0)
      return TRUE;
  }
  return cs_library_wants_file (name) &&
         cs_diagnostics_find (analysis->health->diagnostics, CS_CODE_UNRESOLVED_REFERENCE) != NULL;
}

static void
on_file_changed (CsDocument *self, const char *path)
{
  if (!depends_on (self->analysis, path))
    return;
  reload_later (self);
  if (self->analysis->runtime->changed_file == NULL && !g_hash_table_contains (self->written, path)) {
    cs_document_set_analysis (self, cs_analysis_new_stale (self->analysis, path));
    g_signal_emit (self, signals[CHANGED], 0);
  }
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

static void
adopt (CsDocument *self, const Load *load)
{
  gboolean fresh = load->fresh || self->probed != NULL;

  g_clear_pointer (&self->probed, cs_analysis_unref);
  if (fresh || !has_same_actors (self->analysis->scene, load->analysis->scene)) {
    g_array_set_size (self->selected, 0);
    self->plane = CS_NO_INDEX;
  }
  set_target (&self->open, load->target.kind, load->target.name, load->target.probe);
  self->own_options = load->own_options;
  g_clear_pointer (&self->surfaces, cs_scene_surfaces_unref);
  self->surfaces = cs_scene_surfaces_ref (load->surfaces);
  cs_document_adopt_analysis (self, load->analysis, load->same);
  cs_document_clamp_selection (self);
  if (load->fresh)
    g_clear_handle_id (&self->reload_source, g_source_remove);
  g_set_object (&self->monitor, load->monitor);
  g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);

  g_signal_emit (self, signals[LOADED], 0, fresh);
  g_signal_emit (self, signals[CHANGED], 0);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static void
give_up (CsDocument *self, const GError *error)
{
  g_signal_emit (self, signals[CHANGED], 0);
  if (error != NULL)
    g_signal_emit (self, signals[FAILED], 0, error->message);
}

static void
finish_load (gpointer owner, CsJob *job, gpointer data)
{
  CsDocument *self = owner;
  const Load *load = data;

  if (job != self->job)
    return;
  self->job = NULL;
  g_clear_pointer (&self->next.name, g_free);

  if (self->edit_depth > 0)
    reload_later (self);
  else if (load->analysis != NULL && !cs_job_is_cancelled (job) &&
           (load->fresh || cs_document_accepts_reload (self, load->analysis)))
    adopt (self, load);
  else
    give_up (self, cs_job_is_cancelled (job) ? NULL : load->error);
  g_clear_pointer (&self->recovery, cs_recovery_free);
}

void
cs_document_cancel_open (CsDocument *self)
{
  if (self->next.name == NULL)
    return;
  cs_job_cancel (g_steal_pointer (&self->job));
  g_clear_pointer (&self->next.name, g_free);
  g_clear_pointer (&self->recovery, cs_recovery_free);
}

void
cs_document_reload (CsDocument *self)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  const CsTarget *target = self->next.name != NULL ? &self->next : &self->open;
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  Load *load;

  if (self->index == NULL || target->name == NULL)
    return;
  load = g_new (Load, 1);
  *load = (Load){
    .target = { target->kind, g_strdup (target->name), target->probe },
    .index = cs_library_index_ref (self->index),
    .fresh = target == &self->next,
    .same = target == &self->open || self->next_is_same,
    .fill = self->fills,
    .options = self->options,
    .own_options = target == &self->open    ? self->own_options
                   : self->recovery != NULL ? self->recovery->options
                                            : (CsFormatOptions){ 0 },
    .contents = self->recovery != NULL
                  ? g_bytes_ref (g_array_index (self->recovery->save->files, CsSaveFile, 0).contents)
                  : NULL,
    .monitor = cs_folder_monitor_new (),
  };
  for (guint i = 0; i < 2 && self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_PROBE);
       i++)
    load->places[i] = cs_analysis_get_actor (self->analysis, i)->transform;
  name = g_filename_display_basename (target->name);
  title = g_strdup_printf (_ ("Opening %s"), name);
  g_clear_handle_id (&self->reload_source, g_source_remove);
  cs_job_cancel (self->job);
  self->job = cs_job_start (self->jobs, title, &funcs, self, load);
}

static void
cs_document_finalize (GObject *object)
{
  CsDocument *self = CS_DOCUMENT (object);

  g_clear_handle_id (&self->reload_source, g_source_remove);
  g_clear_object (&self->monitor);
  cs_document_clear_edits (self);
  g_hash_table_unref (self->drafts);
  g_hash_table_unref (self->written);
  g_array_unref (self->selected);
  g_object_unref (self->journal);
  g_clear_pointer (&self->recovery, cs_recovery_free);
  g_clear_pointer (&self->analysis, cs_analysis_unref);
  g_clear_pointer (&self->probed, cs_analysis_unref);
  g_clear_pointer (&self->surfaces, cs_scene_surfaces_unref);
  g_clear_pointer (&self->index, cs_library_index_unref);
  g_object_unref (self->jobs);
  g_free (self->open.name);
  g_free (self->next.name);
  G_OBJECT_CLASS (cs_document_parent_class)->finalize (object);
}

static void
cs_document_class_init (CsDocumentClass *klass)
{
  const GType type = CS_TYPE_DOCUMENT;

  G_OBJECT_CLASS (klass)->finalize = cs_document_finalize;
  signals[LOADED] =
    g_signal_new ("loaded", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  signals[CHANGED] = g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SELECTION_CHANGED] =
    g_signal_new ("selection-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] =
    g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_document_init (CsDocument *self)
{
  self->selected = g_array_new (FALSE, FALSE, sizeof (CsElement));
  self->fills = TRUE;
  self->drafts = cs_drafts_new ();
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
on_journal_failed (CsDocument *self, const char *message)
{
  g_signal_emit (self, signals[FAILED], 0, message);
}

CsDocument *
cs_document_new (GListStore *jobs)
{
  CsDocument *self = g_object_new (CS_TYPE_DOCUMENT, NULL);

  self->jobs = g_object_ref (jobs);
  self->journal = cs_journal_new (jobs);
  g_signal_connect_object (self->journal, "failed", G_CALLBACK (on_journal_failed), self, G_CONNECT_SWAPPED);
  return self;
}

GListStore *
cs_document_get_jobs (CsDocument *self)
{
  return self->jobs;
}

void
cs_document_set_index (CsDocument *self, CsLibraryIndex *index)
{
  g_clear_pointer (&self->index, cs_library_index_unref);
  self->index = cs_library_index_ref (index);
  cs_document_reload (self);
}

static void
open_with (CsDocument *self, CsTargetKind kind, const char *target, CsRecovery *recovery)
{
  set_target (&self->next, kind, target, (CsProbeSpec){ CS_PROBE_NONE, NULL, 0 });
  self->next_is_same = FALSE;
  g_clear_pointer (&self->recovery, cs_recovery_free);
  self->recovery = recovery;
  cs_document_reload (self);
}

void
cs_document_open (CsDocument *self, CsTargetKind kind, const char *target)
{
  open_with (self, kind, target, NULL);
}

void
cs_document_recover (CsDocument *self, CsRecovery *recovery)
{
  open_with (self, recovery->is_file ? CS_TARGET_FILE : CS_TARGET_PART, recovery->target, recovery);
}

CsAnalysis *
cs_document_get_analysis (CsDocument *self)
{
  return self->analysis;
}

const char *
cs_document_get_part (CsDocument *self)
{
  const CsTarget *target = self->next.name != NULL ? &self->next : &self->open;

  return target->kind == CS_TARGET_PART ? target->name : NULL;
}

const char *
cs_document_get_file (CsDocument *self)
{
  return self->open.kind == CS_TARGET_FILE ? self->open.name : NULL;
}

gboolean
cs_document_has_target (CsDocument *self)
{
  return self->next.name != NULL || self->open.name != NULL;
}

float
cs_document_get_tolerance (CsDocument *self)
{
  return self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_CLASH_TOLERANCE)
           ? self->tolerance
           : 0;
}

void
cs_document_set_tolerance (CsDocument *self, float tolerance)
{
  self->tolerance = tolerance;
  g_signal_emit (self, signals[CHANGED], 0);
}

void
cs_document_set_fills (CsDocument *self, gboolean fills)
{
  self->fills = fills;
  cs_document_reload (self);
}

void
cs_document_read_with_option (CsDocument *self, const char *name)
{
  self->own_options = cs_format_options_with (self->own_options, name, TRUE);
  cs_document_reload (self);
}

void
cs_document_set_option (CsDocument *self, const char *name, gboolean on)
{
  self->options = cs_format_options_with (self->options, name, on);
  cs_document_reload (self);
}

void
cs_document_list_diagnostics (CsDocument *self, CsDiagnostics *diagnostics)
{
  if (self->analysis != NULL)
    cs_analysis_list_diagnostics (self->analysis, cs_document_get_tolerance (self), diagnostics);
}

/* An object is probed as it has been edited, so nothing is read again. The probe stays where it is. */
static void
probe_object (CsDocument *self, CsProbeSpec spec)
{
  CsAnalysis *before = self->analysis;
  gboolean was_probing = self->probed != NULL;
  CsScene *scene;

  if (!was_probing)
    self->probed = cs_analysis_ref (before);
  self->object_probe = spec;
  if (spec.kind == CS_PROBE_NONE) {
    cs_document_set_analysis (self, g_steal_pointer (&self->probed));
  } else {
    scene = cs_probe_scene_new_for_object (self->probed->scene, spec);
    if (was_probing)
      cs_scene_edit_actor (scene, 1)->transform = cs_scene_get_actor (before->scene, 1)->transform;
    cs_document_show_scene (self, scene);
  }
  g_array_set_size (self->selected, 0);
  g_signal_emit (self, signals[LOADED], 0, !was_probing || self->probed == NULL);
  g_signal_emit (self, signals[CHANGED], 0);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
cs_document_set_probe (CsDocument *self, CsProbeSpec spec)
{
  const CsTarget *target = self->next.name != NULL ? &self->next : &self->open;

  if (self->probed != NULL ||
      (self->analysis != NULL && cs_scene_has (self->analysis->scene, CS_TRAIT_VOLUMES))) {
    if (self->edit_depth == 0)
      probe_object (
        self, (CsProbeSpec){ spec.kind == CS_PROBE_PART ? CS_PROBE_POINT : spec.kind, NULL, spec.radius });
    return;
  }

  self->next_is_same |= target == &self->open;

  /* A sphere that only grows stays where it is. */
  if (target == &self->open && spec.kind == CS_PROBE_SPHERE && target->probe.kind == CS_PROBE_SPHERE)
    self->open.probe = spec;
  else
    set_target (&self->next, target->kind, target->name, spec);
  cs_document_reload (self);
}

CsProbeSpec
cs_document_get_probe (CsDocument *self)
{
  if (self->probed != NULL)
    return self->object_probe;
  return self->next.name != NULL ? self->next.probe : self->open.probe;
}

void
cs_document_move (CsDocument *self, guint actor, const CsTransform *transform)
{
  CsScene *scene = cs_scene_copy (self->analysis->scene);

  cs_scene_edit_actor (scene, actor)->transform = *transform;
  cs_document_show_scene (self, scene);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
cs_document_set_analysis (CsDocument *self, CsAnalysis *analysis)
{
  g_autoptr (CsAnalysis) before = self->analysis;
  g_autoptr (CsSceneSurfaces) surfaces = self->surfaces;
  g_auto (CsSceneDiff) diff = cs_scene_diff (before->scene, analysis->scene);

  self->analysis = analysis;
  self->surfaces = cs_scene_surfaces_update (surfaces, &diff);
}

CsSceneSurfaces *
cs_document_get_surfaces (CsDocument *self)
{
  return self->surfaces;
}
