#include "src/platform/start.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

#include "src/platform/process.h"

char *
cs_find_own_folder (const char *built, const char *installed, const char *file)
{
  g_autofree char *program = cs_process_dup_executable ();
  g_autofree char *bin = program != NULL ? g_path_get_dirname (program) : NULL;
  const char *const candidates[] = { built, installed };

  for (guint i = 0; bin != NULL && i < G_N_ELEMENTS (candidates); i++) {
    g_autofree char *folder = g_build_filename (bin, "..", candidates[i], NULL);
    g_autofree char *path = g_build_filename (folder, file, NULL);

    if (g_file_test (path, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&folder);
  }
  return NULL;
}

void
cs_locale_init (void)
{
  g_autofree char *folder = NULL;

  setlocale (LC_ALL, "");
  for (const char *const *language = g_get_language_names (); *language != NULL && folder == NULL;
       language++) {
    g_autofree char *catalog = g_build_filename (*language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);

    folder = cs_find_own_folder ("po", "share/locale", catalog);
  }
  cs_process_bind_translations (folder != NULL ? folder : LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
cs_locale_use_c (void)
{
  /* On Windows, gettext goes by the environment and the user's language, and not by the locale. */
  g_setenv ("LANGUAGE", "C", TRUE);
  setlocale (LC_MESSAGES, "C");
  setlocale (LC_NUMERIC, "C");
}
