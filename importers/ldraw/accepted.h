/* The file beside a model that lists its accepted findings. docs/verify.md describes it. */
#pragma once

#include "collision/verify/acceptance.h"

/* The path of that file for the model at @model. */
char *cs_accepted_locate (const char *model);

/* A new array of the CsAcceptance of every line that can be read. The others are added to @problems. */
GArray *cs_accepted_read (GBytes *raw, const char *path, CsDiagnostics *problems);

/* Likewise for the file of the model at @model. It is empty if there is none. */
GArray *cs_accepted_load (const char *model, CsDiagnostics *problems);

GBytes *cs_accepted_write (const GArray *acceptances);
