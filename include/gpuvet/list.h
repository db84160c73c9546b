/* The lists of devices and of tests as documents. <gpuvet/run.h> can visit their entries. */
#ifndef GPUVET_LIST_H
#define GPUVET_LIST_H

#include <gpuvet/run.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gpuvet_list gpuvet_list;

/* As gpuvet_list_tests(). The caller destroys the list. */
GPUVET_API gpuvet_status gpuvet_list_of_tests(const gpuvet_options *options, gpuvet_list **list,
                                              gpuvet_error *error);

/* As gpuvet_list_devices(). Where the driver fails, or too few devices are found, the call fails
 * and still sets `list`, which then holds the message too. Otherwise a failure leaves it NULL. */
GPUVET_API gpuvet_status gpuvet_list_of_devices(const gpuvet_options *options, gpuvet_list **list,
                                                gpuvet_error *error);

GPUVET_API gpuvet_status gpuvet_list_write(const gpuvet_list *list, const gpuvet_output *output,
                                           gpuvet_error *error);

/* Accepts NULL. */
GPUVET_API void gpuvet_list_destroy(gpuvet_list *list);

#ifdef __cplusplus
}
#endif

#endif
