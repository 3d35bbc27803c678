/* The browser's fields, and the functions that its source files share. */
#pragma once

#include "src/widgets/browser/browser.h"
#include "src/widgets/browser/file-row.h"
#include "src/widgets/browser/thumbnails.h"

struct _CsBrowser {
  GtkBox parent_instance;

  GtkEditable *search_entry;
  GtkWidget *filter_button;
  GMenu *folder_section;
  GMenu *category_section;
  GtkWidget *filter_chip;
  GtkLabel *filter_label;
  GtkWidget *notice;
  GtkLabel *notice_label;
  GtkWidget *header_box;
  GtkWidget *list_view;
  GtkWidget *grid_view;
  GtkStack *view_stack;
  GtkWidget *empty_page;
  GtkLabel *empty_title;
  GtkLabel *empty_text;
  GtkWidget *clear_button;
  GtkLabel *count_label;
  GtkWidget *regenerate_button;
  GtkLabel *regenerate_label;
  CsFileRow *part_file;
  CsFileRow *collider_file;
  CsFileRow *connector_file;
  CsFileRow *other_file;
  GtkPopover *row_popover;

  CsLibraryManager *libraries;
  GListStore *jobs;
  CsJob *usage_job; /* While the models are read */
  CsPartList *list;
  CsThumbnails *thumbnails;
  GSimpleActionGroup *actions;
  GtkWidget *view; /* The list or the grid, whichever is shown. Only it has the model */
  CsPartFilter filter;
  gboolean descending;
  gboolean is_stepping; /* A key that moves through the list is down */
  char *located;
};

void cs_browser_scroll_to (CsBrowser *self, guint position);
void cs_browser_set_grid (CsBrowser *self, gboolean grid);

/* browser-filters.c */
GSimpleActionGroup *cs_browser_actions_new (CsBrowser *self);
void cs_browser_apply_filters (CsBrowser *self);
void cs_browser_clear_filters (CsBrowser *self);

/* Follows a new catalog. The folder that was chosen stays so, if it is still there. */
void cs_browser_list_folders (CsBrowser *self);
void cs_browser_list_categories (CsBrowser *self);

/* Sorts by the column of that name, in its usual direction. */
void cs_browser_sort_by (CsBrowser *self, const char *name);

/* Whether the search or a filter that cs_browser_clear_filters() clears is in use. */
gboolean cs_browser_is_filtered (CsBrowser *self);

/* browser-usage.c */
void cs_browser_add_usage_actions (CsBrowser *self);

/* Reads the models that the settings name, unless that has been done. */
void cs_browser_recall_usage (CsBrowser *self);
