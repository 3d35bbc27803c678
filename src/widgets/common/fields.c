#include "src/widgets/common/fields.h"

#include "collision/math/decimal.h"
#include "collision/shapes/shape-edit.h"
#include "importers/io/text.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DECIMALS 5

/* Beyond this, sums of sizes and positions would no longer be finite. */
#define MOST 1e9f

typedef struct {
  CsFields *owner;
  GtkEditable *entry;
  guint row;
  int axis;
  float least;
  float step; /* 0 while it is blank */
  float value;
} Field;

typedef struct {
  GtkWidget *box;
  GtkLabel *heading;
  const char *label; /* Translated */
} Row;

struct _CsFields {
  GtkBox parent_instance;

  Field *fields; /* Three to a row; those that it lacks have no entry */
  Row *rows;
  guint n_rows;
};

G_DEFINE_FINAL_TYPE (CsFields, cs_fields, GTK_TYPE_BOX)

static guint edited_signal;

static void
show_value (const Field *field)
{
  gtk_editable_set_text (field->entry, cs_decimal (field->value, DECIMALS).text);
  cs_widget_set_css_class (GTK_WIDGET (field->entry), "error",
                           !isfinite (field->value) || (field->least > 0 && field->value <= 0));
}

/* The owner answers by showing the new value, if it takes it. */
static void
report (Field *field, float value)
{
  show_value (field);
  if (isfinite (value))
    g_signal_emit (field->owner, edited_signal, 0, field->row, field->axis,
                   CLAMP (value, MAX (field->least, -MOST), MOST));
}

static float
parse_number (const char *typed, gsize length)
{
  CsText text = cs_text_trim ((CsText){ typed, length });
  float value;

  return cs_text_take_floats (&text, &value, 1) == 1 && text.len == 0 ? value : NAN;
}

/* A number, or the quotient or the product of two. */
static float
evaluate (const char *typed)
{
  gsize length = strcspn (typed, "/*");
  float first = parse_number (typed, length);
  float second = typed[length] != '\0' ? parse_number (typed + length + 1, strlen (typed + length + 1)) : 1;

  return typed[length] == '/' ? first / second : first * second;
}

static void
commit (Field *field)
{
  const char *typed = gtk_editable_get_text (field->entry);
  float value = evaluate (typed);

  if (field->step == 0 || !gtk_widget_get_mapped (GTK_WIDGET (field->entry)) ||
      g_str_equal (typed, cs_decimal (field->value, DECIMALS).text))
    return;
  /* What is no number stays, marked, to be corrected or taken back with Esc. */
  if (!isfinite (value)) {
    gtk_widget_error_bell (GTK_WIDGET (field->entry));
    gtk_widget_add_css_class (GTK_WIDGET (field->entry), "error");
    return;
  }
  report (field, value);
}

static gboolean
on_key_pressed (Field *field, guint key, guint keycode, GdkModifierType state)
{
  if (key == GDK_KEY_Escape) {
    show_value (field);
  } else if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
    commit (field);
    report (field,
            cs_vec3_tidy (cs_vec3_splat (NAN),
                          cs_vec3_splat (field->value + (key == GDK_KEY_Up ? field->step : -field->step)))
              .x);
  } else {
    /* Control commits the field, so that Ctrl+S saves what has been typed. */
    if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
      commit (field);
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

static GtkWidget *
entry_new (Field *field, const char *name)
{
  GtkWidget *entry =
    g_object_new (GTK_TYPE_ENTRY, "width-chars", 3, "max-width-chars", 3, "xalign", 1.0, "hexpand", TRUE,
                  "enable-undo", FALSE, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, "text", "0", NULL);
  GtkEventController *focus = gtk_event_controller_focus_new (), *keys = gtk_event_controller_key_new ();

  field->entry = GTK_EDITABLE (entry);
  cs_widget_set_label (entry, name);
  gtk_widget_set_tooltip_text (entry, name);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit), field);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit), field);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), field);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  return entry;
}

