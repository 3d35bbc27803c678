/* Diagnostics as the rows of a list: a heading for each code, and under those that are open, its cases. */
#pragma once

#include "collision/scene/diagnostic.h"

#include <gio/gio.h>

#define CS_TYPE_DIAGNOSTIC_ITEM (cs_diagnostic_item_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticItem, cs_diagnostic_item, CS, DIAGNOSTIC_ITEM, GObject)

/* Signals: changed (), when a heading's count or state does. */
struct _CsDiagnosticItem {
  GObject parent_instance;

  CsDiagnostic *diagnostic; /* NULL for a heading, which has the rest */
  CsCode code;
  guint count;
  gboolean expanded;
};

#define CS_TYPE_DIAGNOSTIC_LIST (cs_diagnostic_list_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticList, cs_diagnostic_list, CS, DIAGNOSTIC_LIST, GObject)

/* @expanded is how every heading starts out. */
CsDiagnosticList *cs_diagnostic_list_new (gboolean expanded);

/* Rows that stay the same are left alone, so the list keeps its place while a check adds to it. */
void cs_diagnostic_list_set (CsDiagnosticList *self, const CsDiagnostics *diagnostics);
void cs_diagnostic_list_toggle (CsDiagnosticList *self, CsCode code);
gboolean cs_diagnostic_list_is_expanded (CsDiagnosticList *self, CsCode code);
