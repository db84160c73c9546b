/* gpuvet: tells whether a GPU can be trusted, through Vulkan compute alone.
 *
 * The library never prints, exits or installs signal handlers. Strings are UTF-8. Different
 * handles may be used on different threads at once; one handle, by one thread at a time.
 *
 * A struct that begins with `struct_size` may grow at its end: set that field to the struct's
 * sizeof. Zero is the default of every other field. */
#ifndef GPUVET_GPUVET_H
#define GPUVET_GPUVET_H

#include <gpuvet/compare.h>
#include <gpuvet/fleet.h>
#include <gpuvet/list.h>
#include <gpuvet/report.h>
#include <gpuvet/run.h>
#include <gpuvet/types.h>

#endif
