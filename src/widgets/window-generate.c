#include "src/widgets/generator.h"
#include "src/widgets/util.h"
#include "src/widgets/window-private.h"

#include <glib/gi18n-lib.h>

const CsActor *
cs_window_get_generable (CsWindow *self)
{
  const CsStage *stage = cs_document_get_stage (self->document);
  guint index = stage != NULL && stage->scene->kind == CS_SCENE_PART
                  ? 0
                  : cs_document_get_selection (self->document).actor;
  const CsActor *actor = index != CS_NO_INDEX ? &stage->scene->actors[index] : NULL;

  return actor != NULL && actor->is_part && actor->mesh != NULL && actor->mesh->n_faces > 0 ? actor : NULL;
}

void
cs_window_report_save (CsWindow *self, const CsSave *save)
{
  const char *path =
    save->files->len == 1 ? g_array_index (save->files, CsSaveFile, 0).path : save->custom_parts;
  g_autofree char *place = path != NULL ? cs_format_path (path) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (save->files->len == 1 && save->n_written == 1)
    g_string_printf (text, _ ("Saved %s."), place);
  else if (save->files->len > 1)
    g_string_printf (
      text,
      g_dngettext (GETTEXT_PACKAGE, "Saved %u collider of %u.", "Saved %u colliders of %u.", save->n_written),
      save->n_written, save->files->len);
  if (save->failure != NULL)
    g_string_append_printf (text, " %s.", save->failure);
  else if (save->outranked != NULL)
    g_string_append_printf (
      text, _ (" “%s” comes first among the libraries, so its collider is still the one in use."),
      save->outranked);
  if (text->len > 0)
    cs_window_show_message (
      self, save->failure != NULL || save->outranked != NULL ? CS_MESSAGE_ERROR : CS_MESSAGE_DONE,
      g_strchug (text->str));
  if (save->n_written > 0 && save->used_custom_parts &&
      cs_index_get_library (save->index, save->custom_parts) == NULL)
    cs_collection_add (self->collection, save->custom_parts);
}

void
cs_window_generate (CsWindow *self, const char *const *parts)
{
  CsIndex *index = cs_collection_get_listing (self->collection)->catalog->index;
  g_autoptr (CsGeneration) generation =
    parts != NULL ? cs_generation_new (self->jobs, index, parts)
                  : cs_generation_new_for_actor (self->jobs, index, cs_window_get_generable (self));
  CsGenerator *generator = cs_generator_new (GTK_WINDOW (self), self->jobs, index, generation);

  g_signal_connect_object (generator, "saved", G_CALLBACK (cs_window_report_save), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (generator));
}
