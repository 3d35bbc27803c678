#include "importers/catalog/generate.h"

#include "collision/fit/score.h"
#include "importers/formats.h"
#include "importers/parts/connectors.h"
#include "importers/parts/fit-cache.h"
#include "importers/parts/part.h"
#include "importers/parts/prints.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsImport import;
  const CsProgress *progress;
  const CsPart *parts;
  CsLdrawLoader *loader;
  CsRecipe recipe;
  const CsGenerateFuncs *funcs;
  gpointer user_data;
} Batch;

/* All the prints of a part share its answer, which the cache keeps for them. */
static CsAttachment *
generate (CsLdrawLoader *loader, const CsActor *part, CsRecipe recipe, const CsProgress *progress)
{
  g_auto (CsPlainPart) plain = { 0 };

  if (recipe.kind == CS_ATTACHMENT_CONNECTORS)
    return (CsAttachment *) cs_connectors_from_geometry (part->mesh);
  plain = cs_ldraw_find_plain_part (loader, part->mesh, part->name);
  return (CsAttachment *) (plain.mesh != NULL ? cs_fit_cached (plain.mesh, recipe.fit, progress)
                                              : cs_fit_boxes (part->mesh, recipe.fit, progress));
}

CsAttachment *
cs_generate_attachment (CsLibraryIndex *index, const CsActor *part, CsRecipe recipe,
                        const CsProgress *progress)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, progress);

  return generate (loader, part, recipe, progress);
}

/* A part that lacks only a logo is still closed, which shows in how much of it a collider can reach. */
gboolean
cs_generated_is_trustworthy (const CsMesh *mesh, const CsAttachment *generated)
{
  g_autoptr (CsColliderDesc) fitted = NULL;

  if (mesh->source->base.problems.len == 0)
    return TRUE;
  if (generated->kind != CS_ATTACHMENT_COLLIDER)
    fitted = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);
  return cs_fit_score (mesh, fitted != NULL ? fitted : (const CsColliderDesc *) generated, NULL).reach >=
         0.8f;
}

static CsScene *
load (const Batch *batch, const CsPart *part, GError **error)
{
  g_autoptr (CsScene) scene = cs_part_get_main_file (part) != NULL
                                ? cs_ldraw_part_load (batch->loader, part, error)
                                : cs_import_target (batch->import, part->name, error);

  if (scene == NULL || cs_scene_has (scene, CS_TRAIT_SINGLE_PART))
    return g_steal_pointer (&scene);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("“%s” is not a single part"), scene->name);
  return NULL;
}

static void
generate_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (CsScene) scene = NULL;
    g_autoptr (CsAttachment) generated = NULL;

    if (batch->funcs->wants == NULL || batch->funcs->wants (i, batch->user_data))
      scene = load (batch, &batch->parts[i], &error);
    if (scene != NULL)
      generated = generate (batch->loader, cs_scene_get_actor (scene, 0), batch->recipe, batch->progress);
    if (generated != NULL)
      batch->funcs->done (i, cs_scene_get_actor (scene, 0), generated, batch->user_data);
    else if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      batch->funcs->failed (i, error, batch->user_data);
  }
}

gboolean
cs_generate_parts (CsLibraryIndex *index, const CsPart *parts, guint n_parts, CsRecipe recipe, CsWork work,
                   const CsGenerateFuncs *funcs, gpointer user_data)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, work.progress);
  Batch batch = { { .index = index, .detail = CS_DETAIL_FACES, .as_part = TRUE },
                  work.progress,
                  parts,
                  loader,
                  recipe,
                  funcs,
                  user_data };
  return cs_parallel_for (work, n_parts, 1, generate_range, &batch);
}
