/* Faults that change an image's memory after a command wrote it. */
#ifndef SIM_TEXELS_H
#define SIM_TEXELS_H

#include "device.h"

/* Does nothing unless the command was a draw or an upload to an image. */
void sim_spoil_texels(struct sim_device *device, const struct sim_command *command,
                      const struct sim_occasion *occasion);

#endif
