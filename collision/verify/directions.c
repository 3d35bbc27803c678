#include "collision/verify/directions.h"

#include "collision/joints/connector.h"
#include "collision/math/decimal.h"

#include <glib/gi18n-lib.h>

/* A length is given to one decimal of an LDU, so anything below this is none. */
#define LEAST 0.05f

/* How many times @length has @unit, or 0 if that is no whole number. */
static guint
count_units (float length, float unit)
{
  float count = roundf (length / unit);

  return count < 1e6f && fabsf (length - count * unit) < 2 * LEAST ? (guint) count : 0;
}

char *
cs_describe_distance (float length, gboolean is_height)
{
  guint n_bricks = is_height ? count_units (length, CS_BRICK_HEIGHT) : 0;
  guint n_plates = is_height ? count_units (length, CS_PLATE_HEIGHT) : 0;
  guint n_half_plates = is_height ? count_units (length, CS_PLATE_HEIGHT / 2) : 0;
  guint n_halves = is_height ? 0 : count_units (length, CS_HALF_STUD);

  if (n_bricks > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "one brick", "%u bricks", n_bricks), n_bricks);
  if (n_plates > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "one plate", "%u plates", n_plates), n_plates);
  if (n_half_plates > 0)
    return n_half_plates == 1 ? g_strdup (_ ("half a plate"))
                              : g_strdup_printf (_ ("%u½ plates"), n_half_plates / 2);
  if (n_halves % 2 == 1)
    return n_halves == 1 ? g_strdup (_ ("half a stud")) : g_strdup_printf (_ ("%u½ studs"), n_halves / 2);
  if (n_halves > 0)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "one stud", "%u studs", n_halves / 2),
                            n_halves / 2);
  return g_strdup_printf (_ ("%s LDU"), cs_decimal (length, 1).text);
}

static char *
describe_along (int axis, float way)
{
  g_autofree char *distance = cs_describe_distance (fabsf (way), axis == 1);

  if (axis == 0)
    return g_strdup_printf (way < 0 ? _ ("%s to the left") : _ ("%s to the right"), distance);
  if (axis == 1)
    return g_strdup_printf (way < 0 ? _ ("%s up") : _ ("%s down"), distance);
  return g_strdup_printf (way < 0 ? _ ("%s forwards") : _ ("%s backwards"), distance);
}

char *
cs_describe_move (CsVec3 move)
{
  g_autoptr (GPtrArray) ways = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < 3; i++) {
    int axis = i < 2 ? 1 - i : 2;

    if (fabsf (cs_vec3_get (move, axis)) >= LEAST)
      g_ptr_array_add (ways, describe_along (axis, cs_vec3_get (move, axis)));
  }
  if (ways->len == 3)
    return g_strdup_printf (_ ("%s, %s and %s"), (char *) ways->pdata[0], (char *) ways->pdata[1],
                            (char *) ways->pdata[2]);
  if (ways->len == 2)
    return g_strdup_printf (_ ("%s and %s"), (char *) ways->pdata[0], (char *) ways->pdata[1]);
  return g_strdup (ways->len == 1 ? ways->pdata[0] : "");
}
