/* The expected bytes are spelled out from the Unicode standard: é is U+00E9, and 🧱 is U+1F9F1, which
 * UTF-16 writes as D83E DDF1. */
#include "importers/io/text.h"
#include "tests/support.h"

/* A literal may hold zero bytes. */
#define TEXT(literal) ((CsText){ literal, sizeof (literal) - 1 })

static void
assert_decodes (CsText raw, CsText expected)
{
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_new (raw.data, raw.len));
  CsText text = cs_text_from_bytes (decoded);

  g_assert_cmpmem (text.data, text.len, expected.data, expected.len);
}

static void
assert_encodes (CsText edited, CsText original, CsText expected)
{
  g_autoptr (GBytes) raw = g_bytes_new (original.data, original.len);
  g_autoptr (GBytes) encoded = cs_text_encode_like (g_string_new_len (edited.data, (gssize) edited.len), raw);
  CsText text = cs_text_from_bytes (encoded);

  g_assert_cmpmem (text.data, text.len, expected.data, expected.len);
}

static void
assert_utf8 (CsText text, const char *expected)
{
  g_autofree char *converted = cs_text_to_utf8 (text);

  g_assert_cmpstr (converted, ==, expected);
}

static void
test_utf16 (void)
{
  assert_decodes (TEXT ("\xff\xfe\xe9\0\x3e\xd8\xf1\xdd"), TEXT ("é🧱"));
  assert_decodes (TEXT ("\xfe\xff\0\xe9\xd8\x3e\xdd\xf1"), TEXT ("é🧱"));
  assert_decodes (TEXT ("x\0\xe9\0"), TEXT ("xé"));
  assert_decodes (TEXT ("\0x\0\xe9"), TEXT ("xé"));
  assert_decodes (TEXT ("\xff\xfe"), TEXT (""));
}

static void
test_only_first_mark (void)
{
  assert_decodes (TEXT ("\xef\xbb\xbfx\xef\xbb\xbf"), TEXT ("x\ufeff"));
  assert_decodes (TEXT ("\xff\xfe\xff\xfex\0"), TEXT ("\ufeffx"));
}

static void
test_eight_bit (void)
{
  assert_decodes (TEXT ("T\xfcr"), TEXT ("T\xfcr"));
  assert_decodes (TEXT (""), TEXT (""));
}

static void
test_truncated (void)
{
  assert_decodes (TEXT ("\xff\xfex\0y"), TEXT ("x"));
  assert_decodes (TEXT ("\xff\xfex\0\x3e\xd8"), TEXT ("x"));
  assert_decodes (TEXT ("\xfe\xff\0x\xd8\x3e\xdd"), TEXT ("x"));
}

static void
test_damaged (void)
{
  assert_decodes (TEXT ("\xff\xfex\0\xf1\xddy\0"), TEXT ("x\ufffdy"));
  assert_decodes (TEXT ("\xfe\xff\0x\xdd\xf1\0y"), TEXT ("x\ufffdy"));
  assert_decodes (TEXT ("\xff\xfex\0\x3e\xd8y\0"), TEXT ("xy"));
  assert_decodes (TEXT ("\xff\xfex\0\0\0y\0"), TEXT ("x\0y"));
}

static void
test_encoding_kept (void)
{
  assert_encodes (TEXT ("é🧱"), TEXT ("\xff\xfex\0"), TEXT ("\xff\xfe\xe9\0\x3e\xd8\xf1\xdd"));
  assert_encodes (TEXT ("é🧱"), TEXT ("\xfe\xff\0x"), TEXT ("\xfe\xff\0\xe9\xd8\x3e\xdd\xf1"));
  assert_encodes (TEXT ("yz"), TEXT ("x\0y\0"), TEXT ("y\0z\0"));
  assert_encodes (TEXT ("y"), TEXT ("\xef\xbb\xbfx"), TEXT ("\xef\xbb\xbfy"));
  assert_encodes (TEXT ("T\xfcr 2"), TEXT ("T\xfcr"), TEXT ("T\xfcr 2"));
}

static void
test_damage_kept (void)
{
  assert_encodes (TEXT ("x\ufffd"), TEXT ("\xff\xfex\0\xf1\xddy"), TEXT ("\xff\xfex\0\xf1\xddy"));
}

static void
test_mark_added (void)
{
  assert_encodes (TEXT ("€x"), TEXT ("x\0y\0"), TEXT ("\xff\xfe\xac\x20x\0"));
  assert_encodes (TEXT ("\xff\xfex"), TEXT ("x"), TEXT ("\xef\xbb\xbf\xff\xfex"));
}

static void
test_legacy (void)
{
  assert_utf8 (TEXT ("Tür"), "Tür");
  assert_utf8 (TEXT ("T\xfcr \xb0"), "Tür °");
  assert_utf8 (TEXT ("x\0y"), "x\ufffdy");
  assert_utf8 (TEXT ("Ann\x92s \x93"
                     "Caf\xe9\x94 \x80"),
               "Ann’s “Café” €");
  assert_utf8 (TEXT ("\x81\x8d"), "\xc2\x81\xc2\x8d");
}

static void
test_stray_byte (void)
{
  assert_utf8 (TEXT ("Tür \xe9 größer"), "Tür é größer");
  assert_utf8 (TEXT ("Tür\xc3"), "TürÃ");
}

static void
test_folded_names (void)
{
  static const char *const spellings[] = { "s\\TÜR.dat", "S/T\xdcr.DAT", "s/tu\u0308r.dat" };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++) {
    g_autofree char *folded = cs_text_fold_string (spellings[i]);

    g_assert_cmpstr (folded, ==, "s/t\u00fcr.dat");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/encoding/utf-16-is-read-with-or-without-a-mark", test_utf16);
  test_add ("/encoding/only-the-first-mark-is-dropped", test_only_first_mark);
  test_add ("/encoding/8-bit-text-keeps-its-bytes", test_eight_bit);
  test_add ("/encoding/truncated-utf-16-loses-only-its-last-character", test_truncated);
  test_add ("/encoding/utf-16-is-read-past-damage", test_damaged);
  test_add ("/encoding/edited-text-keeps-its-encoding", test_encoding_kept);
  test_add ("/encoding/unedited-text-keeps-its-damage", test_damage_kept);
  test_add ("/encoding/a-mark-is-added-where-the-text-would-be-misread", test_mark_added);
  test_add ("/encoding/what-is-not-utf-8-is-windows-1252", test_legacy);
  test_add ("/encoding/a-stray-byte-costs-one-character", test_stray_byte);
  test_add ("/encoding/names-match-in-any-case-and-encoding", test_folded_names);
  return g_test_run ();
}
