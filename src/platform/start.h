/* Start-up code that the window and the command line share. They run from wherever they were built, installed
 * or moved to. */
#pragma once

#include <glib.h>

/* The path of the first of the folders @built and @installed that holds @file, or NULL. Both are relative to
 * the folder above the executable's: @built as in a build tree, and @installed as in an install. */
char *cs_find_own_folder (const char *built, const char *installed, const char *file);

void cs_locale_init (void);

/* Switches messages and numbers to the C locale: what scripts read must be the same for every user. */
void cs_locale_use_c (void);
