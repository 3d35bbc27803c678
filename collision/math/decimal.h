/* Numbers as text, with a decimal point in every locale and never an exponent. */
#pragma once

#include "collision/math/vec3.h"

/* Returned by value, so that `cs_decimal (x, 3).text` can be an argument of printf(). */
typedef struct {
  char text[56];
} CsDecimal;

/* @value with the fewest decimals that read back as the same float, but no more than @max_decimals or 9. */
CsDecimal cs_decimal (float value, int max_decimals);

typedef struct {
  char text[3 * sizeof (CsDecimal) + 8];
} CsDecimalTriple;

/* The three coordinates with @separator, of up to four bytes, between them. */
CsDecimalTriple cs_decimal_triple (CsVec3 v, int max_decimals, const char *separator);
