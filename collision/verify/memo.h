/* Results about two placed parts, kept from one check of a model to the next. Any thread may use it. */
#pragma once

#include "collision/verify/meeting.h"

/* Raise it when any of the results comes to differ. */
#define CS_MEMO_VERSION 1

typedef union {
  CsMeeting meeting;
  CsHold hold;
  CsVec3 parting;
} CsMemoValue;

typedef struct CsMemo CsMemo;

/* @earlier is from cs_memo_save(), or NULL. */
CsMemo *cs_memo_new (GBytes *earlier);
void cs_memo_free (CsMemo *memo);

gboolean cs_memo_look_up (CsMemo *memo, guint64 key, CsMemoValue *value);
void cs_memo_add (CsMemo *memo, guint64 key, const CsMemoValue *value);

/* The results that have been looked up or added; or NULL if none has been added. */
GBytes *cs_memo_save (CsMemo *memo);
