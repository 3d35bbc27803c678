/* An actor's connectors, as `info --connectors` gives them: in the scene's space. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/syntax/json-writer.h"

/* Writes the array "connectors". */
void cs_json_connectors (CsJson *json, const CsActor *actor);

/* Prints a table for a single part, and for a model a line for each part. */
void cs_print_connectors (const CsScene *scene);
