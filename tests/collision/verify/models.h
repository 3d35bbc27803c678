/* Models that are made on the spot, with no files. */
#pragma once

#include "collision/verify/verdict.h"
#include "tests/collision/parts.h"

CsScene *model_new (void);

/* A part that has no connectors yet. It takes over @mesh. Release it with cs_actor_clear(). */
CsActor part_new (const char *name, CsMesh *mesh);

/* Gives @part a connector that runs from @position along @direction, and returns it. */
CsConnector *add_connector (CsActor *part, CsConnectorKind kind, CsVec3 position, CsVec3 direction);

/* A brick with its studs and sockets. */
CsActor brick_part_new (int columns, int rows);

/* Adds a placement of @part on a line of its own. */
void place (CsScene *model, const CsActor *part, CsTransform transform);

CsVerdict *verify (CsScene *model);

/* The codes of its findings and the kinds of its joints: "grazes; stud". The string is never freed. */
const char *summarize_verdict (const CsVerdict *verdict);
