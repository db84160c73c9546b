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

static const char *const folders[] = {SIM_SHADER_DIR, SIM_PROBE_DIR, SIM_PLAIN_DIR};

struct shader_file {
    const char *folder;
    const char *file;
    char shader[64];
    size_t bytes;
};

/* Finds the first of the build's shaders that passes the test. */
static bool find_shader(bool (*test)(const struct shader_file *, const void *), const void *wanted,
                        struct shader_file *found)
{
    bool passes = false;
    for (size_t i = 0; i < SIM_COUNT(folders) && !passes; i++) {
        DIR *folder = opendir(folders[i]);
        if (!folder) {
            continue;
        }
        for (struct dirent *entry = readdir(folder); entry && !passes; entry = readdir(folder)) {
            struct stat status;
            if (sim_listed("*" SHADER_SUFFIX, entry->d_name) &&
                fstatat(dirfd(folder), entry->d_name, &status, 0) == 0) {
                *found = (struct shader_file){folders[i], entry->d_name,
                                              .bytes = (size_t)status.st_size};
                snprintf(found->shader, sizeof found->shader, "%.*s",
                         (int)(strlen(entry->d_name) - strlen(SHADER_SUFFIX)), entry->d_name);
                passes = test(found, wanted);
            }
        }
        closedir(folder);
    }
    found->file = NULL;
    return passes;
}

static bool holds_code(const struct shader_file *file, const void *wanted)
{
    const struct sim_words *code = wanted;
    if (file->bytes != code->count * sizeof *code->data) {
        return false;
    }
    struct sim_words content = read_code(file->folder, file->file);
    bool same = content.data && content.count == code->count &&
                memcmp(content.data, code->data, file->bytes) == 0;
    free(content.data);
    return same;
}

/* SPIR-V does not carry its name, so look for the same bytes among the build's shaders. */
static void identify(struct sim_program *program)
{
    struct shader_file found;
    if (find_shader(holds_code, &program->code, &found)) {
        snprintf(program->shader, sizeof program->shader, "%s", found.shader);
    }
}

struct query {
    const char *globs;
    const char *name;
};

static bool answers(const struct shader_file *file, const void *wanted)
{
    const struct query *query = wanted;
    if (!sim_listed(query->globs, file->shader)) {
        return false;
    }
    if (!query->name) {
        return true;
    }
    struct sim_words code = read_code(file->folder, file->file);
    bool has_name = sim_module_names(&code, query->name, 0);
    free(code.data);
    return has_name;
}

bool sim_build_has_shader(const char *globs, const char *name)
{
    struct shader_file found;
    return find_shader(answers, &(struct query){globs, name}, &found);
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
