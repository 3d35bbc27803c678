/* What is drawn for the review of a model, besides its parts. */
#pragma once

#include "collision/verify/review.h"
#include "src/render/picture.h"

/* Adds a box for each error and warning, which shows through the model. */
void cs_picture_add_findings (CsPicture *picture, const CsReview *review);

/* Marks the overlap of the finding at @index, and the place that its part is to move to. */
void cs_picture_add_finding (CsPicture *picture, const CsReview *review, guint index);

/* The paint for the assembly at @index. A part that is joined to nothing is grey. */
CsPaint cs_assembly_paint (const CsVerdict *verdict, guint index);
