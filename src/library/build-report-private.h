/* The writers of a build report's two formats. */
#pragma once

#include "collision/verify/review.h"

/* The size of a finding's picture on the page. It is drawn half as large again. */
#define CS_FINDING_PICTURE_WIDTH 280
#define CS_FINDING_PICTURE_HEIGHT 200

void cs_build_csv_begin (GString *out);
void cs_build_csv_append (GString *out, const CsReview *review);
void cs_build_csv_append_failure (GString *out, const char *model, const char *message);

/* @pictures has the GBytes of a PNG, or NULL, for each finding. */
void cs_build_html_append (GString *out, const CsReview *review, GBytes *const *pictures, GBytes *stress);
void cs_build_html_append_failure (GString *out, const char *model, const char *message);

#define CS_STRESS_PICTURE_WIDTH 720
#define CS_STRESS_PICTURE_HEIGHT 450
