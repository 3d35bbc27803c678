#include "src/library/generation.h"

#include "importers/catalog/catalog.h"
#include "importers/catalog/generate.h"
#include "importers/conn/conn.h"
#include "importers/formats.h"
#include "importers/library/custom-parts.h"
#include "src/library/part-preview.h"

#include <glib/gi18n-lib.h>

/* Two fits that differ by less are as good as each other. */
#define SAME_FIT 0.02f

struct _CsGeneration {
  GObject parent_instance;

  /* The jobs, index, kind, names and given part never change, so workers may read them. */
  GListStore *jobs;
  CsLibraryIndex *index;
  CsAttachmentKind kind;
  GStrv names;
  CsUsage *usage; /* May be NULL */
  CsScene *given; /* The one part, if it is not to be loaded */

  GArray *proposals;
  char *suggestion;
  char *loose_path;
  CsJob *job;
  CsDrawable previews[2];
  CsJob *preview_job;
};

G_DEFINE_FINAL_TYPE (CsGeneration, cs_generation, G_TYPE_OBJECT)

typedef enum {
  PROP_JOB = 1,
  PROP_PROPOSALS,
  PROP_SUGGESTION,
  PROP_PREVIEW,
} Property;

static GParamSpec *properties[PROP_PREVIEW + 1];

