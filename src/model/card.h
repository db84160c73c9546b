/* What the driver and the system say of a card. Text is "" and a number 0 where they do not. */
#ifndef GV_MODEL_CARD_H
#define GV_MODEL_CARD_H

#include "base/macros.h"

/* What had happened to the memory before the run. */
struct gv_memory_history {
    bool has_ecc_counts;
    uint64_t corrected; /* both since the driver was loaded */
    uint64_t uncorrected;
    uint64_t lifetime_corrected;
    uint64_t lifetime_uncorrected;
    bool has_repair_counts;
    uint64_t remapped_rows;
    uint64_t retired_pages;
    bool repair_pending; /* until the GPU is reset */
    bool repair_failed;  /* memory that is known to be bad stays in use */
};

struct gv_card {
    char vendor[96]; /* of the board, not the chip */
    char board[128];
    uint32_t subsystem_vendor_id;
    uint32_t subsystem_id;
    char part_number[96];
    char vbios[96];
    char serial[64];
    char memory_maker[32];
    uint32_t bus_bits;
    uint32_t transfers_per_clock; /* of each line of that bus */
    uint32_t lanes;               /* for f32 arithmetic, in the whole chip */
    double max_core_mhz;
    double max_memory_mhz;
    struct gv_memory_history history;
};

#endif
