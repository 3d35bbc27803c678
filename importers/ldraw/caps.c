#include "importers/ldraw/caps.h"

#include <glib/gi18n-lib.h>

static const CsRefusal refusals[] = {
  { CS_STORES_PLACEMENTS, N_ ("Colliderscope changes only .ldr and .mpd models. Change an .io in Studio.") },
  { CS_STORES_POSE | CS_STORES_ACTORS, N_ ("Parts are placed by the lines of their model.") },
  { CS_STORES_ANYTHING, N_ ("A .col file holds only boxes.") },
  { 0 },
};

const CsFormatCaps cs_ldraw_part_caps = {
  .suffix = ".col",
  .units = CS_LDRAW_UNITS,
  .stores = CS_STORES_BOX,
  .traits = CS_TRAIT_BUILDING_PARTS | CS_TRAIT_SINGLE_PART | CS_TRAIT_ONE_SUBJECT | CS_TRAIT_CAN_PROBE,
  .refusals = refusals,
};

const CsFormatCaps cs_ldraw_model_caps = {
  .suffix = ".col",
  .units = CS_LDRAW_UNITS,
  .stores = CS_STORES_BOX,
  .traits = CS_TRAIT_BUILDING_PARTS | CS_TRAIT_MANY_PARTS | CS_TRAIT_OPENS_SOLID | CS_TRAIT_OUTLINE |
            CS_TRAIT_CLASH_TOLERANCE,
  .refusals = refusals,
};
