#include "src/platform/desktop.h"

#include "src/platform/start.h"

#include <epoxy/wgl.h>
#include <shlobj.h>

/* Pango's own back end for Windows finds no font under Wine, which is where the package is tested. Fontconfig
 * also finds the one that the package brings. */
static void
choose_fonts (void)
{
  g_autofree char *folder = cs_find_own_folder ("etc/fonts", "etc/fonts", "fonts.conf");

  g_setenv ("PANGOCAIRO_BACKEND", "fc", FALSE);
  if (folder != NULL)
    g_setenv ("FONTCONFIG_PATH", folder, TRUE);
}

void
cs_desktop_init (void)
{
  choose_fonts ();

  /* GLib would start a session bus of its own, which nothing here uses. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", FALSE);

  /* At the second context, Epoxy goes over to a table of functions for each thread, and fills only that of
   * the thread that it is on. That must be this one, and not a worker that draws thumbnails. */
  epoxy_handle_external_wglMakeCurrent ();
  epoxy_handle_external_wglMakeCurrent ();
}

gboolean
cs_desktop_show_file (GFile *file)
{
  g_autofree wchar_t *path = g_utf8_to_utf16 (g_file_peek_path (file), -1, NULL, NULL, NULL);
  gboolean has_com = SUCCEEDED (CoInitializeEx (NULL, COINIT_APARTMENTTHREADED));
  ITEMIDLIST *item = ILCreateFromPathW (path);
  gboolean is_shown = item != NULL && SUCCEEDED (SHOpenFolderAndSelectItems (item, 0, NULL, 0));

  ILFree (item);
  if (has_com)
    CoUninitialize ();
  return is_shown;
}
