/* Placing connectors by clicking: the one that fits under the pointer is shown, and a click adds it. */
#include "src/commands/connector-commands.h"
#include "src/paint/glyphs.h"
#include "src/widgets/common/util.h"
#include "src/widgets/viewport/viewport-private.h"

#include <glib/gi18n-lib.h>

static gboolean
is_placing (CsViewport *self)
{
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "place");

  return g_variant_get_boolean (state);
}

static void
suggest (CsViewport *self, double x, double y)
{
  CsConnector next = { 0 };
  gboolean has_next = self->suggester != NULL && isfinite (x) &&
                      cs_suggester_point (self->suggester, cs_gl_view_get_ray (self->view, x, y), &next);

  if (has_next == self->has_suggestion && (!has_next || cs_connector_equal (&next, &self->suggestion)))
    return;
  self->has_suggestion = has_next;
  self->suggestion = next;
  cs_viewport_repaint (self);
}

static void
on_left (CsViewport *self)
{
  if (self->document != NULL)
    suggest (self, NAN, NAN);
}

static gpointer
study (gpointer mesh, CsProgress *progress, GError **error)
{
  return cs_suggester_new (mesh);
}

/* Opening another part ends the placing, but a slow answer for the last one may still arrive. */
static void
on_studied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsViewport) self = user_data;
  g_autoptr (CsSuggester) suggester = g_task_propagate_pointer (G_TASK (result), NULL);

  if (--self->n_studies == 0 && self->document != NULL && is_placing (self))
    self->suggester = g_steal_pointer (&suggester);
}

static void
change_place (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  static const CsJobCall call = { study, (GDestroyNotify) cs_mesh_unref, (GDestroyNotify) cs_suggester_free };
  CsViewport *self = user_data;
  gboolean places = g_variant_get_boolean (state) && self->traits & CS_TRAIT_SINGLE_PART &&
                    cs_edit_can_change_connectors (self->document) && self->n_studies == 0;

  g_simple_action_set_state (action, g_variant_new_boolean (places));
  g_clear_pointer (&self->suggester, cs_suggester_free);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->view), places ? "crosshair" : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->handles), !places && gtk_widget_get_visible (self->edit_bar));
  on_left (self);
  if (!places)
    return;
  self->n_studies++;
  cs_job_call_async (cs_document_get_jobs (self->document), _ ("Finding connectors"), &call,
                     cs_mesh_ref (cs_analysis_get_actor (cs_document_get_analysis (self->document), 0)->mesh),
                     on_studied, g_object_ref (self));
}

void
cs_viewport_stop_placing (CsViewport *self)
{
  if (self->document != NULL && is_placing (self))
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "place",
                                        g_variant_new_boolean (FALSE));
}

void
cs_viewport_add_placing (CsViewport *self)
{
  static const GActionEntry entry = { .name = "place", .state = "false", .change_state = change_place };
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), &entry, 1, self);
  g_signal_connect_object (motion, "motion", G_CALLBACK (suggest), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "leave", G_CALLBACK (on_left), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->view), motion);
  g_signal_connect_object (self->document, "loaded", G_CALLBACK (cs_viewport_stop_placing), self,
                           G_CONNECT_SWAPPED);
}

gboolean
cs_viewport_place (CsViewport *self, double x, double y)
{
  suggest (self, x, y);
  if (self->has_suggestion)
    cs_edit_add_connectors (self->document, (CsConnectors){ &self->suggestion, 1 }, _ ("Add Connector"));
  return is_placing (self);
}

void
cs_viewport_mark_suggestion (CsViewport *self, CsPicture *picture)
{
  g_autoptr (CsGlyphs) glyphs = self->has_suggestion ? cs_glyphs_new () : NULL;
  CsTransform frame;

  if (glyphs == NULL)
    return;
  frame = cs_glyph_frame (&self->suggestion);
  cs_glyphs_paint (glyphs, picture, &self->suggestion, TRUE);
  cs_picture_add_mark (picture, &frame, self->view_options.theme.selection);
}
