#include "calls.h"

#include "device.h"
#include "log.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

void *sim_unconst(const void *pointer)
{
    void *result = NULL;
    memcpy(&result, &pointer, sizeof result);
    return result;
}

static void sleep_for(double seconds)
{
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

/* A real fault, which comes back if a handler returns. */
static void crash(void)
{
    volatile char *forbidden = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *forbidden = 0;
}

VkResult sim_disrupt(const struct sim_occasion *occasion)
{
    VkResult result = VK_SUCCESS;
    SIM_EACH (item, NULL, occasion->gpu) {
        if (sim_is(item, "delay") && sim_strikes_logged(item, occasion)) {
            sleep_for(sim_real(item, "seconds", 0));
        } else if (sim_is(item, "crash") && sim_strikes_logged(item, occasion)) {
            crash();
        } else if (sim_is(item, "fail") && sim_strikes_logged(item, occasion)) {
            result = (VkResult)(int)sim_real(item, "result", VK_ERROR_OUT_OF_HOST_MEMORY);
        } else if (sim_is(item, "hang") && sim_strikes_logged(item, occasion)) {
            for (;;) {
                pause();
            }
        }
    }
    return result;
}

const struct sim_item *sim_loss(const struct sim_occasion *occasion)
{
    SIM_EACH (item, "lost", occasion->gpu) {
        if (sim_strikes_logged(item, occasion)) {
            return item;
        }
    }
    return NULL;
}

static VkResult call(const struct sim_occasion *occasion)
{
    if (sim_tracing("calls", occasion->gpu)) {
        sim_log("call", occasion->gpu, "\"call\":\"%s\"", occasion->call);
    }
    return sim_disrupt(occasion);
}

VkResult sim_driver_call(int gpu, const char *name)
{
    return call(&(struct sim_occasion){.gpu = gpu, .call = name});
}

VkResult sim_compile_call(struct sim_device *device, const char *name,
                          const struct sim_program *program)
{
    struct sim_occasion occasion = {.gpu = device->gpu->index, .call = name, .program = program};
    const struct sim_item *loss = sim_loss(&occasion);
    if (loss) {
        sim_queue_lose(device, loss);
    }
    return call(&occasion);
}

VkResult sim_device_call(struct sim_device *device, const char *name)
{
    return sim_compile_call(device, name, NULL);
}
