/* Runs one command, with the faults that strike it. Only the queue's thread does this. */
#ifndef SIM_EXECUTE_H
#define SIM_EXECUTE_H

#include "commands.h"

struct sim_device;

/* Returns the `lost` fault that struck instead, if one did. */
const struct sim_item *sim_execute(struct sim_device *device, const struct sim_command *command,
                                   double idle);

#endif
