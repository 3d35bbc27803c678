/* How both programs start. They run from wherever they were built, installed or moved to. */
#pragma once

#include <glib.h>

/* The first of these two folders that holds @file, or NULL. Both are relative to the folder above the
 * program's: one as a build has it, and one as an install does. */
char *cs_find_own_folder (const char *built, const char *installed, const char *file);

void cs_locale_init (void);

/* From now on, words and numbers are as under C: what scripts read must be the same for every user. */
void cs_locale_leave (void);
