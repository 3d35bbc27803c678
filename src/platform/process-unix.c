#include "src/platform/process.h"

#include <glib/gi18n-lib.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#endif

char *
cs_process_dup_executable (void)
{
#ifdef __APPLE__
  char started[PATH_MAX], real[PATH_MAX];

  return _NSGetExecutablePath (started, &(uint32_t){ sizeof started }) == 0
           ? g_strdup (realpath (started, real))
           : NULL;
#else
  return g_file_read_link ("/proc/self/exe", NULL);
#endif
}

GStrv
cs_process_dup_arguments (char *const *argv)
{
  return g_strdupv ((GStrv) argv);
}

void
cs_process_bind_translations (const char *folder)
{
  bindtextdomain (GETTEXT_PACKAGE, folder);
}

void
cs_process_invoke_for_monitor (GSourceFunc func, gpointer data, GDestroyNotify destroy)
{
  func (data);
  destroy (data);
}
