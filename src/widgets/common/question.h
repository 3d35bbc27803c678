/* Modal questions, and the choosing of files. */
#pragma once

#include <gtk/gtk.h>

/* Puts @dialog above @parent, and has it go with it. */
void cs_dialog_attach (GtkWindow *dialog, GtkWindow *parent);

typedef enum {
  CS_ANSWER_CANCEL,
  CS_ANSWER_OTHER,
  CS_ANSWER_YES,
} CsAnswer;

typedef struct {
  const char *title;
  const char *text;
  const char *yes;      /* Button labels, with mnemonics */
  const char *other;    /* May be NULL */
  CsAnswer destructive; /* The answer that loses something, if one does */
} CsQuestion;

typedef void (*CsAnswerFunc) (GtkWindow *parent, CsAnswer answer, gpointer data);

/* @func is not called if @parent goes first. @free_data may be NULL. */
void cs_ask (GtkWindow *parent, CsQuestion question, CsAnswerFunc func, gpointer data,
             GDestroyNotify free_data);

/* Asks with @child below the text. That is the data for @func. */
void cs_ask_with_widget (GtkWindow *parent, CsQuestion question, GtkWidget *child, CsAnswerFunc func);

/* Asks whether to replace the files at @paths, of @n_files that are to be written. */
void cs_ask_to_replace (GtkWindow *parent, const GPtrArray *paths, guint n_files, CsAnswerFunc func,
                        gpointer data, GDestroyNotify free_data);

/* @path is NULL if the user has cancelled, or has chosen a place that is not on this computer. */
typedef void (*CsChosenFunc) (GtkWindow *parent, const char *path, gpointer data);

/* Makes a chooser, for the caller to complete and show. It belongs to @parent. */
GtkFileChooser *cs_choose (GtkWindow *parent, const char *title, GtkFileChooserAction action,
                           const char *accept, CsChosenFunc func, gpointer data, GDestroyNotify free_data);

/* @suffixes have their dots. */
void cs_chooser_add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes);

/* Show a chooser for a library's folder or zip. */
void cs_choose_library_folder (GtkWindow *parent, CsChosenFunc func);
void cs_choose_library_zip (GtkWindow *parent, CsChosenFunc func);
