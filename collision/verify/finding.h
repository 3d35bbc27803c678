/* A finding is one mistake in a model, or one place where it is tight. Lengths are in LDU. */
#pragma once

#include "collision/verify/model-build.h"

/* The two parts of a finding in one of its places. */
typedef struct {
  guint part;
  guint other;
  guint n_others;
  guint n_overlaps;
} CsFindingPair;

typedef struct {
  CsCode code;
  guint part;     /* The actor that is at fault; of a submodel or an assembly, the one that is worst off */
  guint other;    /* The actor that @part runs into, copies or rests on; may be CS_NO_INDEX */
  guint submodel; /* If a whole submodel is at fault, its index in the scene's groups plus one; else 0 */
  GArray *movers; /* All actors that are at fault together with @part, ascending */

  /* @part and @other in every place that has the mistake, and all the movers if they are few. @other is the
   * first, and @part the last. */
  GArray *actors;
  GArray *neighbours; /* All that the movers run into, in every place; ascending */
  guint n_others;     /* How many parts the movers run into in one place */
  guint n_overlaps;   /* How many pairs of a mover and such a part there are */
  guint n_places;     /* How often the finished model has this mistake */
  GArray *repeats; /* CsFindingPair, for each of those places after the first; NULL if there is none, and for
                      an unknown part */

  float thickness;     /* Of the overlap of @part and @other; 0 if there is none */
  CsConnectorKind rod; /* For a wrong connector: that, and the one that it is in */
  CsConnectorKind hole;

  /* Moves in the world; zero where there is none. */
  CsVec3 parting; /* The shortest for @part that parts it from @other. Its length is the clearance */
  CsVec3 seating; /* One for the movers that joins them to the model, and leaves no overlap */
} CsFinding;

/* A finding about the one actor @part. */
CsFinding *cs_finding_new (CsCode code, guint part, guint other);
void cs_finding_free (CsFinding *finding);

/* Makes all actors of the group at @index the movers. */
void cs_finding_blame_submodel (CsFinding *finding, const CsScene *scene, guint index);
void cs_finding_set_movers (CsFinding *finding, GArray *movers);
gboolean cs_finding_moves (const CsFinding *finding, guint actor);

/* Adds @actor to its actors. cs_finding_order_actors() then adds the part and the other, and orders them. */
void cs_finding_involve (CsFinding *finding, guint actor);
void cs_finding_order_actors (CsFinding *finding);

static inline gboolean
cs_finding_has_parting (const CsFinding *finding)
{
  return cs_vec3_length (finding->parting) > 0;
}

static inline gboolean
cs_finding_has_seating (const CsFinding *finding)
{
  return cs_vec3_length (finding->seating) > 0;
}

/* The move that is suggested for the movers: the seating, or else the parting. */
static inline CsVec3
cs_finding_get_move (const CsFinding *finding)
{
  return cs_finding_has_seating (finding) ? finding->seating : finding->parting;
}

/* The pair of its first place. */
static inline CsFindingPair
cs_finding_get_pair (const CsFinding *finding)
{
  return (CsFindingPair){ finding->part, finding->other, finding->n_others,
                          MAX (finding->n_overlaps, finding->n_others) };
}

/* Merges those of @findings that are one line of a submodel that is placed several times. */
void cs_findings_merge_repeats (GPtrArray *findings, const CsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFinding, cs_finding_free)
