#include "src/platform/terminal.h"

#include <signal.h>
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

/* The signals that end the program, with what they did before a secret was asked for, and the terminal's
 * modes then. */
static const int endings[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
static struct sigaction actions_before[G_N_ELEMENTS (endings)];
static struct termios modes_before;

static void
restore (void)
{
  tcsetattr (STDIN_FILENO, TCSANOW, &modes_before);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    sigaction (endings[i], &actions_before[i], NULL);
}

static void
on_ending (int number)
{
  restore ();
  raise (number);
}

static void
hide_typing (void)
{
  struct termios quiet = modes_before;

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    sigaction (endings[i], NULL, &actions_before[i]);
  for (guint i = 0; i < G_N_ELEMENTS (endings); i++) {
    if (actions_before[i].sa_handler != SIG_IGN)
      sigaction (endings[i], &(struct sigaction){ .sa_handler = on_ending }, NULL);
  }
  quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t) ECHO) | ECHONL;
  tcsetattr (STDIN_FILENO, TCSANOW, &quiet);
}

char *
cs_terminal_ask_secret (const char *prompt)
{
  char line[1024] = "";

  if (!cs_terminal_is_present () || tcgetattr (STDIN_FILENO, &modes_before) != 0)
    return NULL;
  hide_typing ();
  fputs (prompt, stderr);
  if (fgets (line, sizeof line, stdin) == NULL)
    fputc ('\n', stderr);
  restore ();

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
