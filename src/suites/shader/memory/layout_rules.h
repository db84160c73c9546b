/* Where the scalars of a struct lie in a buffer, by Vulkan's "Offset and Stride Assignment". */
#ifndef GV_SUITES_SHADER_MEMORY_LAYOUT_RULES_H
#define GV_SUITES_SHADER_MEMORY_LAYOUT_RULES_H

#include "base/macros.h"

enum gv_packing {
    GV_STD140, /* extended alignment */
    GV_STD430, /* base alignment */
    GV_SCALAR, /* scalar alignment */
};

/* A member of a struct. A list of them ends with one that is all zeros. */
struct gv_member {
    uint8_t lanes;    /* 1 for a scalar; a matrix's rows; 0 for a struct */
    uint8_t columns;  /* 0 unless it is a matrix */
    uint8_t elements; /* 0 unless it is an array */
    const struct gv_member *members;
};

/* A struct whose scalars all have one size. */
struct gv_record_type {
    const struct gv_member *members;
    enum gv_packing packing;
    bool is_row_major;
};

enum {
    GV_MAX_RECORD_SCALARS = 24
};

/* In the order of declaration, and in a matrix column by column. */
struct gv_offsets {
    uint32_t of_scalar[GV_MAX_RECORD_SCALARS];
    uint32_t count;
};

/* The first member lies at `start` or behind it. */
struct gv_offsets gv_lay_out_record(const struct gv_record_type *type, uint32_t scalar_bytes,
                                    uint32_t start);

#endif
