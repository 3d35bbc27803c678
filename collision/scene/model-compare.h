/* Whether an edited model and a new reading of its saved file are the same model. */
#pragma once

#include "collision/scene/scene.h"

/* Compares what the two scenes' own files place, but for the rounding of saved numbers. What other files
 * place is passed over, since saving does not touch those. If they differ, this returns FALSE and sets @name
 * and @line to the first thing in @shown that does, or else in @read. The name belongs to its scene. */
gboolean cs_model_is_read_back (const CsScene *shown, const CsScene *read, const char **name, guint *line);