static void
notify (CsGeneration *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
clear_proposal (gpointer data)
{
  CsProposal *proposal = data;

  g_free (proposal->name);
  g_free (proposal->description);
  g_free (proposal->problem);
  g_clear_pointer (&proposal->generated, cs_attachment_unref);
}

static GArray *
proposals_new (char *const *names)
{
  GArray *proposals = g_array_new (FALSE, FALSE, sizeof (CsProposal));

  g_array_set_clear_func (proposals, clear_proposal);
  for (; *names != NULL; names++)
    g_array_append_vals (proposals, &(CsProposal){ .name = g_strdup (*names) }, 1);
  return proposals;
}

typedef struct {
  const CsGeneration *source;
  CsRecipe recipe;
  const CsProgress *progress;
  const CsNeighbourhood *neighbourhood; /* For colliders */
  GArray *proposals;
  char *suggestion;
  char *loose_path;
} Batch;

static void
on_generated (guint part, const CsActor *actor, CsAttachment *generated, gpointer user_data)
{
  const Batch *batch = user_data;
  CsProposal *proposal = &g_array_index (batch->proposals, CsProposal, part);
  const CsAttachment *sides[2] = { cs_actor_get_attachment (actor, generated->kind), generated };
  gboolean is_collider = generated->kind == CS_ATTACHMENT_COLLIDER;

  for (CsSide side = 0; side < 2; side++) {
    proposal->counts[side] = cs_attachment_count_items (sides[side]);
    if (is_collider && sides[side] != NULL)
      proposal->scores[side] =
        cs_fit_score (actor->mesh, (const CsColliderDesc *) sides[side], batch->progress);
  }
  if (is_collider)
    proposal->trial = cs_neighbourhood_try (
      batch->neighbourhood, actor,
      (const CsColliderDesc *[]){ actor->collider, (const CsColliderDesc *) generated }, batch->progress);
  if (cs_progress_is_cancelled (batch->progress))
    return;
  proposal->shape = cs_mesh_hash_shape (actor->mesh);
  proposal->description = cs_description_tidy (actor->mesh->source->description);
  if (proposal->counts[CS_SIDE_GENERATED] > 0)
    proposal->generated = cs_attachment_ref (generated);
  if (actor->mesh->source->base.problems.len > 0)
    proposal->problem = g_strdup_printf (_ ("Not all of the part could be read. %s"),
                                         actor->mesh->source->base.problems.items[0]->message);
  else if (proposal->generated == NULL)
    proposal->problem = g_strdup (is_collider ? _ ("The part's faces enclose no plastic to put a box in.")
                                              : _ ("No connectors were found in the part's shape."));
  else if (!is_collider)
    proposal->problem = cs_conn_describe_loss (actor->connectors, (const CsConnectorSet *) generated);
}

static void
on_failed (guint part, const GError *error, gpointer user_data)
{
  const Batch *batch = user_data;

  g_array_index (batch->proposals, CsProposal, part).problem = g_strdup (error->message);
}

static void
run_batch (gpointer data, CsWork work)
{
  Batch *batch = data;
  const CsGeneration *source = batch->source;
  g_autofree CsPart *parts = g_new0 (CsPart, batch->proposals->len);
  g_autoptr (CsAttachment) generated = NULL;
  g_autoptr (CsNeighbourhood) neighbourhood =
    source->kind == CS_ATTACHMENT_COLLIDER
      ? cs_neighbourhood_new (source->index, source->usage, (const char *const *) source->names, work)
      : NULL;

  batch->neighbourhood = neighbourhood;
  batch->progress = work.progress;
  batch->suggestion = cs_custom_parts_find (source->index).root;
  if (source->given != NULL) {
    const char *geometry = cs_actor_get_geometry_file (cs_scene_get_actor (source->given, 0));

    batch->loose_path =
      geometry != NULL ? cs_loose_part_locate (source->index, geometry, source->kind) : NULL;
    generated = cs_generate_attachment (source->index, cs_scene_get_actor (source->given, 0), batch->recipe,
                                        work.progress);
    if (generated != NULL)
      on_generated (0, cs_scene_get_actor (source->given, 0), generated, batch);
    return;
  }
  for (guint i = 0; i < batch->proposals->len; i++) {
    parts[i].name = source->names[i];
    cs_part_find_files (&parts[i], source->index, source->names[i]);
  }
  cs_generate_parts (source->index, parts, batch->proposals->len, batch->recipe, work,
                     &(CsGenerateFuncs){ NULL, on_generated, on_failed }, batch);
}

static void
finish_batch (gpointer owner, CsJob *job, gpointer data)
{
  CsGeneration *self = owner;
  Batch *batch = data;

  if (job == self->job) {
    self->job = NULL;
    g_array_unref (self->proposals);
    self->proposals = g_array_ref (batch->proposals);
    g_free (self->suggestion);
    self->suggestion = g_steal_pointer (&batch->suggestion);
    g_free (self->loose_path);
    self->loose_path = g_steal_pointer (&batch->loose_path);
    notify (self, PROP_PROPOSALS);
    notify (self, PROP_SUGGESTION);
    notify (self, PROP_JOB);
  }
}

static void
free_batch (gpointer data)
{
  Batch *batch = data;

  g_array_unref (batch->proposals);
  g_free (batch->suggestion);
  g_free (batch->loose_path);
  g_free (batch);
}

typedef struct {
  const CsGeneration *source;
  guint proposal;
  CsAttachment *generated;
  CsDrawable sides[2];
} Preview;

static void
run_preview (gpointer data, CsWork work)
{
  Preview *preview = data;
  const CsGeneration *source = preview->source;
  g_autoptr (CsScene) loaded = source->given == NULL
                                 ? cs_import_part ((CsImport){ .index = source->index, .work = work },
                                                   source->names[preview->proposal], NULL)
                                 : NULL;
  const CsScene *part = loaded != NULL ? loaded : source->given;

  for (CsSide side = 0; side < 2 && part != NULL; side++) {
    CsActor actor = *cs_scene_get_actor (part, 0);

    cs_actor_retain (&actor);
    if (side == CS_SIDE_GENERATED)
      cs_actor_set_attachment (&actor, source->kind, preview->generated);
    cs_part_preview_init (&preview->sides[side], &actor, actor.collider, work);
    cs_actor_clear (&actor);
  }
}

static void
finish_preview (gpointer owner, CsJob *job, gpointer data)
{
  CsGeneration *self = owner;
  Preview *preview = data;

  if (job != self->preview_job)
    return;
  self->preview_job = NULL;
  for (CsSide side = 0; side < 2; side++) {
    cs_drawable_clear (&self->previews[side]);
    self->previews[side] = preview->sides[side];
    preview->sides[side] = (CsDrawable){ 0 };
  }
  notify (self, PROP_PREVIEW);
}

static void
free_preview (gpointer data)
{
  Preview *preview = data;

  for (CsSide side = 0; side < 2; side++)
    cs_drawable_clear (&preview->sides[side]);
  g_clear_pointer (&preview->generated, cs_attachment_unref);
  g_free (preview);
}

static void
cs_generation_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsGeneration *self = CS_GENERATION (object);

  switch ((Property) id) {
  case PROP_JOB:
    g_value_set_object (value, self->job);
    break;
  case PROP_PROPOSALS:
    g_value_set_boxed (value, self->proposals);
    break;
  case PROP_SUGGESTION:
    g_value_set_string (value, self->suggestion);
    break;
  case PROP_PREVIEW:
    g_value_set_pointer (value, (gpointer) cs_generation_get_preview (self, CS_SIDE_GENERATED));
    break;
  }
}

static void
cs_generation_finalize (GObject *object)
{
  CsGeneration *self = CS_GENERATION (object);

  for (CsSide side = 0; side < 2; side++)
    cs_drawable_clear (&self->previews[side]);
  g_clear_pointer (&self->given, cs_scene_unref);
  g_array_unref (self->proposals);
  g_clear_pointer (&self->usage, cs_usage_unref);
  g_strfreev (self->names);
  g_free (self->loose_path);
  g_free (self->suggestion);
  cs_library_index_unref (self->index);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_generation_parent_class)->finalize (object);
}

