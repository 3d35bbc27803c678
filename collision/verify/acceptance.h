/* An acceptance is a finding that the user has looked at, and wants left as it is. It is known by its parts
 * and where they are, and not by their lines, so it outlasts edits elsewhere in the model. */
#pragma once

#include "collision/verify/finding.h"

/* It owns its strings. They are never NULL, and empty where they do not apply. */
typedef struct {
  CsCode code;
  char *submodel; /* That places the part */
  char *part;
  CsVec3 position; /* Of the part, in that submodel */
  char *other;
  CsVec3 offset;  /* Of the other part, in the space of the first */
  guint n_others; /* A part that runs into more parts than this has a new fault */
  char *note;
} CsAcceptance;

/* An empty array of CsAcceptance. */
GArray *cs_acceptances_new (void);

/* Adds one for @finding, in place of any that it has. With a NULL @note, it only removes those. */
void cs_acceptances_set (GArray *acceptances, const CsFinding *finding, const CsScene *scene,
                         const char *note);

/* The index of the one for @finding, or CS_NO_INDEX. */
guint cs_acceptances_find (const GArray *acceptances, const CsFinding *finding, const CsScene *scene);

/* Whether the two have one code, and are about the same kinds of part. */
gboolean cs_findings_are_alike (const CsFinding *a, const CsFinding *b, const CsScene *scene);
