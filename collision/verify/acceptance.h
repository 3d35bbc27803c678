/* An acceptance is a finding that the user has looked at, and wants left as it is. It is known by its parts
 * and how they lie, and not by their lines, so it outlasts edits elsewhere in the model. */
#pragma once

#include "collision/verify/finding.h"

/* It owns its strings. They are never NULL, and empty where they do not apply. */
typedef struct {
  CsCode code;
  char *submodel; /* That places the part */
  char *part;
  CsVec3 position; /* Of the part, in that submodel */
  char *other;

  /* The other part in the space of the first. Without one, its axes are those of the first in its submodel.
   */
  CsTransform pose;
  gboolean has_turn; /* Without it, the axes of @pose are not known, and any will do */

  /* A finding with more overlapping pairs than this is a new fault. Without a turn, it counts the parts that
   * are run into. */
  guint n_others;
  char *note;

  guint line; /* In the file that it was read from; 0 for a new one */
  gboolean is_changed;
  gboolean is_withdrawn;
} CsAcceptance;

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  GArray *items;        /* CsAcceptance. One that is withdrawn keeps its place */
  GHashTable *by_place; /* From the hash of a code, the names and a rough position to an array of indices */
  GBytes *source;       /* The file that they were read from; may be NULL */
} CsAcceptances;

CsAcceptances *cs_acceptances_new (void);
CsAcceptances *cs_acceptances_ref (CsAcceptances *acceptances);
void cs_acceptances_unref (CsAcceptances *acceptances);

/* Takes over the strings of @acceptance. */
void cs_acceptances_add (CsAcceptances *acceptances, CsAcceptance acceptance);

/* A pile hides every other finding, so accepting it would pass a model that has not been checked. */
static inline gboolean
cs_code_can_be_accepted (CsCode code)
{
  return code != CS_CODE_LIMIT_EXCEEDED && code != CS_CODE_ACCEPTED;
}

/* The one for the first place of @finding, if every place has one; else NULL. */
const CsAcceptance *cs_acceptances_find (const CsAcceptances *acceptances, const CsFinding *finding,
                                         const CsScene *scene);

/* Accepts each place of @finding, in place of what it has. With a NULL @note, it only withdraws that. */
void cs_acceptances_set (CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene,
                         const char *note);

/* If @finding is accepted without a turn, that acceptance gets the turn that the parts have now. */
void cs_acceptances_fix_turn (CsAcceptances *acceptances, const CsFinding *finding, const CsScene *scene);

/* Whether the two have one code, and are about the same kinds of part. */
gboolean cs_findings_are_alike (const CsFinding *a, const CsFinding *b, const CsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAcceptances, cs_acceptances_unref)
