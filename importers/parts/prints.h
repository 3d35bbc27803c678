/* A print is a part that has another's shape, with a picture on it. */
#pragma once

#include "importers/ldraw/loader.h"

typedef struct {
  const char *name; /* The loader's index owns it */
  CsLdrawNode *node;
  CsMesh *mesh;
} CsPlainPart;

/* The part of which the one with @printed and @name is a print, or all NULL. */
CsPlainPart cs_ldraw_find_plain_part (CsLdrawLoader *loader, const CsMesh *printed, const char *name);
void cs_plain_part_clear (CsPlainPart *plain);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPlainPart, cs_plain_part_clear)
