/* Finds the parts near a place, while parts come, go and move. It is a few trees, each under half the size of
 * the one before. New bounds make a small tree, which swallows those that are not much larger. So a part goes
 * into a new tree only a logarithmic number of times, and a copy shares all the trees. */
#pragma once

#include "collision/query/tree.h"

/* This many parts that come singly are looked through one by one, before they get a tree. */
#define CS_MAX_RECENT 32

typedef struct {
  GPtrArray *trees;
  guint n_recent;
  guint recent[CS_MAX_RECENT];
  CsAabb recent_bounds[CS_MAX_RECENT];
} CsBroadPhase;

/* The present bounds of the part @id, which are empty if it has gone. */
typedef CsAabb (*CsBoundsFunc) (guint id, gconstpointer user_data);

CsBroadPhase cs_broad_phase_new (void);
CsBroadPhase cs_broad_phase_copy (const CsBroadPhase *phase);
void cs_broad_phase_clear (CsBroadPhase *phase);

/* Takes in the present bounds of @ids, an array of guint, or of one part. */
void cs_broad_phase_add (CsBroadPhase *phase, const GArray *ids, CsBoundsFunc func, gconstpointer user_data);
void cs_broad_phase_add_one (CsBroadPhase *phase, guint id, CsBoundsFunc func, gconstpointer user_data);

/* Sets @found, an array of guint, to the parts whose present bounds overlap @bounds, ascending. */
void cs_broad_phase_query (const CsBroadPhase *phase, CsAabb bounds, CsBoundsFunc func,
                           gconstpointer user_data, GArray *found);
