#include "shaders.h"

#include "device.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHADER_SUFFIX ".spv"

static bool file_holds(int folder, const char *name, const void *code, size_t bytes)
{
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0 || (size_t)status.st_size != bytes) {
        return false;
    }
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    void *content = sim_zeroed(bytes);
    bool same = read(file, content, bytes) == (ssize_t)bytes && memcmp(content, code, bytes) == 0;
    free(content);
    close(file);
    return same;
}

/* SPIR-V does not carry its name, so look for the same bytes among the build's shaders. */
static void identify(struct sim_program *program)
{
    DIR *folder = opendir(SIM_SHADER_DIR);
    if (!folder) {
        return;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (sim_listed("*" SHADER_SUFFIX, entry->d_name) &&
            file_holds(dirfd(folder), entry->d_name, program->code.data,
                       program->code.count * sizeof(uint32_t))) {
            snprintf(program->shader, sizeof program->shader, "%.*s",
                     (int)(strlen(entry->d_name) - strlen(SHADER_SUFFIX)), entry->d_name);
            break;
        }
    }
    closedir(folder);
}

bool sim_is_sweep(const struct sim_program *program)
{
    return sim_listed("sweep_*", program->shader);
}

void sim_release_program(void *storage)
{
    free(((struct sim_program *)storage)->code.data);
}

static VkResult create_module(VkDevice handle, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateShaderModule"));
    SIM_TRY(device->next.CreateShaderModule(handle, info, allocator, module));
    struct sim_program *program = sim_objects_add(&device->objects, SIM_KEY(*module), 0,
                                                  sizeof *program, sim_release_program);
    sim_words_append(&program->code, info->pCode, info->codeSize / sizeof(uint32_t));
    identify(program);
    return VK_SUCCESS;
}

static void destroy_module(VkDevice handle, VkShaderModule module,
                           const VkAllocationCallbacks *allocator)
{
    struct sim_device *device = sim_device_of(handle);
    sim_objects_remove(&device->objects, SIM_KEY(module));
    device->next.DestroyShaderModule(handle, module, allocator);
}

const struct sim_entry sim_shader_entries[] = {
    SIM_ENTRY(CreateShaderModule, create_module),
    SIM_ENTRY(DestroyShaderModule, destroy_module),
    {0},
};
