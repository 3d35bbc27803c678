/* What the commands print. Names come from files, so no control character in them reaches the terminal. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/diagnostic.h"
#include "importers/syntax/json-writer.h"

#include <stdio.h>

/* Prints one line, and adds the newline. */
void cs_print_line (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Prints each line of @text. */
void cs_print_paragraph (FILE *stream, const char *text);

/* Prints @message to standard error, after the program's name. */
void cs_print_failure (const char *message);

/* Prints it as compilers do: "FILE:LINE: error: MESSAGE [code]". */
void cs_print_diagnostic (FILE *stream, const CsDiagnostic *diagnostic);

/* The CsJsonSink for standard output. */
void cs_print_json (const char *text);

typedef struct CsMeter CsMeter;

/* Shows @progress on standard error until it is freed, if that is a terminal and the work takes a while. */
CsMeter *cs_meter_new (const char *title, const CsProgress *progress);
void cs_meter_free (CsMeter *meter);
