/* What the window needs from the desktop that it runs on. */
#pragma once

#include <gio/gio.h>

/* The modifier of shortcuts, as it is written in an accelerator and as GDK names it: Cmd on macOS, and else
 * Ctrl. */
#ifdef __APPLE__
#define CS_PRIMARY "<Meta>"
#define CS_PRIMARY_MASK GDK_META_MASK
#else
#define CS_PRIMARY "<Control>"
#define CS_PRIMARY_MASK GDK_CONTROL_MASK
#endif

/* Call this before GTK starts. */
void cs_desktop_init (void);

/* Selects @file in the file manager, and returns whether that worked. It may block. */
gboolean cs_desktop_show_file (GFile *file);
