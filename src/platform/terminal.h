/* The terminal, or Windows' console. */
#pragma once

#include <glib.h>

/* Makes standard output and standard error take UTF-8 as it is. */
void cs_terminal_init (void);

/* Whether standard error is a terminal. */
gboolean cs_terminal_shows_errors (void);

/* Whether standard input and standard error are both a terminal. */
gboolean cs_terminal_is_present (void);

/* Shows @prompt, and reads a line without showing it. Returns NULL if there is no terminal, or if the line is
 * empty. */
char *cs_terminal_ask_secret (const char *prompt);

/* Shows @prompt, and reads a line. Returns whether that is a yes in the user's language or in English. */
gboolean cs_terminal_confirm (const char *prompt);
