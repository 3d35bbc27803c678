/* Results about two placed parts, kept from one check of a model to the next. Any thread may use it. */
#pragma once

#include "collision/verify/contact.h"

/* Raise it when any of the results comes to differ. */
#define CS_MEMO_VERSION 1

typedef union {
  CsPartContact contact;
  CsTouch touch;
  CsVec3 parting;
} CsContactCacheValue;

typedef struct CsContactCache CsContactCache;

/* @earlier is from cs_contact_cache_save(), or NULL. */
CsContactCache *cs_contact_cache_new (GBytes *earlier);
void cs_contact_cache_free (CsContactCache *memo);

gboolean cs_contact_cache_look_up (CsContactCache *memo, guint64 key, CsContactCacheValue *value);
void cs_contact_cache_add (CsContactCache *memo, guint64 key, const CsContactCacheValue *value);

/* The results that have been looked up or added; or NULL if none has been added. */
GBytes *cs_contact_cache_save (CsContactCache *memo);
