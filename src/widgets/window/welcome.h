/* The first page: what the program is for, and three ways in. */
#pragma once

#include <adwaita.h>

#define CS_TYPE_WELCOME (cs_welcome_get_type ())
G_DECLARE_FINAL_TYPE (CsWelcome, cs_welcome, CS, WELCOME, AdwBin)

/* Offers to go straight to the user's libraries, if some have been found. */
void cs_welcome_set_has_libraries (CsWelcome *self, gboolean has_libraries);
