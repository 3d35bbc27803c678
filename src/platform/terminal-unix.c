#include "src/platform/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* The streams pass bytes on unchanged already. */
void
cs_terminal_init (void)
{
}

void
cs_terminal_write (FILE *stream, const char *text)
{
  fputs (text, stream);
}

gboolean
cs_terminal_shows_errors (void)
{
  return isatty (STDERR_FILENO);
}

gboolean
cs_terminal_is_present (void)
{
  return isatty (STDIN_FILENO) && cs_terminal_shows_errors ();
}

char *
cs_terminal_ask_secret (const char *prompt)
{
  struct termios before, quiet;
  char line[1024] = "";

  if (!cs_terminal_is_present () || tcgetattr (STDIN_FILENO, &before) != 0)
    return NULL;
  quiet = before;
  quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t) ECHO) | ECHONL;
  tcsetattr (STDIN_FILENO, TCSANOW, &quiet);
  fputs (prompt, stderr);
  if (fgets (line, sizeof line, stdin) == NULL)
    fputc ('\n', stderr);
  tcsetattr (STDIN_FILENO, TCSANOW, &before);

  line[strcspn (line, "\r\n")] = '\0';
  return *line != '\0' ? g_strdup (line) : NULL;
}

gboolean
cs_terminal_confirm (const char *prompt)
{
  char line[256] = "";

  fputs (prompt, stderr);
  return fgets (line, sizeof line, stdin) != NULL && (g_ascii_tolower (*line) == 'y' || rpmatch (line) == 1);
}
