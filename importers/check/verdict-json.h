/* The review of a model as JSON. */
#pragma once

#include "collision/verify/review.h"
#include "importers/syntax/json-writer.h"

/* Writes its keys into the object that is open. Checking it took @seconds. */
void cs_json_review (CsJson *json, const CsReview *review, double seconds);
