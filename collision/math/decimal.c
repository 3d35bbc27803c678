#include "collision/math/decimal.h"

static CsDecimal
spell (gboolean negative, guint64 digits, int decimals)
{
  CsDecimal result;
  char reversed[24];
  char *out = result.text;
  int n = 0;

  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;
  if (negative && digits != 0)
    *out++ = '-';
  do {
    reversed[n++] = (char) ('0' + digits % 10);
    digits /= 10;
  } while (digits != 0 || n <= decimals);
  while (n > 0) {
    if (n == decimals)
      *out++ = '.';
    *out++ = reversed[--n];
  }
  *out = '\0';
  return result;
}

CsDecimal
cs_decimal (float value, int max_decimals)
{
  float magnitude = fabsf (value);
  double scale = 1;
  int decimals = 0;

  if (!(magnitude < 1e9f)) {
    CsDecimal result;

    g_ascii_formatd (result.text, sizeof result.text, "%.0f", value);
    return result;
  }

  for (; decimals < MIN (max_decimals, 9) && (float) (round (magnitude * scale) / scale) != magnitude;
       decimals++)
    scale *= 10;
  return spell (value < 0, (guint64) round (magnitude * scale), decimals);
}

CsDecimalTriple
cs_decimal_triple (CsVec3 v, int max_decimals, const char *separator)
{
  CsDecimalTriple result;

  g_snprintf (result.text, sizeof result.text, "%s%s%s%s%s", cs_decimal (v.x, max_decimals).text, separator,
              cs_decimal (v.y, max_decimals).text, separator, cs_decimal (v.z, max_decimals).text);
  return result;
}
