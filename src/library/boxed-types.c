#include "src/library/boxed-types.h"

#include "collision/verify/review.h"
#include "src/library/searchable-catalog.h"
#include "src/paint/drawable.h"

G_DEFINE_BOXED_TYPE (CsAnalysis, cs_analysis, cs_analysis_ref, cs_analysis_unref)
G_DEFINE_BOXED_TYPE (CsFitMap, cs_fit_map, cs_fit_map_ref, cs_fit_map_unref)
G_DEFINE_BOXED_TYPE (CsLibraryIndex, cs_library_index, cs_library_index_ref, cs_library_index_unref)
G_DEFINE_BOXED_TYPE (CsReview, cs_review, cs_review_ref, cs_review_unref)
G_DEFINE_BOXED_TYPE (CsSearchableCatalog, cs_searchable_catalog, cs_searchable_catalog_ref,
                     cs_searchable_catalog_unref)
