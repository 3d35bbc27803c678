#include "src/widgets/common/settings.h"

#include "importers/io/file.h"
#include "src/platform/start.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n-lib.h>

static GSettings *settings;

static GSettingsSchema *
find_schema (const char *id)
{
  g_autofree char *folder = cs_find_own_folder ("data", "share/glib-2.0/schemas", "gschemas.compiled");
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own =
    folder != NULL ? g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL) : NULL;
  GSettingsSchemaSource *source = own != NULL ? own : system;
  GSettingsSchema *schema = source != NULL ? g_settings_schema_source_lookup (source, id, TRUE) : NULL;

  g_clear_pointer (&own, g_settings_schema_source_unref);
  return schema;
}

/* dconf writes through the session bus. Where there is none, as over SSH, a file takes its place. */
static GSettingsBackend *
choose_backend (GApplication *application)
{
  g_autoptr (GSettingsBackend) usual = g_settings_backend_get_default ();
  g_autofree char *path = cs_path_build (g_get_user_config_dir (), "colliderscope", "settings.ini", NULL);

  if (g_application_get_dbus_connection (application) != NULL ||
      !g_str_equal (G_OBJECT_TYPE_NAME (usual), "DConfSettingsBackend"))
    return g_steal_pointer (&usual);
  return g_keyfile_settings_backend_new (path, "/org/colliderscope/Colliderscope/", "Settings");
}

gboolean
cs_settings_open (GApplication *application, GError **error)
{
  const char *id = g_application_get_application_id (application);
  g_autoptr (GSettingsSchema) schema = find_schema (id);
  g_autoptr (GSettingsBackend) backend = choose_backend (application);

  if (schema == NULL) {
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _ ("The settings schema %s was not found. Install Colliderscope, or run it from its build folder."),
      id);
    return FALSE;
  }
  settings = g_settings_new_full (schema, backend, NULL);
  return TRUE;
}

GSettings *
cs_settings_get (void)
{
  return settings;
}

guint64
cs_settings_get_cache_limit (void)
{
  return (guint64) g_settings_get_uint (settings, "thumbnail-cache-size") * 1000 * 1000;
}