static void
cs_fields_finalize (GObject *object)
{
  g_free (CS_FIELDS (object)->fields);
  g_free (CS_FIELDS (object)->rows);
  G_OBJECT_CLASS (cs_fields_parent_class)->finalize (object);
}

static void
cs_fields_class_init (CsFieldsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_fields_finalize;
  edited_signal = g_signal_new ("edited", CS_TYPE_FIELDS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                3, G_TYPE_UINT, G_TYPE_INT, G_TYPE_FLOAT);
}

static void
cs_fields_init (CsFields *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_widget_add_css_class (GTK_WIDGET (self), "fields");
}

/* An entry with its axis's letter in front. */
static GtkWidget *
axis_field_new (Field *field, int axis, const char *label)
{
  static const char *const letters[] = { "X", "Y", "Z" }, *const styles[] = { "axis-x", "axis-y", "axis-z" };
  g_autofree char *name = g_strjoin (" ", label, letters[axis], NULL);
  GtkWidget *overlay = gtk_overlay_new (),
            *letter = cs_label_new (letters[axis], styles[axis], PANGO_ELLIPSIZE_NONE);

  gtk_widget_set_can_target (letter, FALSE);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), entry_new (field, name));
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), letter);
  return overlay;
}

void
cs_fields_set_rows (CsFields *self, const CsFieldRow *rows, guint n_rows)
{
  self->fields = g_new0 (Field, 3 * n_rows);
  self->rows = g_new (Row, n_rows);
  self->n_rows = n_rows;
  for (guint row = 0; row < n_rows; row++) {
    const char *label = _ (rows[row].label);
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2),
              *entries = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
    GtkWidget *heading = cs_label_new (label, "detail", PANGO_ELLIPSIZE_END);

    for (int axis = 0; axis < MIN (rows[row].n_values, 3); axis++) {
      Field *field = &self->fields[3 * row + axis];

      *field = (Field){ .owner = self, .row = row, .axis = axis, .least = rows[row].least };
      gtk_box_append (GTK_BOX (entries), rows[row].n_values > 1 ? axis_field_new (field, axis, label)
                                                                : entry_new (field, label));
    }
    gtk_box_append (GTK_BOX (box), heading);
    gtk_box_append (GTK_BOX (box), entries);
    gtk_box_append (GTK_BOX (self), box);
    self->rows[row] = (Row){ box, GTK_LABEL (heading), label };
  }
}

GtkEditable *
cs_fields_get_entry (CsFields *self, guint row, int axis)
{
  return self->fields[3 * row + axis].entry;
}

/* A field whose value is as it was keeps what is being typed into it. */
void
cs_fields_show (CsFields *self, guint row, CsVec3 values, const char *unit, float step)
{
  g_autofree char *heading = g_strjoin (" · ", self->rows[row].label, *unit != '\0' ? unit : NULL, NULL);

  for (int axis = 0; axis < 3 && self->fields[3 * row + axis].entry != NULL; axis++) {
    Field *field = &self->fields[3 * row + axis];
    gboolean is_news = field->step == 0 || field->value != cs_vec3_get (values, axis);

    field->step = step;
    field->value = cs_vec3_get (values, axis);
    if (is_news)
      show_value (field);
  }
  cs_label_show (self->rows[row].heading, heading);
  gtk_widget_set_visible (self->rows[row].box, TRUE);
}

void
cs_fields_hide (CsFields *self, guint row)
{
  gtk_widget_set_visible (self->rows[row].box, FALSE);
}

void
cs_fields_blank (CsFields *self)
{
  for (guint i = 0; i < 3 * self->n_rows; i++) {
    self->fields[i].step = 0;
    if (self->fields[i].entry == NULL)
      continue;
    gtk_editable_set_text (self->fields[i].entry, "");
    gtk_widget_remove_css_class (GTK_WIDGET (self->fields[i].entry), "error");
  }
}
