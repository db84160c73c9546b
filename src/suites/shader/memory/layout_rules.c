#include "suites/shader/memory/layout_rules.h"

enum {
    EXTENDED_ALIGNMENT = 16
};

struct rules {
    const struct gv_record_type *type;
    uint32_t scalar_bytes;
};

/* Something laid out from offset 0. */
struct shape {
    struct gv_offsets offsets;
    uint32_t bytes;
    uint32_t alignment;
};

static uint32_t round_up(uint32_t bytes, uint32_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

static void append(struct shape *whole, const struct shape *part)
{
    uint32_t start = round_up(whole->bytes, part->alignment);
    for (uint32_t i = 0; i < part->offsets.count; i++) {
        whole->offsets.of_scalar[whole->offsets.count++] = start + part->offsets.of_scalar[i];
    }
    whole->bytes = start + part->bytes;
    whole->alignment = GV_MAX(whole->alignment, part->alignment);
}

/* Nothing lies in the padding behind a struct or an array's element. */
static struct shape padded(const struct rules *rules, struct shape shape)
{
    if (rules->type->packing == GV_STD140) {
        shape.alignment = round_up(shape.alignment, EXTENDED_ALIGNMENT);
    }
    shape.bytes = round_up(shape.bytes, shape.alignment);
    return shape;
}

static struct shape vector_shape(const struct rules *rules, uint32_t lanes)
{
    uint32_t aligned_lanes = rules->type->packing == GV_SCALAR ? 1 : lanes + (lanes == 3);
    struct shape vector = {.bytes = lanes * rules->scalar_bytes,
                           .alignment = aligned_lanes * rules->scalar_bytes};
    for (uint32_t lane = 0; lane < lanes; lane++) {
        vector.offsets.of_scalar[vector.offsets.count++] = lane * rules->scalar_bytes;
    }
    return vector;
}

static struct shape array_shape(const struct rules *rules, struct shape element, uint32_t count)
{
    element = padded(rules, element);
    struct shape array = {.alignment = 1};
    for (uint32_t i = 0; i < count; i++) {
        append(&array, &element);
    }
    return array;
}

static struct shape matrix_shape(const struct rules *rules, uint32_t rows, uint32_t columns)
{
    if (!rules->type->is_row_major) {
        return array_shape(rules, vector_shape(rules, rows), columns);
    }
    struct shape by_rows = array_shape(rules, vector_shape(rules, columns), rows);
    struct shape matrix = by_rows;
    for (uint32_t i = 0; i < rows * columns; i++) {
        matrix.offsets.of_scalar[i] = by_rows.offsets.of_scalar[i % rows * columns + i / rows];
    }
    return matrix;
}

/* Types come from tables, and nest only a few deep. NOLINTNEXTLINE(misc-no-recursion) */
static struct shape struct_shape(const struct rules *rules, const struct gv_member *members,
                                 uint32_t start)
{
    struct shape whole = {.bytes = start, .alignment = 1};
    for (const struct gv_member *member = members; member->lanes || member->members; member++) {
        struct shape part;
        if (member->members) {
            part = struct_shape(rules, member->members, 0);
        } else if (member->columns) {
            part = matrix_shape(rules, member->lanes, member->columns);
        } else {
            part = vector_shape(rules, member->lanes);
        }
        if (member->elements) {
            part = array_shape(rules, part, member->elements);
        }
        append(&whole, &part);
    }
    return padded(rules, whole);
}

struct gv_offsets gv_lay_out_record(const struct gv_record_type *type, uint32_t scalar_bytes,
                                    uint32_t start)
{
    return struct_shape(&(struct rules){type, scalar_bytes}, type->members, start).offsets;
}
