/* The file beside a model that lists its accepted findings. docs/verify.md describes it. */
#pragma once

#include "collision/verify/acceptance.h"

/* The path of that file for the model at @model. */
char *cs_accepted_locate (const char *model);

/* The acceptances of every line that can be read. The others are added to @problems. */
CsAcceptances *cs_accepted_read (GBytes *raw, const char *path, CsDiagnostics *problems);

/* Those in the file of the model at @model. There are none if it has no such file. */
CsAcceptances *cs_accepted_load (const char *model, CsDiagnostics *problems);

/* The file in the present version. Comments, and the lines of what has not changed, keep their bytes. */
GBytes *cs_accepted_write (const CsAcceptances *acceptances);
