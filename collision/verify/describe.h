/* Findings in a builder's words. Every result is translated and newly allocated. */
#pragma once

#include "collision/verify/finding.h"

/* "Red Brick 2 x 4, Ground floor, step 12, is half a stud off." */
char *cs_finding_describe (const CsFinding *finding, const CsScene *scene);

/* What the move that is offered would do, or else the clearance; NULL if it has neither. */
char *cs_finding_describe_repair (const CsFinding *finding);

/* Its repair as an entry in a list of them: "Red Brick 2 x 4 goes one plate up, into its place." */
char *cs_finding_describe_done (const CsFinding *finding, const CsScene *scene);

/* Tells the assembly of @actors from others, by its first part and where that is. */
char *cs_scene_name_assembly (const CsScene *scene, const GArray *actors);

/* A part's title with its colour: "Red Brick 2 x 4". A segment is called by the name of its flexible part. */
char *cs_scene_name_part (const CsScene *scene, guint actor);

/* What a person calls the submodel at @index, plus one, in the scene's groups; NULL for 0. */
char *cs_scene_name_submodel (const CsScene *scene, guint index);

/* The line that places what a finding blames. The strings belong to the scene. */
typedef struct {
  const char *file;
  guint line;
  guint step;
  guint submodel; /* That the line is in, as an index plus one; 0 for the main model */
} CsFindingPlace;

CsFindingPlace cs_finding_get_place (const CsFinding *finding, const CsScene *scene);
