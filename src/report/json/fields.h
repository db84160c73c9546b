/* Which member of the model is which JSON field. The writer and the reader walk the same tables. */
#ifndef GV_REPORT_JSON_FIELDS_H
#define GV_REPORT_JSON_FIELDS_H

#include "model/names.h"

enum {
    GV_JSON_SCHEMA = 1
};

enum gv_field_type {
    GV_FIELD_TEXT,       /* char[] */
    GV_FIELD_OWNED_TEXT, /* char * */
    GV_FIELD_BOOL,
    GV_FIELD_COUNT,  /* uint32_t or uint64_t */
    GV_FIELD_HEX,    /* the same, as "0x..." */
    GV_FIELD_PCI_ID, /* uint32_t, as "0x10de" */
    GV_FIELD_COUNTS, /* uint64_t[] */
    GV_FIELD_REAL,
    GV_FIELD_MEASURE,  /* a double that is NaN where the field is absent */
    GV_FIELD_NAME,     /* an enumerator; a name that the reader does not know is 0 */
    GV_FIELD_WARNINGS, /* struct gv_warnings */
    GV_FIELD_ITEMS,    /* char[] of items parted by commas, as a list */
    GV_FIELD_CORES,    /* struct gv_core_set, as a list of ids */
    GV_FIELD_POWERS,   /* uint32_t, as a list of the powers of two that add up to it */
};

enum gv_presence {
    GV_ALWAYS,
    GV_REQUIRED, /* and a file without it is refused */
    GV_IF_SET,
};

/* A table ends with a NULL key. */
struct gv_field {
    const char *key;
    enum gv_field_type type;
    enum gv_presence presence;
    size_t offset;
    size_t size;
    const struct gv_names *names;
};

/* Table entries for the members of the struct that the macro GV_OWNER names. */
#define GV_MEMBER(member) offsetof(GV_OWNER, member), sizeof(((GV_OWNER *)0)->member)
#define GV_FIELD(key, type, presence, member)                                                      \
    {                                                                                              \
        key, GV_FIELD_##type, GV_##presence, GV_MEMBER(member), NULL                               \
    }
#define GV_NAME_FIELD(key, names, presence, member)                                                \
    {                                                                                              \
        key, GV_FIELD_NAME, GV_##presence, GV_MEMBER(member), &(names)                             \
    }

extern const struct gv_field gv_tool_fields[];
extern const struct gv_field gv_run_fields[];
extern const struct gv_field gv_problem_fields[];

extern const struct gv_field gv_identity_fields[]; /* of a device, like the next three */
extern const struct gv_field gv_driver_fields[];
extern const struct gv_field gv_device_fields[];
extern const struct gv_field gv_memory_fields[];
extern const struct gv_field gv_shader_fields[]; /* of struct gv_shader_support, like the next */
extern const struct gv_field gv_float_control_fields[];
extern const struct gv_field gv_channel_fields[];
extern const struct gv_field gv_slow_memory_fields[];
extern const struct gv_field gv_following_fields[];
extern const struct gv_field gv_finding_fields[];

extern const struct gv_field gv_test_fields[]; /* of a test, like the next four */
extern const struct gv_field gv_word_test_fields[];
extern const struct gv_field gv_case_test_fields[];
extern const struct gv_field gv_group_test_fields[];
extern const struct gv_field gv_load_fields[];
extern const struct gv_field gv_reproducer_fields[];
extern const struct gv_field gv_word_error_fields[];
extern const struct gv_field gv_case_error_fields[];
extern const struct gv_field gv_core_fields[];
extern const struct gv_field gv_evidence_fields[];
extern const struct gv_field gv_address_fields[]; /* of evidence too */

extern const struct gv_field gv_sensor_fields[];
extern const struct gv_field gv_series_fields[];
extern const struct gv_field gv_card_fields[];
extern const struct gv_field gv_earlier_ecc_fields[]; /* of a memory's history, like the next */
extern const struct gv_field gv_repair_fields[];
extern const struct gv_field gv_slowdown_fields[];
extern const struct gv_field gv_clock_step_fields[];

#endif
