/* GTypes for the plain structs that properties hold. */
#pragma once

#include <glib-object.h>

#define CS_TYPE_ANALYSIS (cs_analysis_get_type ())
#define CS_TYPE_FIT_MAP (cs_fit_map_get_type ())
#define CS_TYPE_LIBRARY_INDEX (cs_library_index_get_type ())
#define CS_TYPE_REVIEW (cs_review_get_type ())
#define CS_TYPE_SEARCHABLE_CATALOG (cs_searchable_catalog_get_type ())

GType cs_analysis_get_type (void);
GType cs_fit_map_get_type (void);
GType cs_library_index_get_type (void);
GType cs_review_get_type (void);
GType cs_searchable_catalog_get_type (void);
