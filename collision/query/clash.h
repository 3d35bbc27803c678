/* The pairs of actors whose colliders meet. */
#pragma once

#include "collision/query/world.h"

/* A thousand parts in one place come to this many. */
#define CS_MAX_CLASHES 500000u

typedef struct {
  guint actors[2];   /* The lower first */
  CsOverlap deepest; /* Its depth is the pair's */
} CsClash;

typedef struct {
  GArray *pairs; /* CsClash, ordered by their actors, however many threads found them */
  float tolerance;
  gsize n_tested;      /* The pairs whose bounds overlapped, in the latest search or update */
  gboolean overflowed; /* There are more than CS_MAX_CLASHES, and none is listed */
} CsClashes;

/* The pairs that overlap by @tolerance or more, so that at 0 touching counts. Triggers never clash, and
 * neither do exempt pairs. Returns NULL if cancelled. */
CsClashes *cs_clashes_find (const CsWorld *world, float tolerance, CsWork work);

/* After cs_world_move(): tests @actor against its neighbours, and no other pair. */
void cs_clashes_update (CsClashes *clashes, const CsWorld *world, guint actor);
void cs_clashes_free (CsClashes *clashes);

CsContact cs_clash_contact (const CsClash *clash, const CsWorld *world);

/* Adds a `clash` that names both actors, their lines and the depth. */
void cs_clash_report (const CsClash *clash, const CsScene *scene, const CsWorld *world,
                      CsDiagnostics *diagnostics);

/* Whether @actor ought to be checked for clashes, and cannot be for want of a usable collider. */
gboolean cs_actor_is_unchecked (const CsScene *scene, const CsWorld *world, guint actor);
guint cs_count_unchecked (const CsScene *scene, const CsWorld *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsClashes, cs_clashes_free)
