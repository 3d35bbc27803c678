#include "importers/io/file.h"
#include "importers/io/interrupt.h"
#include "tests/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char zeros[4096];

static guint
count_files (const char *folder, int *modes)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL; count++) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    GStatBuf status;

    g_assert_no_errno (g_stat (path, &status));
    *modes |= (int) status.st_mode & 0777;
  }
  return count;
}

/* A limit on the size of files raises a signal in the middle of the write. Returns the signal that then ends
 * the writer. */
static int
write_until_signal (const char *path, void (*handler) (int number))
{
  g_autoptr (GBytes) contents = g_bytes_new_static (zeros, sizeof zeros);
  int status;

  if (fork () == 0) {
    umask (0);
    signal (SIGINT, SIG_DFL);
    cs_interrupt_init ();
    signal (SIGXFSZ, handler);
    setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 10, 10 });
    cs_file_write (path, contents, NULL);
    _exit (0);
  }
  wait (&status);
  return WIFSIGNALED (status) ? WTERMSIG (status) : 0;
}

static void
press_ctrl_c_once (int number)
{
  signal (number, SIG_IGN);
  raise (SIGINT);
}

static void
test_interrupt (void)
{
  const char *path = put_file ("out/a.ldr", "old");
  int modes = 0;

  g_assert_cmpint (write_until_signal (path, press_ctrl_c_once), ==, SIGINT);
  g_assert_cmpuint (count_files (scratch ("out"), &modes), ==, 1);
}

static void
test_private (void)
{
  const char *path = put_file ("out/a.ldr", "old");
  int modes = 0;

  /* The writer is killed halfway, so its temporary file stays to be looked at. */
  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_cmpint (write_until_signal (path, SIG_DFL), ==, SIGXFSZ);
  g_assert_cmpuint (count_files (scratch ("out"), &modes), ==, 2);
  g_assert_cmpint (modes, ==, 0600);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/file/ctrl-c-leaves-no-temporary-file", test_interrupt);
  test_add ("/file/a-private-file-is-never-readable-by-others", test_private);
  return g_test_run ();
}
