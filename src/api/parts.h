/* The inside of ColliderscopeParts. */
#pragma once

#include "collision/build/build-cache.h"
#include "importers/formats.h"
#include "src/api/boundary.h"

/* A part as it is before it is placed. It does not change. */
typedef struct {
  CsActor actor;          /* It borrows all from its scene, and is in no submodel */
  const CsPartType *type; /* NULL for a sticker */
  GArray *fits;           /* CsDesignedFit, from its shortcuts. May be NULL */
  CsScene *scene;
} CsStockPart;

void cs_stock_part_free (gpointer part);

struct ColliderscopeParts {
  CsLibraryIndex *index;
  GPtrArray *warnings;
  CsImport import;     /* How models are read. The command line asks for more of one that it draws */
  CsBuildCache *types; /* It has no contacts, so it never needs replacing */

  GMutex lock;
  GHashTable *stock; /* From folded names to CsStockPart */
  CsBuildCache *contacts;
};

/* @name with its extension, or NULL if no type 1 line could have it. */
char *cs_complete_part_name (const char *name, ColliderscopeError **error);

/* It is read on first use, and belongs to @parts. */
const CsStockPart *cs_parts_find (ColliderscopeParts *parts, const char *name, ColliderscopeError **error);

/* Fails unless the last line of @model, which is for @name and follows @n_before actors, is one part whose
 * shape is known. */
bool cs_parts_check_last (const ColliderscopeParts *parts, const CsScene *model, guint n_before,
                          const char *name, ColliderscopeError **error);

/* The type of @actor in @cache, or NULL if it has no shape. */
const CsPartType *cs_actor_get_type (const CsActor *actor, CsBuildCache *cache);

/* Makes @slot, which has a reference or NULL, hold one to a cache of contacts that has room. */
void cs_parts_renew_contacts (ColliderscopeParts *parts, CsBuildCache **slot);

/* How a model is read to be verified. */
CsImport cs_parts_get_import (const ColliderscopeParts *parts, ColliderscopeTask *task);

/* "castle.ldr, line 4: MESSAGE" */
char *cs_describe_problem (const char *file, guint line, const char *message);
char *cs_describe_diagnostic (const CsDiagnostic *diagnostic);
