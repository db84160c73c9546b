#include "model/traits.h"

#include <string.h>

const struct gv_traits_row gv_traits_table[] = {
    {"memory.", .area = "memory", .flags = GV_TRAIT_TESTS_MEMORY},
    {"memory.address", .flags = GV_TRAIT_FALLBACK_MEMORY_SPEED},
    {"memory.retention", .flags = GV_TRAIT_WAITS},
    {"memory.idle-burst", .flags = GV_TRAIT_WRITES_BETWEEN_PAUSES},

    {"bandwidth.", .area = "bandwidth"},
    {"bandwidth.copy", .flags = GV_TRAIT_MEMORY_SPEED},

    {"logic.", .area = "logic", .flags = GV_TRAIT_TESTS_INTEGERS},
    {"logic.signature", .part = "integer units", .flags = GV_TRAIT_BASIC_ARITHMETIC},

    {"unit.", .area = "compute units", .flags = GV_TRAIT_TESTS_UNIT},
    {"unit.int", .unit = "integer units", .flags = GV_TRAIT_TESTS_INTEGERS},
    {"unit.f16", .unit = "f16 units", .operation = "FLOP"},
    {"unit.f32", .unit = "f32 units", .operation = "FLOP", .flags = GV_TRAIT_ARITHMETIC_SPEED},
    {"unit.f64", .unit = "f64 units", .operation = "FLOP"},
    {"unit.special", .unit = "special-function units"},
    {"unit.convert", .unit = "conversion units"},
    {"unit.dot", .unit = "dot-product units"},
    {"unit.subgroup", .unit = "subgroup units"},
    {"unit.atomic", .unit = "atomic units",
     .flags = GV_TRAIT_UNIT_USES_MEMORY | GV_TRAIT_TESTS_SYNCHRONIZATION},
    {"unit.registers", .unit = "registers"},
    {"unit.matrix.", .area = "matrix units", .operation = "FLOP"},
    {"unit.matrix.f16", .unit = "f16 matrix units"},
    {"unit.matrix.bf16", .unit = "bf16 matrix units"},
    {"unit.matrix.i8", .unit = "i8 matrix units", .operation = "OP"},
    {"unit.matrix.u8", .unit = "u8 matrix units", .operation = "OP"},
    {"unit.matrix.e4m3", .unit = "e4m3 matrix units"},
    {"unit.matrix.e5m2", .unit = "e5m2 matrix units"},
    {"unit.matrix.f32", .unit = "f32 matrix units"},
    {"unit.texture", .area = "texture units", .unit = "texture units", .operation = "texture reads",
     .flags = GV_TRAIT_UNIT_USES_MEMORY | GV_TRAIT_UPLOADS_INPUTS},
    {"unit.raster", .area = "raster units", .unit = "raster units", .operation = "pixels",
     .flags = GV_TRAIT_UNIT_USES_MEMORY | GV_TRAIT_UPLOADS_INPUTS},
    {"unit.ray", .area = "ray-tracing units", .unit = "ray-tracing units", .operation = "rays",
     .flags = GV_TRAIT_UNIT_USES_MEMORY | GV_TRAIT_UPLOADS_INPUTS},

    {"chip.", .area = "on-chip memory"},
    {"chip.shared-memory", .part = "shared memory", .flags = GV_TRAIT_TESTS_SYNCHRONIZATION},
    {"chip.cache", .part = "caches", .flags = GV_TRAIT_READS_SHARED_CACHE},

    {"link.", .area = "transfers", .flags = GV_TRAIT_TESTS_LINK | GV_TRAIT_CROSSES_LINK},

    {"shader.", .area = "shader results", .flags = GV_TRAIT_CROSSES_LINK | GV_TRAIT_GROUPED},
    {"shader.reproducer", .case_noun = "run", .flags = GV_TRAIT_RUNS_REPRODUCER},
    {"shader.int.", .family = "Integer operators"},
    {"shader.geometry.", .family = "Geometric functions", .case_noun = "vector"},
    {"shader.workgroup.", .family = "Work groups", .flags = GV_TRAIT_TESTS_SYNCHRONIZATION},
    {"shader.subgroup.", .family = "Subgroups"},
    {"shader.per-lane.", .family = "Ballots of per-lane masks", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.float.", .family = "Float functions", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.float-controls.", .family = "Float controls", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.matrix.", .family = "Matrices", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.builtin.", .family = "Integer built-ins", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.constant.", .family = "Constant operands", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.composite.", .family = "Vectors and booleans", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.convert.", .family = "Conversions", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.pack.", .family = "Packing", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.atomic.", .family = "Atomics",
     .flags = GV_TRAIT_ON_REQUEST | GV_TRAIT_TESTS_SYNCHRONIZATION},
    {"shader.storage.", .family = "Storage and layouts",
     .flags = GV_TRAIT_ON_REQUEST | GV_TRAIT_TESTS_SYNCHRONIZATION},
    {"shader.cross-lane.", .family = "Subgroup operations by type", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.cooperative-matrix.", .family = "Cooperative matrices", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.image.", .family = "Images", .flags = GV_TRAIT_ON_REQUEST},
    {"shader.program.", .family = "Random programs", .flags = GV_TRAIT_ON_REQUEST},

    {"stress.", .area = "sustained load", .flags = GV_TRAIT_TIMED_AREA},
    {"stress.memory", .also_checks = "memory.", .flags = GV_TRAIT_SUSTAINED_SPEED},
    {"stress.compute", .also_checks = "logic.",
     .flags = GV_TRAIT_READS_SHARED_CACHE | GV_TRAIT_LOADS_WAITS},

    {"exhaustive.", .area = "exhaustive 16-bit arithmetic", .also_checks = "shader.",
     .flags = GV_TRAIT_CROSSES_LINK | GV_TRAIT_GROUPED | GV_TRAIT_OPTIONAL_AREA},
    {"exhaustive.int.", .family = "Every pair of 16-bit operands"},
    {"exhaustive.float.", .area = "exhaustive float functions", .family = "Every 32-bit float",
     .flags = GV_TRAIT_ON_REQUEST | GV_TRAIT_OPTIONAL_AREA},

    {0},
};

