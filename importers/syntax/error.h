/* Syntax errors, worded alike for every notation. Each function sets @line to that of @place, which points
 * into
 * @text, and gives the line and the column in the message. */
#pragma once

#include "importers/io/text.h"

/* G_IO_ERROR_INVALID_DATA. @expected is a translated phrase, such as "a value". */
void cs_syntax_error_expected (CsText text, const char *place, const char *expected, guint *line,
                               GError **error);

/* G_IO_ERROR_MESSAGE_TOO_LARGE: for CS_MAX_SYNTAX_DEPTH if @depth is beyond it, else for
 * CS_MAX_SYNTAX_VALUES. */
void cs_syntax_error_too_large (CsText text, const char *place, guint depth, guint *line, GError **error);

/* Fails at the first zero byte. Even inside a string or a comment, one would cut short the text that saving
 * copies. */
gboolean cs_syntax_check_for_zeros (CsText text, guint *line, GError **error);
