/* Reports, as the command line writes them. */
#include "src/document/export.h"
#include "tests/cli/support.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"

#include <string.h>

#define TAG_NAME "<img src=x onerror=alert(1)>"

static const char *
put_hostile_library (void)
{
  put_library ("lib", 2);
  put_file ("lib/collider/2.col", UPRIGHT "0 0 0 5 5 50\n<script>\n");
  put_file ("lib/parts/=1+1.dat", "0 @SUM(A1), \"quoted\";-2+3;\t=cmd\n" TRIANGLE);
  put_file ("lib/parts/" TAG_NAME ".dat", "0 </table><script>a & b \xe4\n" TRIANGLE);
  return scratch ("lib");
}

static void
test_csv (void)
{
  g_autoptr (Run) run = run_cli ("report", "-l", put_hostile_library (), "-o", scratch ("r.CSV"));
  g_autofree char *text = get_file (scratch ("r.CSV"));
  g_auto (GStrv) lines = g_strsplit (text, "\r\n", -1);

  g_assert_cmpint (run->status, ==, 1);
  g_assert_cmpuint (g_strv_length (lines), ==, 6);
  g_assert_cmpstr (lines[0], ==,
                   "\xef\xbb\xbfname,description,health,boxes,errors,warnings,notes,codes,messages,part_file,"
                   "collider_file,reach,breach,walls");
  assert_contains (lines[1], "\"1.dat\",\"Wedge no1.\",solid,1,0,0,0,\"\",\"\",\"/");
  assert_contains (lines[2], "\"2.dat\",\"Wedge no2.\",error,1,1,1,0,\"parse-error protrudes\",");
  assert_contains (text, "\r\n\"'=1+1.dat\",\"'@SUM(A1), \"\"quoted\"\";'-2+3; '=cmd\",error,");
  g_assert_false (g_regex_match_simple ("[,;\n][ \"]*[=+@-]", text, 0, 0));
  g_assert_true (g_utf8_validate (text, -1, NULL));
}

static void
note_element (GMarkupParseContext *context, const char *name, const char **attributes, const char **values,
              gpointer pictures, GError **error)
{
  static const char *const known[] = { "html",    "head",    "meta",  "title", "style", "body", "h1",
                                       "p",       "table",   "tr",    "th",    "td",    "span", "code",
                                       "details", "summary", "small", "img",   "b",     NULL };

  g_assert_true (g_strv_contains (known, name));
  for (guint i = 0; attributes[i] != NULL; i++) {
    g_assert_false (g_str_has_prefix (attributes[i], "on") || g_str_equal (attributes[i], "href"));
    if (g_str_equal (attributes[i], "src")) {
      g_assert_true (g_str_has_prefix (values[i], "data:image/png;base64,"));
      g_ptr_array_add (pictures, g_strdup (strchr (values[i], ',') + 1));
    }
  }
}

/* The page is also well-formed XML, so a parser can tell all its elements. Returns its pictures in Base64. */
static GPtrArray *
parse_page (const char *text)
{
  static const GMarkupParser parser = { .start_element = note_element };
  GPtrArray *pictures = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, pictures, NULL);
  g_autoptr (GError) error = NULL;

  if (g_markup_parse_context_parse (context, text, -1, &error))
    g_markup_parse_context_end_parse (context, &error);
  g_assert_no_error (error);
  return pictures;
}

static void
test_html (void)
{
  g_autoptr (Run) run =
    run_cli ("report", "-l", put_hostile_library (), "--pictures=3", "-o", scratch ("r.html"));
  g_autofree char *text = get_file (scratch ("r.html"));
  g_autoptr (GPtrArray) pictures = parse_page (text);
  g_autoptr (CsImage) worst = NULL;
  const guchar *png;
  gsize size;

  g_assert_cmpint (run->status, ==, 1);
  g_assert_cmpuint (pictures->len, ==, 3);
  assert_contains (text,
                   "<b>&lt;img src=x onerror=alert(1)&gt;.dat</b> &lt;/table&gt;&lt;script&gt;a &amp; b ä");
  assert_contains (text, "<code>2.col:2</code>");
  g_assert_true (strstr (text, "<b>2.dat") < strstr (text, "<b>=1+1.dat"));
  g_assert_true (strstr (text, "<b>=1+1.dat") < strstr (text, "<b>1.dat"));

  png = g_base64_decode_inplace (pictures->pdata[0], &size);
  worst = load_png (put_bytes ("worst.png", png, size));
  g_assert_cmpfloat (share_of (worst, HUE_AMBER) + share_of (worst, HUE_RED), >, 0.03);
}

static void
test_broken_without_collider (void)
{
  g_autoptr (Run) run = NULL;
  g_autofree char *text = NULL;

  put_file ("bare/parts/1.dat", TRIANGLE);
  put_file ("bare/parts/2.dat", TRIANGLE "1 16 0 0 0 1 0 0 0 1 0 0 0 1 nowhere.dat\n");
  run = run_cli ("report", "--json", "-l", scratch ("bare"), "--pictures=0", "-o", scratch ("bare.html"));
  text = get_file (scratch ("bare.html"));
  g_assert_cmpstr (query (run, "$.checked"), ==, "[2]");
  assert_contains (text, "Needs attention <small>1</small>");
  g_assert_true (strstr (text, "<b>2.dat") < strstr (text, "<b>1.dat"));
}

static void
test_options (void)
{
  g_autoptr (Run) sound = run_cli ("report", "-l", put_hostile_library (), "no1.", "-o", scratch ("one.csv"));
  g_autoptr (Run) none = run_cli ("report", "zzz", "-o", scratch ("none.csv"));
  g_autoptr (Run) wrong = run_cli ("report", "-o", scratch ("r.pdf"));
  g_autofree char *text = get_file (scratch ("one.csv"));

  g_assert_cmpint (sound->status, ==, 0);
  assert_contains (sound->out, "Checked: 1. Errors: 0.");
  g_assert_null (strstr (text, "2.dat"));
  g_assert_cmpint (none->status, ==, 2);
  g_assert_false (g_file_test (scratch ("none.csv"), G_FILE_TEST_EXISTS));
  g_assert_cmpint (wrong->status, ==, 2);
  assert_contains (wrong->err, "must end in .csv or .html");
}

static void
test_export (void)
{
  g_autoptr (CsExport) export = cs_export_new (CS_EXPORT_PLAIN);
  g_autofree char *kept = NULL;
  g_autofree char *written = NULL;
  CsProgress cancelled = { .cancelled = TRUE };

  export->index = open_sample ();
  export->path = g_strdup (put_file ("old.csv", "precious"));
  export->existing = CS_OVERWRITE_REPLACE;
  cs_export_run (export, &cancelled);
  kept = get_file (export->path);
  g_assert_cmpstr (kept, ==, "precious");

  cs_export_run (export, NULL);
  written = get_file (export->path);
  assert_contains (written, "\"3005.dat\",\"Brick 1 x 1\",solid,8,");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/report/a-table-has-a-row-for-each-part-and-no-formula", test_csv);
  test_add ("/report/a-page-holds-its-pictures-and-no-markup-from-files", test_html);
  test_add ("/report/a-broken-part-needs-attention-even-without-a-collider", test_broken_without_collider);
  test_add ("/report/words-narrow-it-and-the-name-picks-the-format", test_options);
  test_add ("/report/the-window-writes-it-unless-cancelled", test_export);
  return g_test_run ();
}
