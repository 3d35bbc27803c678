/* The table of materials and roles. */
#include "importers/parts/materials.h"
#include "tests/support.h"

static void
test_table (void)
{
  static const struct {
    const char *key;
    const char *category;
    const char *description;
    CsPartClass class;
  } parts[] = {
    { "1.dat", NULL, "Brick  2 x  4", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
    { "1.dat", NULL, "Technic Tread Sprocket Wheel Large", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
    { "1.dat", NULL, "Technic Tread with 20 Links", { CS_MATERIAL_CORD, CS_PART_BUILDING } },
    { "1.dat", NULL, "Hose Reel 2 x 4 x 2 Holder", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
    { "1.dat", NULL, "~Hose Flexible Segment", { CS_MATERIAL_CORD, CS_PART_BUILDING } },
    { "1.dat", NULL, "Plant Tree Pine  4 x  4 x  6.667", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
    { "1.dat", NULL, "Plant Leaves  6 x  5", { CS_MATERIAL_SPRINGY, CS_PART_BUILDING } },
    { "2423p01.dat", NULL, "2423p01", { CS_MATERIAL_SPRINGY, CS_PART_BUILDING } },
    { "1.dat", NULL, "Technic Gear 24 Tooth", { CS_MATERIAL_GEAR, CS_PART_BUILDING } },
    { "1.dat", NULL, "Technic Gearbox 2 x 4", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
    { "1.dat", NULL, "TYRE 6/ 50 x  8", { CS_MATERIAL_RUBBER, CS_PART_BUILDING } },
    { "1.dat", "Sticker", "Red Stripe", { CS_MATERIAL_STICKER, CS_PART_BUILDING } },
    { "1.dat", NULL, "Minifig Torso", { CS_MATERIAL_RIGID, CS_PART_FIGURE } },
    { "1.dat", "Minifig Accessory", "Minifig Oar", { CS_MATERIAL_RIGID, CS_PART_ACCESSORY } },
    { "1.dat", "Minifig Accessory", "Minifig Seat 2 x 2", { CS_MATERIAL_RIGID, CS_PART_BUILDING } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    CsPartClass class = cs_classify_part (parts[i].key, parts[i].category, parts[i].description);

    g_test_message ("%s", parts[i].description);
    g_assert_cmpint (class.material, ==, parts[i].class.material);
    g_assert_cmpint (class.role, ==, parts[i].class.role);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/materials/a-part-is-known-by-its-words", test_table);
  return g_test_run ();
}
