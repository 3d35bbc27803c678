#include "src/platform/terminal.h"

#include <stdio.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

char *
cs_terminal_ask_secret (const char *prompt)
{
  struct termios before, quiet;
  char line[1024] = "";

  if (!isatty (STDERR_FILENO) || tcgetattr (STDIN_FILENO, &before) != 0)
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
