/* The null value for indices into arrays. */
#pragma once

#include <glib.h>

/* An index that points at nothing. */
#define CS_NO_INDEX G_MAXUINT
