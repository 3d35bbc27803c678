/* What a program learns from the system as it starts. */
#pragma once

#include <glib.h>

/* The path of the running executable, or NULL. */
char *cs_process_dup_executable (void);

/* The arguments that main() got as @argv, in GLib's encoding for file names. */
GStrv cs_process_dup_arguments (char *const *argv);

/* Tells gettext which folder the translations are in. */
void cs_process_bind_translations (const char *folder);
