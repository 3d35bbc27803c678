/* Findings for the pieces that nothing keeps from falling. */
#pragma once

#include "collision/verify/reseat.h"
#include "collision/verify/support.h"

/* Adds a CsFinding to @findings for the islands of @ground that are in the air. Those that touch each other,
 * or that make up one submodel, get one together. */
void cs_find_airborne (CsReseater *reseater, const CsGround *ground, GPtrArray *findings, CsWork work);
