#include "src/widgets/diagnostics/load-form.h"

#include "src/widgets/common/util.h"

struct _CsLoadForm {
  GtkBox parent_instance;

  GtkDropDown *down_choice;
  GtkSpinButton *grams_button;
  GtkWidget *rest_button;
  GtkWidget *clear_button;

  CsDocument *document;
};

G_DEFINE_FINAL_TYPE (CsLoadForm, cs_load_form, GTK_TYPE_BOX)

/* In the order of the choices. */
static const CsVec3 downs[] = { { 0, 0, 0 }, { 0, -1, 0 }, { -1, 0, 0 },
                                { 1, 0, 0 }, { 0, 0, -1 }, { 0, 0, 1 } };

static CsLoading
get_loading (const CsLoadForm *self)
{
  return *cs_reviewer_get_loading (cs_document_get_reviewer (self->document));
}

static guint
get_selected (const CsLoadForm *self)
{
  return cs_selection_get_main (cs_document_get_selection (self->document)).actor;
}

static void
update (CsLoadForm *self)
{
  CsLoading loading = get_loading (self);

  for (guint i = 0; i < G_N_ELEMENTS (downs); i++) {
    if (cs_vec3_equal (downs[i], loading.down))
      gtk_drop_down_set_selected (self->down_choice, i);
  }
  gtk_widget_set_sensitive (self->rest_button,
                            get_selected (self) != CS_NO_INDEX && loading.n_loads < CS_MAX_LOADS);
  gtk_widget_set_sensitive (self->clear_button, loading.n_loads > 0);
}

static void
on_down_chosen (CsLoadForm *self)
{
  CsLoading loading;

  if (self->document == NULL)
    return;
  loading = get_loading (self);
  loading.down = downs[gtk_drop_down_get_selected (self->down_choice) % G_N_ELEMENTS (downs)];
  cs_reviewer_set_loading (cs_document_get_reviewer (self->document), &loading);
}

static void
on_rest_clicked (CsLoadForm *self)
{
  CsLoading loading = get_loading (self);

  gtk_spin_button_update (self->grams_button);
  loading.loads[loading.n_loads].actor = get_selected (self);
  loading.loads[loading.n_loads++].grams = (float) gtk_spin_button_get_value (self->grams_button);
  cs_reviewer_set_loading (cs_document_get_reviewer (self->document), &loading);
}

static void
on_clear_clicked (CsLoadForm *self)
{
  cs_reviewer_set_loading (cs_document_get_reviewer (self->document),
                           &(CsLoading){ .down = get_loading (self).down });
}

static void
cs_load_form_dispose (GObject *object)
{
  g_clear_object (&CS_LOAD_FORM (object)->document);
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_LOAD_FORM);
  G_OBJECT_CLASS (cs_load_form_parent_class)->dispose (object);
}

static void
cs_load_form_class_init (CsLoadFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_load_form_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("load-form.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsLoadForm, down_choice);
  gtk_widget_class_bind_template_child (widget_class, CsLoadForm, grams_button);
  gtk_widget_class_bind_template_child (widget_class, CsLoadForm, rest_button);
  gtk_widget_class_bind_template_child (widget_class, CsLoadForm, clear_button);
  gtk_widget_class_bind_template_callback (widget_class, on_down_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_rest_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_clear_clicked);
}

static void
cs_load_form_init (CsLoadForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_load_form_set_document (CsLoadForm *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}
