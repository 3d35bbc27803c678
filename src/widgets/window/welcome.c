#include "src/widgets/window/welcome.h"

#include "src/widgets/common/util.h"

struct _CsWelcome {
  AdwBin parent_instance;

  GtkWidget *continue_button;
};

G_DEFINE_FINAL_TYPE (CsWelcome, cs_welcome, ADW_TYPE_BIN)

static void
cs_welcome_dispose (GObject *object)
{
  CsWelcome *self = CS_WELCOME (object);

  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_WELCOME);
  G_OBJECT_CLASS (cs_welcome_parent_class)->dispose (object);
}

static void
cs_welcome_class_init (CsWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_welcome_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsWelcome, continue_button);
}

static void
cs_welcome_init (CsWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_welcome_set_has_libraries (CsWelcome *self, gboolean has_libraries)
{
  gtk_widget_set_visible (self->continue_button, has_libraries);
}
