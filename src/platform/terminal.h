/* The terminal, or Windows' console. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Prepares standard output and standard error for UTF-8. */
void cs_terminal_init (void);

/* Writes UTF-8 to stdout or stderr. Text that may not be ASCII must go through this, or through g_print(). */
void cs_terminal_write (FILE *stream, const char *text);

/* Whether standard error is a terminal. */
gboolean cs_terminal_shows_errors (void);

/* Whether standard input and standard error are both a terminal. */
gboolean cs_terminal_is_present (void);

/* Shows @prompt, and reads a line without showing it. Returns NULL if there is no terminal, or if the line is
 * empty. */
char *cs_terminal_ask_secret (const char *prompt);

/* Shows @prompt, and reads a line. Returns whether that is a yes in the user's language or in English. */
gboolean cs_terminal_confirm (const char *prompt);
