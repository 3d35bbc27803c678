/* Solves a sparse, symmetric and positive definite system that has six unknowns for each body. */
#pragma once

#include <glib.h>

typedef struct {
  double at[6][6];
} CsBlock;

typedef struct CsCholesky CsCholesky;

/* Plans for @n_bodies, of which each of the @n_links pairs at @links is coupled. Returns NULL if factoring
 * would take over @max_work products of blocks. */
CsCholesky *cs_cholesky_new (guint n_bodies, const guint *links, guint n_links, guint max_work);
void cs_cholesky_free (CsCholesky *system);

/* How many products of blocks one factoring takes. */
guint cs_cholesky_get_work (const CsCholesky *system);

void cs_cholesky_zero (CsCholesky *system);

/* Adds @block to the rows of body @a and the columns of @b, and its transpose on the other side if they
 * differ. */
void cs_cholesky_add (CsCholesky *system, guint a, guint b, const CsBlock *block);
void cs_cholesky_factor (CsCholesky *system);

/* Replaces the right-hand side in @values with the solution. */
void cs_cholesky_solve (const CsCholesky *system, double (*values)[6]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCholesky, cs_cholesky_free)
