#include "src/document/mesh-commands.h"

#include "importers/formats.h"
#include "src/document/document-private.h"
#include "src/document/shape-commands.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsLibraryIndex *index;
  char *path;
  CsColliderDesc *desc; /* That it was chosen for */
  CsScene *holder;      /* The file as a scene of its own */
} Choice;

/* NULL unless one static mesh is selected. */
static const CsStaticMesh *
get_selected (CsDocument *document)
{
  g_autoptr (GArray) shapes = cs_document_list_shapes (document);
  const CsShape *shape;

  if (shapes->len != 1)
    return NULL;
  shape = &cs_analysis_get_actor (cs_document_get_analysis (document), cs_document_get_subject (document))
             ->collider->shapes[g_array_index (shapes, guint, 0)];
  return shape->type == CS_SHAPE_MESH ? &shape->mesh : NULL;
}

static CsColliderDesc *
get_collider (CsDocument *document)
{
  return cs_analysis_get_actor (cs_document_get_analysis (document), cs_document_get_subject (document))
    ->collider;
}

static void
change_sources (CsDocument *document, CsMesh *added, guint removed, const char *label)
{
  const CsStaticMesh *mesh = get_selected (document);
  g_autofree CsMesh **sources = g_new (CsMesh *, mesh->n_sources + 1);
  guint count = 0;

  for (guint i = 0; i < mesh->n_sources; i++) {
    if (i != removed)
      sources[count++] = mesh->sources[i];
  }
  if (added != NULL)
    sources[count++] = added;
  cs_document_replace_shape (document, cs_shape_mesh (sources, count), label);
}

static void
read_choice (gpointer data, CsWork work)
{
  Choice *choice = data;

  choice->holder = cs_import_mesh (
    (CsImport){ .index = choice->index, .detail = CS_DETAIL_FULL, .work = work }, choice->path);
}

static void
finish_choice (gpointer owner, CsJob *job, gpointer data)
{
  CsDocument *document = owner;
  const Choice *choice = data;
  g_autofree char *message = NULL;
  CsMesh *mesh;

  if (cs_job_is_cancelled (job) || get_selected (document) == NULL || get_collider (document) != choice->desc)
    return;
  mesh = cs_scene_get_actor (choice->holder, 0)->mesh;
  if (mesh->n_faces > 0 || mesh->source->base.problems.len == 0) {
    change_sources (document, mesh, CS_NO_INDEX, _ ("Add Mesh"));
    return;
  }
  message =
    g_strdup_printf ("%s: %s", mesh->source->description, mesh->source->base.problems.items[0]->message);
  g_signal_emit_by_name (document, "failed", message);
}

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  cs_library_index_unref (choice->index);
  cs_collider_desc_unref (choice->desc);
  g_clear_pointer (&choice->holder, cs_scene_unref);
  g_free (choice->path);
  g_free (choice);
}

void
cs_document_add_mesh_source (CsDocument *document, const char *path)
{
  static const CsJobFuncs funcs = { read_choice, finish_choice, free_choice };
  Choice choice;

  if (get_selected (document) == NULL)
    return;
  choice = (Choice){ .index = cs_library_index_ref (document->index),
                     .path = g_strdup (path),
                     .desc = cs_collider_desc_ref (get_collider (document)) };
  cs_job_start (cs_document_get_jobs (document), _ ("Reading the mesh"), &funcs, document,
                g_memdup2 (&choice, sizeof choice));
}

void
cs_document_remove_mesh_source (CsDocument *document, guint index)
{
  if (get_selected (document) != NULL)
    change_sources (document, NULL, index, _ ("Remove Mesh"));
}
