#include "src/platform/process.h"

#include <glib/gi18n-lib.h>
#include <windows.h>

#define LONGEST_PATH 32768

char *
cs_process_dup_executable (void)
{
  g_autofree wchar_t *path = g_new (wchar_t, LONGEST_PATH);

  return GetModuleFileNameW (NULL, path, LONGEST_PATH) > 0 ? g_utf16_to_utf8 (path, -1, NULL, NULL, NULL)
                                                           : NULL;
}

/* @argv has only the characters of one code page. */
GStrv
cs_process_dup_arguments (char *const *argv)
{
  return g_win32_get_command_line ();
}

void
cs_process_bind_translations (const char *folder)
{
  g_autofree wchar_t *wide = g_utf8_to_utf16 (folder, -1, NULL, NULL, NULL);

  wbindtextdomain (GETTEXT_PACKAGE, wide);
}

/* Windows reports a change only to the thread that asked, and only while that waits as the main loop does. */
void
cs_process_invoke_for_monitor (GSourceFunc func, gpointer data, GDestroyNotify destroy)
{
  g_idle_add_full (G_PRIORITY_HIGH, func, data, destroy);
}
