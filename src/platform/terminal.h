/* Asking the user at the terminal. */
#pragma once

#include <glib.h>

/* Shows @prompt, and reads a line without showing it. Returns NULL if standard input and standard error are
 * not both a terminal, or if the line is empty. */
char *cs_terminal_ask_secret (const char *prompt);
