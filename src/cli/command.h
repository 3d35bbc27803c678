/* What the commands have in common. */
#pragma once

#include "importers/catalog/catalog.h"
#include "importers/catalog/usage.h"
#include "importers/formats.h"
#include "src/cli/output.h"

typedef enum {
  CS_EXIT_CLEAN = 0,
  CS_EXIT_FINDINGS = 1, /* Errors or clashes were found */
  CS_EXIT_FAILURE = 2,  /* The command could not run */
} CsExit;

/* A parsed command line. Each command reads the options that it takes. */
typedef struct {
  GStrv operands; /* Never NULL */
  GStrv libraries;
  gboolean json;
  int n_threads;
  char *output;
  gboolean overlay;
  char *size;
  char *view;
  char *section;
  gboolean xray;
  gboolean exploded;
  gboolean dark;
  gboolean explain;
  GStrv used_in;
  GStrv loads;
  char *unit;
  char *up;
  char *tolerance;
  gboolean fill;
  gboolean older;
  gboolean manual_planes;
  char *handle;
  char *submodel;
  gboolean avian;
  gboolean fit;
  gboolean connectors;
  gboolean missing;
  gboolean replace;
  gboolean edited;
  gboolean strict;
  char *inset;
  char *detail;
  int max_boxes;
  int max_pictures;
} CsRequest;

/* Returns CS_EXIT_FAILURE exactly when it sets @error. */
typedef CsExit (*CsCommandFunc) (const CsRequest *request, GError **error);

CsExit cs_command_list (const CsRequest *request, GError **error);
CsExit cs_command_info (const CsRequest *request, GError **error);
CsExit cs_command_check (const CsRequest *request, GError **error);
CsExit cs_command_export (const CsRequest *request, GError **error);
CsExit cs_command_render (const CsRequest *request, GError **error);
CsExit cs_command_report (const CsRequest *request, GError **error);
CsExit cs_command_bsp (const CsRequest *request, GError **error);
CsExit cs_command_collide (const CsRequest *request, GError **error);
CsExit cs_command_verify (const CsRequest *request, GError **error);
CsExit cs_command_fix (const CsRequest *request, GError **error);
CsExit cs_command_generate (const CsRequest *request, GError **error);
CsExit cs_command_import (const CsRequest *request, GError **error);
CsExit cs_command_install (const CsRequest *request, GError **error);
CsExit cs_command_uninstall (const CsRequest *request, GError **error);

/* Sets @error to @message, about the command line, and returns FALSE. */
gboolean cs_refuse (GError **error, const char *message);

/* Sets @tolerance to the value of --tolerance, or to 0 without it. Fails if it is not a number of 0 or
 * more. */
gboolean cs_request_get_tolerance (const CsRequest *request, float *tolerance, GError **error);

/* The options for format readers and writers, such as --older. */
CsFormatOptions cs_request_get_format_options (const CsRequest *request);

CsWork cs_request_work (const CsRequest *request, CsProgress *progress);

/* A new index of the libraries of --library; else the saved and discovered ones; else the sample. */
CsLibraryIndex *cs_request_open_index (const CsRequest *request, GError **error);

/* A new catalog of the parts in cs_request_open_index(), with their descriptions read. */
CsCatalog *cs_request_open_catalog (const CsRequest *request, GError **error);

/* The positions of the parts that match every operand, as an array of guint. */
GArray *cs_request_find_parts (const CsRequest *request, const CsCatalog *catalog);

/* How often the models of --used-in use the parts of @catalog. It prints which of them could not be read. */
CsUsage *cs_request_open_usage (const CsRequest *request, const CsCatalog *catalog, GError **error);

/* @password may be NULL. It fails with a CS_PASSWORD_ERROR if it needs another. */
typedef gpointer (*CsOpenFunc) (const char *target, const char *password, gconstpointer user_data,
                                GError **error);

/* An encrypted file is opened with the password in COLLIDERSCOPE_PASSWORD, or else with one that is asked for
 * at the terminal. */
gpointer cs_open_with_password (CsOpenFunc open, gconstpointer user_data, const char *target, GError **error);

/* cs_import_target() in that way. */
CsScene *cs_import_with_password (CsImport import, const char *target, GError **error);

/* How the options say that files are to be read. It borrows @index. */
CsImport cs_request_get_import (const CsRequest *request, CsLibraryIndex *index, CsDetail detail);

/* Like cs_import_with_password(), but it fails if --submodel names none of the file's. */
CsScene *cs_request_import (const CsRequest *request, CsImport import, const char *target, GError **error);

/* Loads the first operand, a file or the name of a part, as a new scene. */
CsScene *cs_request_load (const CsRequest *request, CsDetail detail, GError **error);

/* For commands whose result is a file: prints to standard error what that file lacks because of @diagnostics,
 * and returns CS_EXIT_FINDINGS if any of those is an error. Those of connectors count only if it
 * @has_connectors. */
CsExit cs_print_read_problems (const CsDiagnostics *diagnostics, gboolean has_connectors);
