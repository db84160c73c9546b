/* Which devices a run tests. */
#ifndef GV_SELECT_SELECT_DEVICES_H
#define GV_SELECT_SELECT_DEVICES_H

#include "select/missing_gpus.h"

#include <gpuvet/run.h>

/* Sets chosen[i] for each device to test. A GPU that should be there and is not, or the reason
 * why none was chosen, goes into `outcome`, with its cause and the advice. A term that names no
 * device does too and, unless devices are expected, is a usage error. */
gpuvet_status gv_select_devices(const gpuvet_options *options, const struct gv_adapter *adapters,
                                size_t count, const struct gv_missing_gpus *missing, bool *chosen,
                                struct gv_outcome *outcome, gpuvet_error *error);

/* Whether --device has the term `all`. */
bool gv_selects_all(const gpuvet_options *options);

/* The shortest --device term that picks just this device, and will after a restart if it can. */
void gv_pin_device(const struct gv_adapter *adapters, size_t count, size_t index, char *text,
                   size_t size);

/* Options, each after a space, under which the device is among those tested, and which name nothing
 * that another machine or driver version would lack. */
void gv_portable_options(const struct gv_adapter *adapters, size_t count, size_t index, char *text,
                         size_t size);

#endif