static bool names_one_test(const struct gv_traits_row *row)
{
    return row->prefix[strlen(row->prefix) - 1] != '.';
}

static bool matches(const struct gv_traits_row *row, const char *name)
{
    /* A fleet's reports hold millions of names, and most rows differ from each at once. */
    if (name[0] != row->prefix[0]) {
        return false;
    }
    size_t length = strlen(row->prefix);
    return strncmp(name, row->prefix, length) == 0 && (!name[length] || !names_one_test(row));
}

/* `best` may be NULL. */
static const struct gv_traits_row *longer(const struct gv_traits_row *best,
                                          const struct gv_traits_row *row)
{
    return best && strlen(best->prefix) > strlen(row->prefix) ? best : row;
}

struct gv_traits gv_traits_of(const char *name)
{
    struct gv_traits traits = {0};
    const struct gv_traits_row *noun = NULL;
    const struct gv_traits_row *also = NULL;
    const struct gv_traits_row *operation = NULL;
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        if (matches(row, name)) {
            traits.row = longer(traits.row, row);
            traits.area = row->area ? longer(traits.area, row) : traits.area;
            traits.family = row->family ? longer(traits.family, row) : traits.family;
            noun = row->case_noun ? longer(noun, row) : noun;
            also = row->also_checks ? longer(also, row) : also;
            operation = row->operation ? longer(operation, row) : operation;
            traits.flags |= row->flags;
        }
    }
    traits.also_checks = also ? also->also_checks : NULL;
    traits.case_noun = noun ? noun->case_noun : "case";
    traits.unit = traits.row ? traits.row->unit : NULL;
    traits.part = traits.row && !traits.unit ? traits.row->part : traits.unit;
    traits.operation = operation ? operation->operation : "OP";
    return traits;
}

bool gv_has_trait(const char *name, enum gv_trait trait)
{
    return (gv_traits_of(name).flags & trait) != 0;
}

const struct gv_test_result *gv_find_test_with(const struct gv_device_result *device,
                                               enum gv_trait trait)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (gv_has_trait(device->tests[i].name, trait)) {
            return &device->tests[i];
        }
    }
    return NULL;
}

struct gv_figure gv_trait_pattern(enum gv_trait trait)
{
    struct gv_figure pattern = {""};
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        if (row->flags & trait) {
            GV_FORMAT(pattern.text, "%s%s", row->prefix, names_one_test(row) ? "" : "*");
            break;
        }
    }
    return pattern;
}
