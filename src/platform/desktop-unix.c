#include "src/platform/desktop.h"

/* GTK finds all that it needs by itself. */
void
cs_desktop_init (void)
{
}

gboolean
cs_desktop_show_file (GFile *file)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_sync (G_BUS_TYPE_SESSION, NULL, NULL);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GVariant) reply = NULL;

  if (bus != NULL)
    reply = g_dbus_connection_call_sync (bus, "org.freedesktop.FileManager1", "/org/freedesktop/FileManager1",
                                         "org.freedesktop.FileManager1", "ShowItems",
                                         g_variant_new ("(^ass)", (const char *[]){ uri, NULL }, ""), NULL,
                                         G_DBUS_CALL_FLAGS_NONE, 10000, NULL, NULL);
  return reply != NULL;
}
