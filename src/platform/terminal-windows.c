#include "src/platform/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

/* isatty() would be true of NUL too. */
static gboolean
is_console (DWORD stream)
{
  return GetConsoleMode (GetStdHandle (stream), &(DWORD){ 0 });
}

/* A console would take bytes for those of its code page, so it gets UTF-16. */
void
cs_terminal_write (FILE *stream, const char *text)
{
  DWORD handle = stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE;
  glong len = 0;
  g_autofree wchar_t *wide = is_console (handle) ? g_utf8_to_utf16 (text, -1, NULL, &len, NULL) : NULL;

  if (wide == NULL) {
    fputs (text, stream);
    return;
  }
  fflush (stream);
  WriteConsoleW (GetStdHandle (handle), wide, (DWORD) len, &(DWORD){ 0 }, NULL);
}

static void
print (const char *text)
{
  cs_terminal_write (stdout, text);
}

/* In binary mode the C library changes neither characters nor line ends, so a pipe gets what it would on
 * Linux. */
void
cs_terminal_init (void)
{
  _setmode (_fileno (stdout), _O_BINARY);
  _setmode (_fileno (stderr), _O_BINARY);
  g_set_print_handler (print);
}

gboolean
cs_terminal_shows_errors (void)
{
  return is_console (STD_ERROR_HANDLE);
}

gboolean
cs_terminal_is_present (void)
{
  return is_console (STD_INPUT_HANDLE) && cs_terminal_shows_errors ();
}

static DWORD mode_before;

/* Ctrl+C then goes on to end the program. */
static BOOL WINAPI
restore_mode (DWORD event)
{
  SetConsoleMode (GetStdHandle (STD_INPUT_HANDLE), mode_before);
  return FALSE;
}

/* NULL for an empty line. */
static char *
ask (const char *prompt, DWORD echo)
{
  HANDLE input = GetStdHandle (STD_INPUT_HANDLE);
  wchar_t line[1024] = L"";

  if (!cs_terminal_is_present () || !GetConsoleMode (input, &mode_before))
    return NULL;
  cs_terminal_write (stderr, prompt);
  SetConsoleCtrlHandler (restore_mode, TRUE);
  SetConsoleMode (input, ENABLE_PROCESSED_INPUT | ENABLE_LINE_INPUT | echo);
  ReadConsoleW (input, line, G_N_ELEMENTS (line) - 1, &(DWORD){ 0 }, NULL);
  SetConsoleMode (input, mode_before);
  SetConsoleCtrlHandler (restore_mode, FALSE);
  if (echo == 0)
    fputc ('\n', stderr);
  line[wcscspn (line, L"\r\n")] = L'\0';
  return *line != L'\0' ? g_utf16_to_utf8 (line, -1, NULL, NULL, NULL) : NULL;
}

char *
cs_terminal_ask_secret (const char *prompt)
{
  return ask (prompt, 0);
}

/* Windows has no rpmatch(), so the letters are those of the languages that there are translations for. */
gboolean
cs_terminal_confirm (const char *prompt)
{
  g_autofree char *line = ask (prompt, ENABLE_ECHO_INPUT);

  return line != NULL && strchr ("yYjJ", *line) != NULL;
}
