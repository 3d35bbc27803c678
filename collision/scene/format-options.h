/* The options of a format's reader or writer. Shared code passes them on, compares and stores them, and only
 * the format that defines a name knows what it means. */
#pragma once

#include <glib.h>

/* A set of names, each of which is switched on. It is copied by value, and all zeros is the empty set. */
typedef struct {
  const char *names; /* Private: interned, sorted and separated by spaces */
} CsFormatOptions;

gboolean cs_format_options_has (CsFormatOptions options, const char *name);

/* @options with @name switched on or off. A name has no spaces. One that has a value takes the place of any
 * other value of that option. */
CsFormatOptions cs_format_options_with (CsFormatOptions options, const char *name, gboolean on);

/* A new name that stands for the option @name with @value, which may be any text. */
char *cs_format_option_with_value (const char *name, const char *value);

/* A copy of the value that the option @name has, or NULL. */
char *cs_format_options_dup_value (CsFormatOptions options, const char *name);

CsFormatOptions cs_format_options_union (CsFormatOptions a, CsFormatOptions b);

/* The names of @a that @b does not have. */
CsFormatOptions cs_format_options_without (CsFormatOptions a, CsFormatOptions b);

/* A new array of the names that are switched on, sorted. */
GStrv cs_format_options_list (CsFormatOptions options);

static inline gboolean
cs_format_options_equal (CsFormatOptions a, CsFormatOptions b)
{
  return a.names == b.names;
}

/* A static string that differs for each set. */
static inline const char *
cs_format_options_to_string (CsFormatOptions options)
{
  return options.names != NULL ? options.names : "";
}
