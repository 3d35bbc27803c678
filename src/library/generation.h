/* Colliders or connectors that have been generated for some parts, and are waiting for the user's verdict.
 *
 * Properties: job, proposals, suggestion and preview, as the functions below give them. */
#pragma once

#include "importers/catalog/generate.h"
#include "importers/catalog/trial.h"
#include "src/jobs/job.h"
#include "src/paint/drawable.h"

typedef enum {
  CS_SIDE_EXISTING,
  CS_SIDE_GENERATED,
} CsSide;

typedef struct {
  char *name;
  char *description;       /* NULL until it has been generated */
  CsAttachment *generated; /* NULL until it has been generated, and if it cannot be */
  CsFitScore scores[2];    /* By side, for colliders */
  CsColliderTrial trial;   /* For a collider */
  guint counts[2];         /* Of the boxes or the connectors */
  guint64 shape;           /* The hash of the shape that it was generated from */
  char *problem;           /* Why there is none, or why it may be poor; may be NULL */
} CsProposal;

/* Whether the existing collider does better than the generated one. Where the trial cannot tell, their fit
 * does. */
gboolean cs_proposal_is_worse (const CsProposal *proposal);

#define CS_TYPE_GENERATION (cs_generation_get_type ())
G_DECLARE_FINAL_TYPE (CsGeneration, cs_generation, CS, GENERATION, GObject)

/* For parts in the libraries. */
CsGeneration *cs_generation_new (GListStore *jobs, CsLibraryIndex *index, CsAttachmentKind kind,
                                 const char *const *parts);

/* For a part as it is in an open document. */
CsGeneration *cs_generation_new_for_actor (GListStore *jobs, CsLibraryIndex *index, CsAttachmentKind kind,
                                           const CsActor *actor);

/* Colliders are also tried in the models of @usage, which may be NULL. Call it before the first run. */
void cs_generation_set_usage (CsGeneration *self, CsUsage *usage);

CsAttachmentKind cs_generation_get_kind (CsGeneration *self);

/* Starts to generate them all, in place of what there was. A part's failure is in its proposal. */
void cs_generation_run (CsGeneration *self, CsFitSettings settings);

/* Cancels generating and previewing. The proposals that are done by then are kept. */
void cs_generation_stop (CsGeneration *self);

/* NULL unless it is generating. */
CsJob *cs_generation_get_job (CsGeneration *self);

/* An array of CsProposal. */
const GArray *cs_generation_get_proposals (CsGeneration *self);

/* A folder to offer for saving; NULL until generating has ended once. */
const char *cs_generation_get_suggestion (CsGeneration *self);

/* The path that the file of a part that is in no library goes to, beside the part; else NULL. */
const char *cs_generation_get_loose_path (CsGeneration *self);

/* Starts to prepare the preview of a proposal. */
void cs_generation_show (CsGeneration *self, guint proposal);

/* The proposal that is to be shown, with its fit map; NULL until that is ready. */
const CsDrawable *cs_generation_get_preview (CsGeneration *self, CsSide side);
