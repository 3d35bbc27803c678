#include "src/widgets/inspector/inspector.h"

#include "src/commands/edit.h"
#include "src/commands/fit-command.h"
#include "src/widgets/common/util.h"
#include "src/widgets/inspector/actor-card.h"
#include "src/widgets/inspector/connector-page.h"
#include "src/widgets/inspector/item-list.h"
#include "src/widgets/inspector/shape-card.h"
#include "src/widgets/inspector/volume-card.h"

#include <glib/gi18n-lib.h>

struct _CsInspector {
  GtkBox parent_instance;

  GtkWidget *empty_label;
  GtkWidget *kind_bar;
  GtkToggleButton *collider_button;
  GtkToggleButton *connectors_button;
  CsConnectorPage *connector_page;
  GtkWidget *content;
  CsActorCard *actor_card;
  CsShapeCard *shape_card;
  CsVolumeCard *volume_card;
  GtkWidget *volume_button;

  GtkButton *add_button;
  GtkWidget *generate_bar;
  GtkButton *generate_button;
  CsItemList *shape_list;

  CsDocument *document;
};

G_DEFINE_FINAL_TYPE (CsInspector, cs_inspector, GTK_TYPE_BOX)

/* Out of sight it does nothing, so that flipping through parts does not pay for it. */
static void
update (CsInspector *self)
{
  guint subject = self->document != NULL
                    ? cs_selection_get_subject (cs_document_get_selection (self->document))
                    : CS_NO_INDEX;
  const CsActor *actor = subject != CS_NO_INDEX
                           ? cs_analysis_get_actor (cs_document_get_analysis (self->document), subject)
                           : NULL;
  gboolean is_object =
    actor != NULL && cs_scene_has (cs_document_get_analysis (self->document)->scene, CS_TRAIT_VOLUMES);
  gboolean shows_connectors =
    actor != NULL && actor->is_part && gtk_toggle_button_get_active (self->connectors_button);

  if (self->document == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  cs_item_list_update (self->shape_list, self->document);
  cs_shape_card_update (self->shape_card, self->document);

  gtk_widget_set_visible (self->empty_label, actor == NULL);
  gtk_widget_set_visible (self->kind_bar, actor != NULL && actor->is_part);
  gtk_widget_set_visible (self->content, actor != NULL && !shows_connectors);
  gtk_widget_set_visible (GTK_WIDGET (self->connector_page), shows_connectors);
  if (shows_connectors)
    cs_connector_page_update (self->connector_page, self->document);
  if (actor == NULL || shows_connectors)
    return;
  if (is_object)
    cs_volume_card_update (self->volume_card, self->document);
  else
    cs_actor_card_update (self->actor_card, self->document);
  gtk_widget_set_visible (GTK_WIDGET (self->volume_card), is_object);
  gtk_widget_set_visible (self->volume_button, is_object);

  gtk_widget_set_visible (GTK_WIDGET (self->actor_card), !is_object);
  gtk_widget_set_visible (GTK_WIDGET (self->add_button), !is_object);
  gtk_widget_set_visible (GTK_WIDGET (self->shape_card),
                          !is_object && actor->collider != NULL && actor->collider->n_shapes > 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->shape_card),
                            cs_edit_explain_lock (self->document, subject) == NULL);
  gtk_widget_set_visible (self->generate_bar, actor->is_part || cs_edit_can_fit_mesh (self->document));
  gtk_button_set_label (self->generate_button,
                        actor->is_part ? _ ("Generate…") : _ ("Generate from the Mesh"));
  gtk_button_set_label (self->add_button, actor->collider != NULL ? _ ("Add Box") : _ ("Start a Collider"));
}

/* Connectors cannot be edited unseen, so their page switches their layer on. */
static void
on_kind_toggled (CsInspector *self)
{
  if (gtk_toggle_button_get_active (self->connectors_button))
    gtk_widget_activate_action (GTK_WIDGET (self), "view.show-connectors", NULL);
  update (self);
}

static void
on_selection_changed (CsInspector *self, CsSelection *selection)
{
  if (cs_selection_get_main (selection).index != CS_NO_INDEX)
    cs_inspector_show_kind (self, cs_selection_get_main (selection).kind);
  update (self);
}

static void
cs_inspector_dispose (GObject *object)
{
  CsInspector *self = CS_INSPECTOR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_INSPECTOR);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (cs_inspector_parent_class)->dispose (object);
}

static void
cs_inspector_class_init (CsInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_inspector_dispose;
  g_type_ensure (CS_TYPE_ACTOR_CARD);
  g_type_ensure (CS_TYPE_CONNECTOR_PAGE);
  g_type_ensure (CS_TYPE_SHAPE_CARD);
  g_type_ensure (CS_TYPE_ITEM_LIST);
  g_type_ensure (CS_TYPE_VOLUME_CARD);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsInspector, empty_label);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, kind_bar);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, collider_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, connectors_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, connector_page);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, content);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, actor_card);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, shape_card);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, volume_card);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, volume_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, add_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, generate_bar);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, generate_button);
  gtk_widget_class_bind_template_child (widget_class, CsInspector, shape_list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
}

static void
cs_inspector_init (CsInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_inspector_set_document (CsInspector *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
}

void
cs_inspector_show_kind (CsInspector *self, CsAttachmentKind kind)
{
  gtk_toggle_button_set_active (
    kind == CS_ATTACHMENT_CONNECTORS ? self->connectors_button : self->collider_button, TRUE);
}
