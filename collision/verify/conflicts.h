/* Findings for the parts that are in each other's way or off their seats: how grave each is, and its repair.
 */
#pragma once

#include "collision/verify/reseat.h"

/* Adds a CsFinding to @findings for each. What a misplaced part would be joined to if it were put right does
 * not hang in the air, so that is merged with it in @held. */
void cs_find_conflicts (CsReseater *reseater, CsPartition *held, GPtrArray *findings, CsWork work);

/* For those of @findings that have no seat, offers the move that parts the two, if the movers would then be
 * in nothing's way and still stand. @floor is the Y of the floor. */
void cs_offer_partings (const CsReseater *reseater, GPtrArray *findings, float floor, CsWork work);

/* Sets the parting of @finding. @hint wins a tie, and may be zero. */
void cs_finding_find_parting (CsFinding *finding, const CsModelBuild *build, CsVec3 hint);
