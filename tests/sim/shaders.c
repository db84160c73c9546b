#include "shaders.h"

#include "device.h"
#include "matrices.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SHADER_SUFFIX ".spv"

/* Empty if there is no such file. */
static struct sim_words read_code(const char *folder, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct sim_words code = {0};
    FILE *file = fopen(path, "rbe");
    if (file) {
        uint32_t words[1024];
        for (size_t count = SIM_COUNT(words); count == SIM_COUNT(words);) {
            count = fread(words, sizeof *words, SIM_COUNT(words), file);
            sim_words_append(&code, words, count);
        }
        fclose(file);
    }
    return code;
}

static bool file_holds(DIR *folder, const char *name, const struct sim_words *code)
{
    size_t bytes = code->count * sizeof *code->data;
    struct stat status;
    if (fstatat(dirfd(folder), name, &status, 0) != 0 || (size_t)status.st_size != bytes) {
        return false;
    }
    struct sim_words content = read_code(SIM_SHADER_DIR, name);
    bool same = content.data && content.count == code->count &&
                memcmp(content.data, code->data, bytes) == 0;
    free(content.data);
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
            file_holds(folder, entry->d_name, &program->code)) {
            snprintf(program->shader, sizeof program->shader, "%.*s",
                     (int)(strlen(entry->d_name) - strlen(SHADER_SUFFIX)), entry->d_name);
            break;
        }
    }
    closedir(folder);
}

static void use_plain_build(struct sim_program *program)
{
    char name[sizeof program->shader + sizeof SHADER_SUFFIX];
    snprintf(name, sizeof name, "%s" SHADER_SUFFIX, program->shader);
    struct sim_words plain = read_code(SIM_PLAIN_DIR, name);
    if (plain.data) {
        free(program->code.data);
        program->code = plain;
    }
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
    if (sim_emulates_matrices(device->gpu)) {
        use_plain_build(program);
    }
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
