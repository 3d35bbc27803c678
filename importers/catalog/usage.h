/* How often some models use each part. */
#pragma once

#include "importers/catalog/catalog.h"
#include "importers/formats.h"

/* Counted by reference, and never changed. */
typedef struct {
  char *path;             /* Of the model, or of the folder of models */
  GPtrArray *models;      /* The paths of those that could be read */
  GPtrArray *parts;       /* For each of those, the set of its parts' folded names */
  GHashTable *counts;     /* From such a name to how often all of them place it */
  CsDiagnostics problems; /* An error for each model of the folder that could not be read */
} CsUsage;

/* @path is a model, or a folder that has some at any depth. It fails if no model can be read. */
CsUsage *cs_usage_new (CsImport import, const char *path, GError **error);
CsUsage *cs_usage_ref (CsUsage *usage);
void cs_usage_unref (CsUsage *usage);

/* A new array that has for each part of @catalog how often it is used. */
guint *cs_usage_count_parts (const CsUsage *usage, const CsCatalog *catalog);

/* Leaves in @parts, an array of positions in @catalog, only those that are used, the most used first. */
void cs_usage_select (const CsUsage *usage, const CsCatalog *catalog, GArray *parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsUsage, cs_usage_unref)
