/* unit.registers: the size and the reference for shaders/unit/registers.comp. */
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_registers);

enum {
    MIN_TURNS = 4
};

static bool fit(const struct gv_capabilities *device, struct gv_workload *workload,
                /* NOLINTNEXTLINE(readability-non-const-parameter): other units write it. */
                char reason[GV_REASON_SIZE])
{
    (void)reason;
    uint32_t words = gv_lane_registers(device);
    workload->constants = (struct gv_constants)GV_CONSTANTS(words / 4);
    workload->step_operations = words * MIN_TURNS * GV_WORKLOAD_LANES;
    return true;
}

static uint32_t lane_digest(const struct gv_round *round, uint32_t stream)
{
    uint32_t vectors = round->workload->constants.values[0];
    uint32_t held[GV_MOST_LANE_REGISTERS / 4][4];
    for (size_t c = 0; c < 4; c++) {
        held[0][c] = gv_next_operand(&stream);
    }
    for (size_t i = 1; i < vectors; i++) {
        for (size_t c = 0; c < 4; c++) {
            held[i][c] = (held[i - 1][(c + 1) % 4] ^ held[i - 1][c] >> 15) * UINT32_C(0x2c1b3c6d);
        }
    }
    for (uint32_t turn = 0; turn < MIN_TURNS + round->key % 2; turn++) {
        for (size_t i = 0; i < vectors; i++) {
            const uint32_t *next = held[i + 1 < vectors ? i + 1 : 0];
            for (size_t c = 0; c < 4; c++) {
                held[i][c] = next[(c + 1) % 4] - held[i][c];
            }
        }
    }
    uint32_t digest = 0;
    for (size_t word = 0; word < (size_t)4 * vectors; word++) {
        digest = gv_fold(digest, held[word / 4][word % 4]);
    }
    return digest;
}

static void step(const struct gv_round *round, uint32_t first, uint32_t digests[GV_WORKLOAD_LANES])
{
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        digests[lane] = lane_digest(round, gv_keyed(round, first + lane));
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    gv_expect_steps(round, step, checksums);
}

GV_UNIT(registers, "unit.registers",
        {.fit = fit,
         .workload = {.shaders = unit_registers_shaders, .variants = 1, .expect = expect}});
