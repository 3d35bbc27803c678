/* Bodies are eliminated in the order of least degree. Each has a column: its own block, and one for each
 * later body that it is then coupled to. Blocks are stored transposed, so that the inner loops run along
 * rows. */
#include "collision/statics/cholesky.h"

#include "collision/base/index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A pivot that rounding has left below this share of its diagonal stands for a motion that nothing resists.
 */
#define LEAST_PIVOT 1e-14

struct CsCholesky {
  guint n_bodies;
  guint work;
  guint *order;  /* The bodies, as they are eliminated */
  guint *ranks;  /* The inverse of that */
  guint *starts; /* For each rank, where its column begins; and the end of the last */
  GArray *rows;  /* The rank of each block's row, ascending within a column */
  CsBlock *blocks;
};

static guint
count_bits (const guint64 *bits, gsize n_words)
{
  guint count = 0;

  for (gsize i = 0; i < n_words; i++)
    count += bits[i] != 0 ? (guint) __builtin_popcountll (bits[i]) : 0;
  return count;
}

/* @bits has a row of @n_words for each body, in which it and its neighbours are set. */
static void
eliminate (CsCholesky *system, guint body, guint64 *bits, gsize n_words, guint *degrees)
{
  guint64 *own = &bits[body * n_words];

  g_array_append_val (system->rows, body);
  own[body / 64] &= ~((guint64) 1 << body % 64);
  degrees[body] = G_MAXUINT;
  for (gsize word = 0; word < n_words; word++) {
    for (guint64 rest = own[word]; rest != 0; rest &= rest - 1) {
      guint other = (guint) (64 * word) + (guint) __builtin_ctzll (rest);

      for (gsize i = 0; i < n_words; i++)
        bits[other * n_words + i] |= own[i];
      bits[other * n_words + body / 64] &= ~((guint64) 1 << body % 64);
      degrees[other] = count_bits (&bits[other * n_words], n_words);
      g_array_append_val (system->rows, other);
    }
  }
}

static void
find_order (CsCholesky *system, const guint *links, guint n_links, guint max_work)
{
  gsize n_words = system->n_bodies / 64 + 1;
  g_autofree guint64 *bits = g_new0 (guint64, n_words * system->n_bodies + 1);
  g_autofree guint *degrees = g_new0 (guint, system->n_bodies + 1);

  for (guint i = 0; i < 2 * n_links; i++)
    bits[links[i] * n_words + links[i ^ 1] / 64] |= (guint64) 1 << links[i ^ 1] % 64;
  for (guint i = 0; i < system->n_bodies; i++) {
    bits[i * n_words + i / 64] |= (guint64) 1 << i % 64;
    degrees[i] = count_bits (&bits[i * n_words], n_words);
  }
  for (guint rank = 0; rank < system->n_bodies && system->work <= max_work; rank++) {
    guint body = 0;

    for (guint i = 1; i < system->n_bodies; i++)
      body = degrees[i] < degrees[body] ? i : body;
    system->work += degrees[body] * (degrees[body] + 1) / 2;
    system->order[rank] = body;
    system->ranks[body] = rank;
    eliminate (system, body, bits, n_words, degrees);
    system->starts[rank + 1] = system->rows->len;
  }
}

CsCholesky *
cs_cholesky_new (guint n_bodies, const guint *links, guint n_links, guint max_work)
{
  g_autoptr (CsCholesky) system = g_new (CsCholesky, 1);
  guint *rows;

  *system = (CsCholesky){ n_bodies,
                          0,
                          g_new0 (guint, n_bodies + 1),
                          g_new0 (guint, n_bodies + 1),
                          g_new0 (guint, n_bodies + 1),
                          g_array_new (FALSE, FALSE, sizeof (guint)),
                          NULL };
  find_order (system, links, n_links, max_work);
  if (system->work > max_work)
    return NULL;
  rows = (guint *) system->rows->data;
  for (guint i = 0; i < system->rows->len; i++)
    rows[i] = system->ranks[rows[i]];
  for (guint rank = 0; rank < n_bodies; rank++)
    qsort (rows + system->starts[rank], system->starts[rank + 1] - system->starts[rank], sizeof *rows,
           cs_compare_indices);
  system->blocks = g_new0 (CsBlock, system->rows->len + 1);
  return g_steal_pointer (&system);
}

void
cs_cholesky_free (CsCholesky *system)
{
  g_free (system->order);
  g_free (system->ranks);
  g_free (system->starts);
  g_array_unref (system->rows);
  g_free (system->blocks);
  g_free (system);
}

guint
cs_cholesky_get_work (const CsCholesky *system)
{
  return system->work;
}

