#include "importers/io/interrupt.h"
#include "src/platform/desktop.h"
#include "src/platform/start.h"
#include "src/widgets/window/application.h"

int
main (int argc, char **argv)
{
  g_autoptr (CsApplication) application = NULL;

  cs_locale_init ();
  cs_interrupt_init ();
  cs_desktop_init ();
  g_set_application_name ("Colliderscope");
  application = cs_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
