/* Things in arrays are known by their index. */
#pragma once

#include <glib.h>

/* An index that points at nothing. */
#define CS_NO_INDEX G_MAXUINT
