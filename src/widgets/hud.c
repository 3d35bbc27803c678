#include "src/widgets/hud.h"

#include "src/widgets/util.h"

#include <glib/gi18n-lib.h>

struct _CsHud {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (CsHud, cs_hud, GTK_TYPE_BOX)

static void
cs_hud_class_init (CsHudClass *klass)
{
}

static void
cs_hud_init (CsHud *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 3);
  gtk_widget_add_css_class (GTK_WIDGET (self), "float");
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}

static void
add_verdict (CsHud *self, CsHealth health, const char *verdict, const char *detail)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *icon = gtk_image_new ();

  cs_image_set_health (GTK_IMAGE (icon), health);
  gtk_box_append (row, icon);
  gtk_box_append (row, cs_label_new (verdict, "heading", PANGO_ELLIPSIZE_NONE));
  if (detail != NULL)
    gtk_box_append (row, cs_label_new (detail, NULL, PANGO_ELLIPSIZE_END));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (row));
}

G_GNUC_PRINTF (2, 3)
static void
add_line (CsHud *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  gtk_box_append (GTK_BOX (self), cs_label_new (text, "dim", PANGO_ELLIPSIZE_END));
}

static void
add_part_health (CsHud *self, const CsHealthReport *report)
{
  const CsDiagnostic *worst = NULL;

  for (guint i = 0; i < report->diagnostics.len; i++) {
    if (worst == NULL || report->diagnostics.items[i]->severity > worst->severity)
      worst = report->diagnostics.items[i];
  }
  add_verdict (self, report->actors[0].health, cs_health_label (report->actors[0].health),
               worst != NULL ? cs_code_title (worst->code) : NULL);
}

static void
add_collider (CsHud *self, const CsStage *stage, CsSelection selection)
{
  const CsColliderDesc *desc = stage->scene->actors[selection.actor].collider;
  const char *state = cs_hydration_label (stage->world->placements[selection.actor].hydration);
  g_autofree char *count = cs_format_count (desc != NULL ? desc->n_shapes : 0);

  if (desc == NULL || desc->n_shapes == 0)
    return;
  if (selection.shape == CS_NO_INDEX)
    add_line (
      self, g_dngettext (GETTEXT_PACKAGE, "Collider: %s box · %s", "Collider: %s boxes · %s", desc->n_shapes),
      count, state);
  else
    /* Translators: "Selected: Box 3 of 8 · hydrated" */
    add_line (self, _("Selected: %s %u of %s · %s"),
                       cs_shape_type_label (desc->shapes[selection.shape].type), selection.shape + 1, count,
                       cs_collider_desc_is_usable (desc, selection.shape)
                         ? state
                         : cs_hydration_label (CS_HYDRATION_FAILED));
}

static void
add_part (CsHud *self, const CsStage *stage, CsSelection selection)
{
  const CsMesh *mesh = stage->scene->actors[0].mesh;
  g_autofree char *count = cs_format_count (mesh->n_triangles);

  add_part_health (self, stage->health);
  add_collider (self, stage, (CsSelection){ 0, selection.shape });
  if (mesh->n_triangles > 0)
    add_line (self,
              g_dngettext (GETTEXT_PACKAGE, "Part: %s triangle", "Part: %s triangles", mesh->n_triangles),
              count);
  else
    add_line (self, "%s", _("Part: no geometry to draw"));
}

void
cs_hud_update (CsHud *self, CsDocument *document)
{
  const CsStage *stage = cs_document_get_stage (document);

  cs_widget_remove_children (GTK_WIDGET (self));
  gtk_widget_set_visible (GTK_WIDGET (self), stage != NULL);
  if (stage != NULL)
    add_part (self, stage, cs_document_get_selection (document));
}