static void
cs_generation_class_init (CsGenerationClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cs_generation_finalize;
  object_class->get_property = cs_generation_get_property;

  properties[PROP_JOB] = g_param_spec_object ("job", NULL, NULL, CS_TYPE_JOB, CS_PARAM_READ_ONLY);
  properties[PROP_PROPOSALS] = g_param_spec_boxed ("proposals", NULL, NULL, G_TYPE_ARRAY, CS_PARAM_READ_ONLY);
  properties[PROP_SUGGESTION] = g_param_spec_string ("suggestion", NULL, NULL, NULL, CS_PARAM_READ_ONLY);
  properties[PROP_PREVIEW] = g_param_spec_pointer ("preview", NULL, NULL, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);
}

static void
cs_generation_init (CsGeneration *self)
{
}

CsGeneration *
cs_generation_new (GListStore *jobs, CsLibraryIndex *index, CsAttachmentKind kind, const char *const *parts)
{
  CsGeneration *self = g_object_new (CS_TYPE_GENERATION, NULL);

  self->jobs = g_object_ref (jobs);
  self->index = cs_library_index_ref (index);
  self->kind = kind;
  self->names = g_strdupv ((GStrv) parts);
  self->proposals = proposals_new (self->names);
  return self;
}

CsGeneration *
cs_generation_new_for_actor (GListStore *jobs, CsLibraryIndex *index, CsAttachmentKind kind,
                             const CsActor *actor)
{
  CsGeneration *self = cs_generation_new (jobs, index, kind, (const char *[]){ actor->name, NULL });

  self->given = cs_part_scene_new (actor, actor->collider);

  /* Connectors that were only filled in are no file to compare with. */
  if (actor->connectors != NULL && actor->connectors->base.origin != CS_ORIGIN_AUTHORED)
    cs_actor_set_attachment (cs_scene_edit_actor (self->given, 0), CS_ATTACHMENT_CONNECTORS, NULL);
  return self;
}

gboolean
cs_proposal_is_worse (const CsProposal *proposal)
{
  const CsColliderTrial *trial = &proposal->trial;
  gboolean is_tie =
    trial->n_caught[0] == trial->n_caught[1] && trial->n_false_alarms[0] == trial->n_false_alarms[1];

  if (proposal->generated != NULL && proposal->generated->kind == CS_ATTACHMENT_CONNECTORS)
    return proposal->counts[CS_SIDE_EXISTING] > 0 && proposal->problem != NULL;
  return proposal->counts[CS_SIDE_EXISTING] > 0 &&
         (is_tie
            ? proposal->scores[CS_SIDE_GENERATED].reach + SAME_FIT < proposal->scores[CS_SIDE_EXISTING].reach
            : cs_collider_trial_is_worse (trial));
}

void
cs_generation_set_usage (CsGeneration *self, CsUsage *usage)
{
  self->usage = usage != NULL ? cs_usage_ref (usage) : NULL;
}

CsAttachmentKind
cs_generation_get_kind (CsGeneration *self)
{
  return self->kind;
}

void
cs_generation_run (CsGeneration *self, CsFitSettings settings)
{
  static const CsJobFuncs funcs = { run_batch, finish_batch, free_batch };
  Batch batch = { .source = self,
                  .recipe = { self->kind, settings },
                  .proposals = proposals_new (self->names) };

  cs_job_cancel (self->job);
  self->job = cs_job_start (self->jobs, _ ("Generating"), &funcs, self, g_memdup2 (&batch, sizeof batch));
  notify (self, PROP_JOB);
}

void
cs_generation_stop (CsGeneration *self)
{
  cs_job_cancel (self->job);
  cs_job_cancel (g_steal_pointer (&self->preview_job));
}

CsJob *
cs_generation_get_job (CsGeneration *self)
{
  return self->job;
}

const GArray *
cs_generation_get_proposals (CsGeneration *self)
{
  return self->proposals;
}

const char *
cs_generation_get_suggestion (CsGeneration *self)
{
  return self->suggestion;
}

const char *
cs_generation_get_loose_path (CsGeneration *self)
{
  return self->loose_path;
}

void
cs_generation_show (CsGeneration *self, guint proposal)
{
  static const CsJobFuncs funcs = { run_preview, finish_preview, free_preview };
  CsAttachment *generated = g_array_index (self->proposals, CsProposal, proposal).generated;
  Preview *preview = g_new (Preview, 1);

  *preview = (Preview){ .source = self,
                        .proposal = proposal,
                        .generated = generated != NULL ? cs_attachment_ref (generated) : NULL };
  cs_job_cancel (self->preview_job);
  self->preview_job = cs_job_start (self->jobs, _ ("Measuring the fit"), &funcs, self, preview);
}

const CsDrawable *
cs_generation_get_preview (CsGeneration *self, CsSide side)
{
  return self->previews[side].surfaces != NULL ? &self->previews[side] : NULL;
}
