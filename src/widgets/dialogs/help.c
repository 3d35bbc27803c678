#include "src/widgets/dialogs/help.h"

#include "src/widgets/common/question.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

void
cs_help_show (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (CS_RESOURCE ("help.ui"));
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));

  cs_widget_set_label (gtk_widget_get_first_child (GTK_WIDGET (gtk_builder_get_object (builder, "page"))),
                       _ ("Help"));
  cs_dialog_attach (window, parent);
  gtk_window_present (window);
}

void
cs_about_show (GtkWindow *parent)
{
  GtkWindow *window =
    g_object_new (ADW_TYPE_ABOUT_WINDOW, "application-name", "Colliderscope", "application-icon",
                  gtk_window_get_default_icon_name (), "version", PACKAGE_VERSION, "license-type",
                  GTK_LICENSE_MIT_X11, "comments",
                  _ ("Makes collision data visible.\n\nParts are read in the format of LDraw.org. "
                     "LEGO and BrickLink do not sponsor or endorse this program."),
                  NULL);

  cs_dialog_attach (window, parent);
  gtk_window_present (window);
}
