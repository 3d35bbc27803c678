/* A finding is one mistake in a model, or one place where it is tight. Lengths are in LDU. */
#pragma once

#include "collision/verify/model-build.h"

/* Two moves that differ by less than this are the same. */
#define CS_SAME_MOVE 0.3f

/* The two parts of a finding in one of its places. */
typedef struct {
  guint part;
  guint other;
  guint n_others;
  guint n_overlaps;
} CsFindingPair;

/* What is wrong, where the code does not say it all. */
typedef enum {
  CS_CAUSE_AS_CODE,
  CS_CAUSE_OFFSET,  /* Only a joint is off its seat. Nothing is in the way */
  CS_CAUSE_PIN_OUT, /* That joint is a pin which is not home */
  CS_CAUSE_POSED,   /* What is in the way was laid by eye */
  CS_CAUSE_IN_AIR,
  CS_CAUSE_BELOW_FLOOR,
  CS_CAUSE_ON_STUDS,     /* It lies on top of them */
  CS_CAUSE_SIDE_BY_SIDE, /* Many parts stand on the floor, with nothing under them */
  CS_CAUSE_STUDS_IN_HOLES,
  CS_CAUSE_WEDGED,
} CsCause;

typedef struct {
  CsCode code;
  CsCause cause;
  guint part;     /* The actor that is at fault; of a submodel or an assembly, the one that is worst off */
  guint other;    /* The actor that @part runs into, copies or rests on; may be CS_NO_INDEX */
  guint submodel; /* If a whole submodel is at fault, its index in the scene's groups plus one; else 0 */
  GArray *movers; /* All actors that are at fault together with @part, ascending */

  /* @part and @other in every place that has the mistake, and all the movers of a small piece. @other is the
   * first, and @part the last. */
  GArray *actors;
  GArray *neighbours; /* All that the movers run into, in every place; ascending */
  guint n_others;     /* How many parts the movers run into in one place */
  guint n_overlaps;   /* How many pairs of a mover and such a part there are */
  guint n_places;     /* How often the finished model has this mistake */
  GArray *repeats; /* CsFindingPair, for each of those places after the first; NULL if there is none, and for
                      an unknown part or colour */

  float thickness;     /* Of the overlap of @part and @other; 0 if there is none */
  float offset;        /* How far their joint is off its seat; 0 if that is no fault */
  CsConnectorKind rod; /* For a wrong connector: that, and the one that it is in */
  CsConnectorKind hole;

  float utilisation; /* Of a weak joint */
  float grams;       /* That hang from that, or that topple */
  CsVec3 miss;       /* From the edge of what a piece stands on to the centre of its mass */

  /* Moves in the world; zero where there is none. */
  CsVec3 parting; /* The shortest for @part that parts it from @other. Its length is the clearance */
  CsVec3 seating; /* One for the movers that joins them to the model, and leaves no overlap */

  /* What is offered. A move has been tried: it removes the finding, and causes no other. */
  CsRepair repair;
} CsFinding;

/* A finding about the one actor @part. */
CsFinding *cs_finding_new (CsCode code, guint part, guint other);
void cs_finding_free (CsFinding *finding);

/* Makes all actors of the group at @index the movers. */
void cs_finding_blame_submodel (CsFinding *finding, const CsScene *scene, guint index);
void cs_finding_set_movers (CsFinding *finding, GArray *movers);

/* Makes the ascending @actors its movers. If they are one submodel, that is blamed. */
void cs_finding_blame_piece (CsFinding *finding, const CsScene *scene, GArray *actors);

/* Tells a finding that has no other part yet by @part and @other. */
void cs_finding_set_pair (CsFinding *finding, guint part, guint other);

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

/* The move of its repair, or zero. */
static inline CsVec3
cs_finding_get_move (const CsFinding *finding)
{
  return finding->repair == CS_REPAIR_SEAT   ? finding->seating
         : finding->repair == CS_REPAIR_PART ? finding->parting
                                             : cs_vec3_splat (0);
}

/* The pair of its first place. */
static inline CsFindingPair
cs_finding_get_pair (const CsFinding *finding)
{
  return (CsFindingPair){ finding->part, finding->other, finding->n_others,
                          MAX (finding->n_overlaps, finding->n_others) };
}

/* Merges those of @findings that are one line of a submodel that is placed several times. A move
 * changes every placement, so it stays on offer only if it is right for each. */
void cs_findings_merge_repeats (GPtrArray *findings, const CsScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFinding, cs_finding_free)
