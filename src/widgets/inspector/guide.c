#include "src/widgets/inspector/guide.h"

#include "collision/math/decimal.h"
#include "src/library/readiness.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

#define MAX_TROUBLES 8

typedef enum {
  STEP_SHAPE,
  STEP_COLLIDER,
  STEP_CONNECTORS,
  STEP_TRIAL,
  STEP_INSTALL,
} Step;

struct _CsGuide {
  GtkBox parent_instance;

  GtkWidget *collider_button;
  GtkWidget *boxes_button;
  GtkWidget *connectors_button;
  GtkWidget *install_button;
  GtkWidget *trouble_box;

  CsDocument *document;
  char *folder;           /* That was last installed to, or NULL */
  GCancellable *checking; /* Of the latest check. It is cancelled as the guide goes */
};

G_DEFINE_FINAL_TYPE (CsGuide, cs_guide, GTK_TYPE_BOX)

/* The names of each step's icon and label in the template. */
static const char *const children[][2] = { { "shape_icon", "shape_label" },
                                           { "collider_icon", "collider_label" },
                                           { "connectors_icon", "connectors_label" },
                                           { "trial_icon", "trial_label" },
                                           { "install_icon", "install_label" } };

/* A step that is still to do has CS_HEALTH_INACTIVE. */
static void
show_step (CsGuide *self, Step step, CsHealth health, const char *text)
{
  cs_image_set_health (
    GTK_IMAGE (gtk_widget_get_template_child (GTK_WIDGET (self), CS_TYPE_GUIDE, children[step][0])), health);
  cs_label_show (
    GTK_LABEL (gtk_widget_get_template_child (GTK_WIDGET (self), CS_TYPE_GUIDE, children[step][1])), text);
}

static const CsActor *
get_part (const CsGuide *self)
{
  return cs_analysis_get_actor (cs_document_get_analysis (self->document), 0);
}

static void
add_trouble (CsGuide *self, guint index, CsMating mating)
{
  const CsConnector *connector = &get_part (self)->connectors->items[index];
  g_autofree char *text = g_strdup_printf (
    mating == CS_MATING_BLOCKED ? _ ("%s at (%s): blocked by the collider")
                                : _ ("%s at (%s): the parts collide"),
    cs_connector_label (connector), cs_decimal_triple (connector->frame.origin, 1, ", ").text);
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 24, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "css-classes",
                                    (const char *[]){ "flat", "small", NULL }, NULL);

  cs_widget_set_label (button, text);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "guide.select");
  gtk_box_append (GTK_BOX (self->trouble_box), button);
}

static void
select_connector (GtkWidget *widget, const char *name, GVariant *index)
{
  cs_selection_set (cs_document_get_selection (CS_GUIDE (widget)->document),
                    cs_element_for_connector (0, g_variant_get_uint32 (index)));
}

static void
show_trial (CsGuide *self, const GArray *matings)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint counts[CS_N_MATINGS] = { 0 }, n_troubles = 0;

  for (guint i = 0; i < matings->len; i++) {
    CsMating mating = g_array_index (matings, CsMating, i);

    counts[mating]++;
    if ((mating == CS_MATING_COLLIDES || mating == CS_MATING_BLOCKED) && n_troubles++ < MAX_TROUBLES)
      add_trouble (self, i, mating);
  }
  g_string_printf (
    text,
    _ ("A standard part was joined to each connector. Fit: %u. Collide: %u. Blocked by the collider: %u."),
    counts[CS_MATING_FITS], counts[CS_MATING_COLLIDES], counts[CS_MATING_BLOCKED]);
  if (counts[CS_MATING_NO_MATE] > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            _ ("Not tried, since your libraries have no such part: %u."),
                            counts[CS_MATING_NO_MATE]);
  show_step (self, STEP_TRIAL, counts[CS_MATING_FITS] == matings->len ? CS_HEALTH_SOLID : CS_HEALTH_WARNING,
             text->str);
}

static void
on_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (CsReadiness) readiness = g_task_propagate_pointer (G_TASK (result), NULL);
  CsGuide *self = user_data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  if (readiness == NULL) {
    show_step (self, STEP_TRIAL, CS_HEALTH_INACTIVE, _ ("The check was stopped"));
    return;
  }
  if (readiness->matings->len > 0)
    show_trial (self, readiness->matings);
  else
    show_step (self, STEP_TRIAL, CS_HEALTH_INACTIVE, _ ("No connectors"));
  if (readiness->is_installed)
    show_step (self, STEP_INSTALL, CS_HEALTH_SOLID,
               _ ("Installed, just as it is here. Restart Studio, and look under Custom Parts."));
  cs_widget_set_css_class (self->install_button, "suggested-action", !readiness->is_installed);
}

