#include "suites/shader/float/form.h"

#include "base/bits.h"
#include "base/format.h"

#include <inttypes.h>

static const struct gv_float_table *const tables[GV_FLOAT_TABLE_COUNT] = {
    &gv_float_operators, &gv_float_common, &gv_float_elementary, &gv_float_matrices,
    &gv_float_conversions};

/* Columns and rows. Each size comes once in each place beside the squares, which are first. */
static const uint8_t shapes[][2] = {{2, 2}, {3, 3}, {4, 4}, {2, 3}, {3, 4}, {4, 2}};

static bool has_type(enum gv_float_table_id table, const struct gv_float_row *row,
                     enum gv_number_type type)
{
    if (row->traits & GV_ONLY_F32) {
        return type == GV_F32;
    }
    return type != GV_F64 || (table != GV_FLOAT_ELEMENTARY && table != GV_FLOAT_CONVERSIONS);
}

/* A mask of the row's execution modes, shapes or widths, whichever the family's tests differ in. */
static unsigned variants_of(enum gv_float_family family, enum gv_float_table_id table,
                            const struct gv_float_row *row)
{
    if (family == GV_FAMILY_FLOAT_CONTROLS) {
        return row->modes;
    }
    if (row->traits & GV_ONLY_IN_MODES ||
        (family == GV_FAMILY_MATRIX) != (table == GV_FLOAT_MATRICES)) {
        return 0;
    }
    if (family == GV_FAMILY_MATRIX) {
        return row->traits & GV_ONLY_SQUARE ? 0x7 : 0x3f;
    }
    return row->traits & GV_ONLY_WIDTH_3 ? 0x4 : row->traits & GV_ONLY_VECTORS ? 0xe : 0xf;
}

static void set_variant(struct gv_float_form *form, enum gv_float_family family, uint32_t variant)
{
    if (family == GV_FAMILY_FLOAT) {
        form->lanes = variant + 1;
    } else if (family == GV_FAMILY_MATRIX) {
        form->columns = shapes[variant][0];
        form->lanes = shapes[variant][1];
    } else {
        /* Three lanes of f16 are a packed pair and a single one. */
        form->mode = 1u << variant;
        form->columns = form->table == GV_FLOAT_MATRICES ? 2 : 0;
        form->lanes = form->table == GV_FLOAT_MATRICES ? 2 : 3;
    }
}

/* Completes the form if the member is among those of its type and table; else counts past them. */
static bool find_row(struct gv_float_form *form, enum gv_float_family family, uint32_t *member)
{
    for (form->code = 0; form->code < tables[form->table]->count; form->code++) {
        form->row = &tables[form->table]->rows[form->code];
        if (!has_type(form->table, form->row, form->type)) {
            continue;
        }
        for (unsigned left = variants_of(family, form->table, form->row); left; left &= left - 1) {
            if (*member == 0) {
                set_variant(form, family, gv_lowest_bit(left));
                return true;
            }
            --*member;
        }
    }
    return false;
}

struct gv_float_form gv_float_form_of(enum gv_float_family family, uint32_t member)
{
    for (enum gv_number_type type = GV_F16; type <= GV_F64; type++) {
        for (enum gv_float_table_id table = 0; table < GV_FLOAT_TABLE_COUNT; table++) {
            struct gv_float_form form = {.table = table, .type = type};
            if (find_row(&form, family, &member)) {
                return form;
            }
        }
    }
    return (struct gv_float_form){0};
}

static enum gv_number_type wider(enum gv_number_type type)
{
    return type == GV_F16 ? GV_F32 : GV_F64;
}

void gv_float_test_name(const struct gv_float_form *form, char name[GV_NAME_SIZE])
{
    static const char *const modes[] = {"specials", "preserve", "flush", "rte", "rtz"};
    const char *type = gv_number_formats[form->type].name;
    const char *operation = form->row->name;
    if (form->mode) {
        gv_format(name, GV_NAME_SIZE, "shader.float-controls.%s.%s.%s", type, operation,
                  modes[gv_lowest_bit(form->mode)]);
    } else if (form->columns) {
        gv_format(name, GV_NAME_SIZE, "shader.matrix.%s.%s.%" PRIu32 "x%" PRIu32, type, operation,
                  form->columns, form->lanes);
    } else {
        gv_format(name, GV_NAME_SIZE, "shader.float.%s.%s.w%" PRIu32, type, operation, form->lanes);
    }
}

static struct gv_value_type value_type(const struct gv_float_form *form, char letter)
{
    uint8_t lanes = (uint8_t)form->lanes;
    uint8_t columns = (uint8_t)form->columns;
    switch (letter) {
    case 's':
        return (struct gv_value_type){form->type, 1, 0};
    case 'r':
        return (struct gv_value_type){form->type, columns, 0};
    case 'm':
        return (struct gv_value_type){form->type, lanes, columns};
    case 't':
        return (struct gv_value_type){form->type, columns, lanes};
    case 'q':
        return (struct gv_value_type){form->type, lanes, lanes};
    case 'i':
        return (struct gv_value_type){GV_I32, lanes, 0};
    case 'u':
        return (struct gv_value_type){GV_U32, lanes, 0};
    case 'b':
        return (struct gv_value_type){GV_BOOL, lanes, 0};
    case 'w':
        return (struct gv_value_type){wider(form->type), lanes, 0};
    default:
        return (struct gv_value_type){form->type, lanes, 0};
    }
}

struct gv_instruction gv_float_instruction(const struct gv_float_form *form)
{
    struct gv_instruction instruction = {.name = form->row->instruction,
                                         .float_controls = form->mode};
    struct gv_value_type *next = instruction.operands;
    for (const char *letter = form->row->signature; *letter; letter++) {
        if (*letter == '>') {
            next = instruction.results;
        } else {
            *next++ = value_type(form, *letter);
        }
    }
    return instruction;
}
