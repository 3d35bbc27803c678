#include "collision/base/paged-array.h"
#include "tests/support.h"

/* Enough for a third directory, with a page that is not full. */
#define LENGTH (2 * CS_DIRECTORY_ITEMS + CS_PAGE_ITEMS + 5)

static const CsItemType number_type = { sizeof (guint), NULL, NULL };

static CsPagedArray
count_up (guint length)
{
  CsPagedArray array = { .type = &number_type };

  for (guint i = 0; i < length; i++)
    cs_paged_array_append (&array, &i);
  return array;
}

static guint
number_at (const CsPagedArray *array, guint index)
{
  return *(const guint *) cs_paged_array_get (array, index);
}

/* Each version has a plain array beside it, which is copied in full. */
static void
test_versions (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CsPagedArray paged[6];
  GArray *plain[G_N_ELEMENTS (paged)];

  for (guint v = 0; v < G_N_ELEMENTS (paged); v++) {
    paged[v] = count_up (CS_DIRECTORY_ITEMS - 20);
    plain[v] = g_array_new (FALSE, FALSE, sizeof (guint));
    for (guint i = 0; i < CS_DIRECTORY_ITEMS - 20; i++)
      g_array_append_val (plain[v], i);
  }
  for (guint step = 0; step < 1000; step++) {
    guint v = g_rand_int (rand) % G_N_ELEMENTS (paged), from = (v + 1 + step % 3) % G_N_ELEMENTS (paged);
    guint value = g_rand_int (rand), index = value % plain[v]->len, action = g_rand_int (rand) % 4;

    if (action == 0) {
      cs_paged_array_clear (&paged[v]);
      g_array_unref (plain[v]);
      paged[v] = cs_paged_array_copy (&paged[from]);
      plain[v] = g_array_copy (plain[from]);
    } else if (action == 1) {
      cs_paged_array_set (&paged[v], index, &value);
      g_array_index (plain[v], guint, index) = value;
    } else if (action == 2) {
      *(guint *) cs_paged_array_edit (&paged[v], index) = value;
      g_array_index (plain[v], guint, index) = value;
    }
    for (guint i = 0; action == 3 && i < 3; i++) {
      cs_paged_array_append (&paged[v], &value);
      g_array_append_val (plain[v], value);
    }
    for (v = 0; v < G_N_ELEMENTS (paged); v++) {
      g_assert_cmpuint (paged[v].len, ==, plain[v]->len);
      for (guint i = 0; i < plain[v]->len; i++)
        g_assert_cmpuint (number_at (&paged[v], i), ==, g_array_index (plain[v], guint, i));
    }
  }
  for (guint v = 0; v < G_N_ELEMENTS (paged); v++) {
    g_assert_cmpuint (paged[v].len, >, CS_DIRECTORY_ITEMS);
    cs_paged_array_clear (&paged[v]);
    g_array_unref (plain[v]);
  }
}

static void
test_sharing (void)
{
  g_auto (CsPagedArray) array = count_up (LENGTH);
  g_auto (CsPagedArray) copy = cs_paged_array_copy (&array);

  cs_paged_array_set (&copy, 3 * CS_PAGE_ITEMS + 1, &(guint){ 0 });
  for (guint i = 0; i < LENGTH; i++)
    g_assert_cmpint (cs_paged_array_get (&array, i) == cs_paged_array_get (&copy, i), ==,
                     i / CS_PAGE_ITEMS != 3);
}

static void
test_diff (void)
{
  static const guint changed[] = { 1, CS_PAGE_ITEMS - 1, CS_PAGE_ITEMS, CS_DIRECTORY_ITEMS, LENGTH - 1 };
  g_auto (CsPagedArray) array = count_up (LENGTH);
  g_auto (CsPagedArray) unrelated = count_up (LENGTH);
  g_auto (CsPagedArray) copy = cs_paged_array_copy (&array);
  g_autoptr (GArray) from_original = NULL;
  g_autoptr (GArray) from_unrelated = NULL;

  for (guint i = G_N_ELEMENTS (changed); i-- > 0;)
    cs_paged_array_set (&copy, changed[i], &(guint){ 0 });
  cs_paged_array_set (&copy, 500, &(guint){ 500 });
  from_original = cs_paged_array_diff (&array, &copy);
  from_unrelated = cs_paged_array_diff (&unrelated, &copy);
  g_assert_cmpmem (from_original->data, from_original->len * sizeof (guint), changed, sizeof changed);
  g_assert_cmpmem (from_unrelated->data, from_unrelated->len * sizeof (guint), changed, sizeof changed);
}

/* An item points at a count of references, which must never be raised from zero. */
static void
retain_count (gpointer item)
{
  g_assert_cmpint (g_atomic_int_add (*(int **) item, 1), >, 0);
}

static void
release_count (gpointer item)
{
  g_assert_cmpint (g_atomic_int_add (*(int **) item, -1), >, 0);
}

static const CsItemType counted_type = { sizeof (int *), retain_count, release_count };

static void
test_references (void)
{
  int first = 1, second = 1;
  CsPagedArray array = { .type = &counted_type }, copy;

  for (guint i = 0; i < 2 * CS_PAGE_ITEMS; i++)
    cs_paged_array_append (&array, &(int *){ &first });
  copy = cs_paged_array_copy (&array);
  cs_paged_array_set (&copy, 0, &(int *){ &second });
  cs_paged_array_clear (&array);
  g_assert_cmpint (first, ==, 1 + 2 * CS_PAGE_ITEMS - 1);

  /* The array has the last reference, and the item is put in its own place. */
  second--;
  cs_paged_array_set (&copy, 0, cs_paged_array_get (&copy, 0));
  g_assert_cmpint (second, ==, 1);
  cs_paged_array_clear (&copy);
  g_assert_cmpint (first, ==, 1);
  g_assert_cmpint (second, ==, 0);

  cs_paged_array_append (&copy, &(int *){ &first });
  g_assert_cmpint (first, ==, 2);
  cs_paged_array_clear (&copy);
}

static gpointer
edit_copies (gpointer array)
{
  for (guint i = 0; i < LENGTH; i++) {
    g_auto (CsPagedArray) copy = cs_paged_array_copy (array);

    cs_paged_array_set (&copy, i, &(guint){ G_MAXUINT });
    g_assert_cmpuint (number_at (&copy, i), ==, G_MAXUINT);
    g_assert_cmpuint (number_at (array, i), ==, i);
  }
  return NULL;
}

static void
test_threads (void)
{
  g_auto (CsPagedArray) array = count_up (LENGTH);
  GThread *other = g_thread_new ("editor", edit_copies, &array);

  edit_copies (&array);
  g_thread_join (other);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/paged-array/copies-behave-as-separate-arrays", test_versions);
  test_add ("/paged-array/a-change-copies-only-its-page", test_sharing);
  test_add ("/paged-array/diff-lists-what-differs-in-order", test_diff);
  test_add ("/paged-array/items-are-released-as-often-as-retained", test_references);
  test_add ("/paged-array/threads-change-copies-of-one-array", test_threads);
  return g_test_run ();
}
