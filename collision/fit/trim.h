/* Cuts a box of a collider back into its part. */
#pragma once

#include "collision/shapes/shape.h"

/* Shrinks @box to a large part of itself that lies in the plastic of @mesh, with Studio's inset if there is
 * room for that. Returns FALSE if none of it does. */
gboolean cs_fit_trim_box (CsBox *box, const CsMesh *mesh);
