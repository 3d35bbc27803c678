/* The edits to a model's lines that put a finding right. */
#pragma once

#include "collision/scene/model-edit.h"
#include "collision/verify/verdict.h"

typedef struct {
  GArray *lines; /* CsLineEdit; NULL if the lines cannot be edited */
  char *refusal; /* Then a translated sentence on why not */

  /* The finding is a copy, but its line also places parts that are not doubled, and so does the original's.
   * Removing @lines is then no repair, and only for a user who asks for just that. */
  gboolean removes_single_parts;
} CsRepairPlan;

/* Removes the copy that @finding of @verdict is, or makes the move that it suggests. */
CsRepairPlan cs_repair_plan_new (const CsVerdict *verdict, const CsFinding *finding);
void cs_repair_plan_clear (CsRepairPlan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsRepairPlan, cs_repair_plan_clear)
