#include "src/cli/output.h"

#include "src/platform/terminal.h"

static void
put_line (FILE *stream, char *line)
{
  for (guchar *p = (guchar *) line; *p != '\0'; p++) {
    /* The second range is U+0080 to U+009F, which some terminals obey too. */
    if (*p < 0x20 || *p == 0x7f)
      *p = *p == '\t' ? ' ' : '?';
    else if (p[0] == 0xc2 && p[1] >= 0x80 && p[1] < 0xa0)
      p[0] = p[1] = '?';
  }
  cs_terminal_write (stream, line);
  fputc ('\n', stream);
}

void
cs_print_line (FILE *stream, const char *format, ...)
{
  g_autofree char *line = NULL;
  g_autofree char *repaired = NULL;
  va_list args;

  va_start (args, format);
  line = g_strdup_vprintf (format, args);
  va_end (args);
  if (!g_utf8_validate (line, -1, NULL))
    repaired = g_utf8_make_valid (line, -1);
  put_line (stream, repaired != NULL ? repaired : line);
}

void
cs_print_paragraph (FILE *stream, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char *const *line = lines; *line != NULL; line++)
    cs_print_line (stream, "%s", *line);
}

void
cs_print_json (const char *text)
{
  cs_terminal_write (stdout, text);
}

void
cs_print_failure (const char *message)
{
  fflush (stdout);
  cs_print_line (stderr, "colliderscope-cli: %s", message);
}

void
cs_print_diagnostic (FILE *stream, const CsDiagnostic *diagnostic)
{
  const char *place = diagnostic->file != NULL ? diagnostic->file : diagnostic->actor_name;
  char line[16] = "";

  if (diagnostic->line > 0)
    g_snprintf (line, sizeof line, ":%u", diagnostic->line);
  cs_print_line (stream, "%s%s: %s: %s [%s]", place != NULL ? place : "", line,
                 cs_severity_name (diagnostic->severity), diagnostic->message,
                 cs_code_name (diagnostic->code));
}

struct CsMeter {
  const char *title;
  const CsProgress *progress;
  GAsyncQueue *stop;
  GThread *thread;
};

static gpointer
run_meter (gpointer data)
{
  const CsMeter *meter = data;
  int width = 0;

  while (g_async_queue_timeout_pop (meter->stop, 250 * G_TIME_SPAN_MILLISECOND) == NULL) {
    g_autofree char *line =
      g_strdup_printf ("\r%s %3.0f%%", meter->title, 100 * MAX (cs_progress_fraction (meter->progress), 0));

    cs_terminal_write (stderr, line);
    fflush (stderr);
    width = (int) g_utf8_strlen (line, -1);
  }

  /* Not every console knows the escape that clears a line. */
  if (width > 0)
    fprintf (stderr, "\r%*s\r", width, "");
  return NULL;
}

CsMeter *
cs_meter_new (const char *title, const CsProgress *progress)
{
  CsMeter *meter = g_new (CsMeter, 1);

  *meter = (CsMeter){ title, progress, g_async_queue_new (), NULL };
  if (cs_terminal_shows_errors ())
    meter->thread = g_thread_try_new ("cs-meter", run_meter, meter, NULL);
  return meter;
}

void
cs_meter_free (CsMeter *meter)
{
  g_async_queue_push (meter->stop, meter);
  if (meter->thread != NULL)
    g_thread_join (meter->thread);
  g_async_queue_unref (meter->stop);
  g_free (meter);
}
