/* What the driver and the system say of a card. Text is "" and a number 0 where they do not. */
#ifndef GV_MODEL_CARD_H
#define GV_MODEL_CARD_H

#include "base/macros.h"

struct gv_card {
    char vendor[96]; /* of the board, not the chip */
    char board[128];
    char subsystem[12]; /* the board's PCI ids, "1da2:e471" */
    char part_number[96];
    char vbios[96];
    char serial[64];
    char memory_maker[32];
    uint32_t bus_bits;
};

#endif