void
cs_cholesky_zero (CsCholesky *system)
{
  memset (system->blocks, 0, system->rows->len * sizeof (CsBlock));
}

void
cs_cholesky_add (CsCholesky *system, guint a, guint b, const CsBlock *block)
{
  guint column = MIN (system->ranks[a], system->ranks[b]), row = MAX (system->ranks[a], system->ranks[b]),
        at = system->starts[column];

  while (g_array_index (system->rows, guint, at) != row)
    at++;
  for (int i = 0; i < 6; i++) {
    for (int k = 0; k < 6; k++)
      system->blocks[at].at[i][k] += column == system->ranks[a] ? block->at[i][k] : block->at[k][i];
  }
}

/* Factors the @count blocks of one column, the first of which is on the diagonal. */
static void
factor_column (CsBlock *column, guint count)
{
  for (int i = 0; i < 6; i++) {
    double diagonal = column->at[i][i], pivot = diagonal, above[6];

    for (int k = 0; k < i; k++) {
      above[k] = column->at[k][i];
      pivot -= above[k] * above[k];
    }
    pivot = pivot > LEAST_PIVOT * diagonal && pivot > 0 ? 1 / sqrt (pivot) : 0;
    for (CsBlock *block = column; block < column + count; block++) {
      for (int k = 0; k < i; k++) {
        for (int j = 0; j < 6; j++)
          block->at[i][j] -= above[k] * block->at[k][j];
      }
      for (int j = 0; j < 6; j++)
        block->at[i][j] *= pivot;
    }

    /* The diagonal keeps the reciprocal. */
    column->at[i][i] = pivot;
  }
}

static void
subtract_product (CsBlock *restrict out, const CsBlock *restrict a, const CsBlock *restrict b)
{
  for (int i = 0; i < 6; i++) {
    for (int j = 0; j < 6; j++)
      out->at[i][j] -= a->at[0][i] * b->at[0][j] + a->at[1][i] * b->at[1][j] + a->at[2][i] * b->at[2][j] +
                       a->at[3][i] * b->at[3][j] + a->at[4][i] * b->at[4][j] + a->at[5][i] * b->at[5][j];
  }
}

void
cs_cholesky_factor (CsCholesky *system)
{
  const guint *rows = (const guint *) system->rows->data;

  for (guint rank = 0; rank < system->n_bodies; rank++) {
    guint first = system->starts[rank], end = system->starts[rank + 1];

    factor_column (&system->blocks[first], end - first);
    for (guint i = first + 1; i < end; i++) {
      for (guint k = i, at = system->starts[rows[i]]; k < end; k++) {
        while (rows[at] != rows[k])
          at++;
        subtract_product (&system->blocks[at], &system->blocks[i], &system->blocks[k]);
      }
    }
  }
}

static void
solve_forwards (const CsCholesky *system, guint rank, double (*values)[6])
{
  const CsBlock *diagonal = &system->blocks[system->starts[rank]];
  double *own = values[system->order[rank]];

  for (int i = 0; i < 6; i++) {
    for (int k = 0; k < i; k++)
      own[i] -= diagonal->at[k][i] * own[k];
    own[i] *= diagonal->at[i][i];
  }
  for (guint at = system->starts[rank] + 1; at < system->starts[rank + 1]; at++) {
    double *later = values[system->order[g_array_index (system->rows, guint, at)]];

    for (int i = 0; i < 6; i++) {
      for (int k = 0; k < 6; k++)
        later[k] -= system->blocks[at].at[i][k] * own[i];
    }
  }
}

static void
solve_backwards (const CsCholesky *system, guint rank, double (*values)[6])
{
  const CsBlock *diagonal = &system->blocks[system->starts[rank]];
  double *own = values[system->order[rank]];

  for (guint at = system->starts[rank] + 1; at < system->starts[rank + 1]; at++) {
    const double *later = values[system->order[g_array_index (system->rows, guint, at)]];

    for (int i = 0; i < 6; i++) {
      for (int k = 0; k < 6; k++)
        own[i] -= system->blocks[at].at[i][k] * later[k];
    }
  }
  for (int i = 5; i >= 0; i--) {
    for (int k = i + 1; k < 6; k++)
      own[i] -= diagonal->at[i][k] * own[k];
    own[i] *= diagonal->at[i][i];
  }
}

void
cs_cholesky_solve (const CsCholesky *system, double (*values)[6])
{
  for (guint rank = 0; rank < system->n_bodies; rank++)
    solve_forwards (system, rank, values);
  for (guint rank = system->n_bodies; rank-- > 0;)
    solve_backwards (system, rank, values);
}
