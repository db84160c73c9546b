/* Who made a card's board, from its PCI ids. */
#ifndef GV_SENSORS_BOARD_H
#define GV_SENSORS_BOARD_H

#include "model/report.h"

/* Sets the ids and names that `card` lacks. Names come from the system's pci.ids, or from the file
 * that GPUVET_PCI_IDS names. */
void gv_name_board(const struct gv_identity *identity, struct gv_card *card);

#endif
