/* The running program: what it learns from the system as it starts, and what its threads may do. */
#pragma once

#include <glib.h>

/* The path of the running executable, or NULL. */
char *cs_process_dup_executable (void);

/* The arguments that main() got as @argv, in GLib's encoding for file names. */
GStrv cs_process_dup_arguments (char *const *argv);

/* Tells gettext which folder the translations are in. */
void cs_process_bind_translations (const char *folder);

/* Calls @func once, on a thread where it can make a GFileMonitor that works, and then @destroy. That is at
 * once, or on Windows soon and on the main loop. */
void cs_process_invoke_for_monitor (GSourceFunc func, gpointer data, GDestroyNotify destroy);