static void
show_shape (CsGuide *self, const CsMesh *mesh)
{
  const CsDiagnostics *problems = &mesh->source->base.problems;
  CsVec3 size = cs_vec3_scale (cs_aabb_half (mesh->bounds), 2);
  g_autofree char *text = g_strdup_printf (_ ("%s mm, or %s LDU. Triangles: %u."),
                                           cs_decimal_triple (cs_vec3_scale (size, 0.4f), 1, " × ").text,
                                           cs_decimal_triple (size, 1, " × ").text, mesh->n_faces);

  show_step (self, STEP_SHAPE, problems->len > 0 ? CS_HEALTH_ERROR : CS_HEALTH_SOLID,
             problems->len > 0 ? problems->items[0]->message : text);
}

static void
show_collider (CsGuide *self, const CsColliderDesc *collider)
{
  CsHealth health = cs_health_report_get (cs_document_get_analysis (self->document)->health, 0)->health;
  g_autofree char *text =
    g_strdup_printf (health == CS_HEALTH_SOLID ? _ ("Boxes: %u.") : _ ("Boxes: %u. See the diagnostics."),
                     cs_attachment_count_items ((const CsAttachment *) collider));

  if (cs_collider_desc_is_blank (collider))
    show_step (self, STEP_COLLIDER, CS_HEALTH_INACTIVE,
               _ ("Without one, Studio lets other parts pass through it."));
  else
    show_step (self, STEP_COLLIDER, health, text);
}

/* Out of sight it does nothing. */
static void
update (CsGuide *self)
{
  g_autofree char *summary = NULL;
  const CsActor *part;
  gboolean has_collider, has_connectors;

  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
  if (self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      !cs_guide_suits (self->document))
    return;
  part = get_part (self);
  has_collider = !cs_collider_desc_is_blank (part->collider);
  has_connectors = part->connectors != NULL && part->connectors->base.origin == CS_ORIGIN_AUTHORED;
  summary = cs_connector_set_summarize (part->connectors);
  show_shape (self, part->mesh);
  show_collider (self, part->collider);
  show_step (self, STEP_CONNECTORS,
             !has_connectors             ? CS_HEALTH_INACTIVE
             : part->connectors->len > 0 ? CS_HEALTH_SOLID
                                         : CS_HEALTH_WARNING,
             has_connectors ? summary : _ ("Without them, it snaps to nothing in Studio."));
  show_step (self, STEP_TRIAL, CS_HEALTH_INACTIVE,
             has_collider && has_connectors ? _ ("Checking…")
                                            : _ ("It runs once there are a collider and connectors."));
  show_step (self, STEP_INSTALL, CS_HEALTH_INACTIVE, _ ("Copies it into Studio's CustomParts folder."));
  gtk_widget_set_visible (self->collider_button, !has_collider);
  gtk_widget_set_visible (self->boxes_button, has_collider);
  gtk_widget_set_visible (self->connectors_button, !has_connectors);
  cs_widget_set_css_class (self->connectors_button, "suggested-action", has_collider);
  cs_widget_set_css_class (self->install_button, "suggested-action", FALSE);
  cs_widget_remove_children (self->trouble_box);
  if (!has_collider || !has_connectors)
    return;
  self->checking = g_cancellable_new ();
  cs_readiness_check_async (
    cs_document_get_jobs (self->document), cs_loader_get_index (cs_document_get_loader (self->document)),
    cs_document_get_analysis (self->document)->scene, self->folder, self->checking, on_checked, self);
}

static void
cs_guide_dispose (GObject *object)
{
  CsGuide *self = CS_GUIDE (object);

  g_cancellable_cancel (self->checking);
  g_clear_object (&self->checking);
  g_clear_object (&self->document);
  g_clear_pointer (&self->folder, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_GUIDE);
  G_OBJECT_CLASS (cs_guide_parent_class)->dispose (object);
}

static void
cs_guide_class_init (CsGuideClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_guide_dispose;
  gtk_widget_class_install_action (widget_class, "guide.select", "u", select_connector);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("guide.ui"));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (children); i++)
    gtk_widget_class_bind_template_child_full (widget_class, children[i / 2][i % 2], FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, CsGuide, collider_button);
  gtk_widget_class_bind_template_child (widget_class, CsGuide, boxes_button);
  gtk_widget_class_bind_template_child (widget_class, CsGuide, connectors_button);
  gtk_widget_class_bind_template_child (widget_class, CsGuide, install_button);
  gtk_widget_class_bind_template_child (widget_class, CsGuide, trouble_box);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
cs_guide_init (CsGuide *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_add_css_class (self->collider_button, "suggested-action");
}

void
cs_guide_set_document (CsGuide *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

void
cs_guide_note_write (CsGuide *self, const char *folder)
{
  if (folder != NULL) {
    g_free (self->folder);
    self->folder = g_strdup (folder);
  }
  update (self);
}

gboolean
cs_guide_suits (CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);

  return analysis != NULL && cs_scene_can_show_fit (analysis->scene) &&
         cs_actor_get_geometry_file (cs_analysis_get_actor (analysis, 0)) != NULL;
}
