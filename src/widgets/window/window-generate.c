#include "src/document/shape-commands.h"
#include "src/widgets/dialogs/generator.h"
#include "src/widgets/window/window-private.h"

const CsActor *
cs_window_get_generable (CsWindow *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  guint index = cs_selection_get_subject (cs_document_get_selection (self->document));
  const CsActor *actor = index != CS_NO_INDEX ? cs_analysis_get_actor (analysis, index) : NULL;

  return actor != NULL && actor->is_part && actor->mesh != NULL && actor->mesh->n_faces > 0 ? actor : NULL;
}

static void
on_used (CsWindow *self, const CsColliderDesc *generated)
{
  if (cs_window_get_generable (self) != NULL)
    cs_edit_use_generated (self->document, generated);
}

void
cs_window_generate (CsWindow *self, const char *const *parts)
{
  CsLibraryIndex *index = cs_library_manager_get_catalog (self->libraries)->catalog->index;
  g_autoptr (CsGeneration) generation =
    parts != NULL ? cs_generation_new (self->jobs, index, parts)
                  : cs_generation_new_for_actor (self->jobs, index, cs_window_get_generable (self));
  CsGenerator *generator = cs_generator_new (GTK_WINDOW (self), self->jobs, index, generation);

  g_signal_connect_object (generator, "saved", G_CALLBACK (cs_window_report_save), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (generator, "used", G_CALLBACK (on_used), self, G_CONNECT_SWAPPED);
  if (parts == NULL &&
      cs_edit_explain_lock (self->document,
                            cs_selection_get_subject (cs_document_get_selection (self->document))) == NULL)
    cs_generator_offer_use (generator, cs_document_is_modified (self->document));
  gtk_window_present (GTK_WINDOW (generator));
}
