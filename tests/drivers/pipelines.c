/* Compiles gpuvet's pipelines on the first Vulkan device. Each line that it prints is a JSON
 * object; whatever else appears is the driver's.
 *
 *   pipelines defects                     the table of known defects
 *   pipelines list                        every pipeline for this device; they are numbered from 0
 *   pipelines run [GLOBS]                 runs these tests or the standard profile, heedless of
 *                                         known defects, and lists the pipelines that it built
 *   pipelines compile|inspect NUMBER...   builds them; `inspect` adds the machine code
 *
 * With the variable GPUVET_SPIRV, that file is compiled in place of each pipeline's shader. */
#include "find_pipelines.h"
#include "inspect.h"
#include "model/names.h"

#include <gpuvet/gpuvet.h>

#include <stdlib.h>
#include <string.h>
#include <time.h>

static _Noreturn void give_up(const char *reason)
{
    fprintf(stderr, "pipelines: %s\n", reason);
    _Exit(2);
}

static void print(json_t *object)
{
    if (json_dumpf(object, stdout, JSON_COMPACT) != 0 || puts("") < 0 || fflush(stdout) != 0) {
        give_up("a result could not be printed");
    }
    json_decref(object);
}

static void print_defects(void)
{
    for (const struct gv_known_defect *row = gv_known_defects; row->driver; row++) {
        print(json_pack("{ss ss s[iii] s[iii] ss sb ss ss}", "driver", row->driver, "devices",
                        row->devices, "first", row->first[0], row->first[1], row->first[2], "last",
                        row->last[0], row->last[1], row->last[2], "tests", row->tests, "crashes",
                        row->effect == GV_DEFECT_CRASH, "description", row->description,
                        "reproducer", row->reproducer));
    }
}

static void print_list(const struct found_pipelines *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct found_pipeline *entry = &list->entries[i];
        json_t *constants = json_array();
        for (uint32_t id = 0; id < entry->spec.constants.count; id++) {
            json_array_append_new(constants, json_integer(entry->spec.constants.values[id]));
        }
        json_t *row = entry->crash ? json_integer(entry->crash - gv_known_defects) : json_null();
        print(json_pack("{ss so so sb}", "shader", entry->spec.shader->name, "constants", constants,
                        "defect", row, "needed", entry->is_needed));
    }
}

static void run_tests(const char *globs)
{
    gpuvet_options options = {.struct_size = sizeof options,
                              .allow_software = true,
                              .tests = globs,
                              .size_bytes = GV_MIB};
    gpuvet_report *report = NULL;
    gpuvet_error error = {""};
    if (gpuvet_run(&options, &report, &error) != GPUVET_OK) {
        give_up(error.message);
    }
    const struct gv_device_result *device = &report->devices[0];
    for (size_t i = 0; report->device_count > 0 && i < device->test_count; i++) {
        print(json_pack("{ss ss}", "test", device->tests[i].name, "status",
                        gv_name_of(&gv_test_status_names, device->tests[i].status)));
    }
    gpuvet_report_destroy(report);
}

static const struct gv_shader *read_shader(const char *path)
{
    static uint32_t words[GV_MIB];
    static struct gv_shader shader;
    FILE *file = fopen(path, "rb");
    if (!file) {
        give_up("GPUVET_SPIRV names no file that can be read");
    }
    shader = (struct gv_shader){path, words, fread(words, 1, sizeof words, file)};
    fclose(file);
    return &shader;
}

static void compile(struct gv_gpu *gpu, struct gv_pipeline_spec spec, bool inspecting)
{
    const char *replacement = getenv("GPUVET_SPIRV");
    spec.shader = replacement ? read_shader(replacement) : spec.shader;
    clock_t started = clock();
    struct gv_pipeline *pipeline = gv_pipeline_create(gpu, &spec);
    double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    if (!pipeline) {
        give_up("the host is out of memory");
    }
    const struct gv_failure *failure = gv_pipeline_failure(pipeline);
    json_t *programs = inspecting && failure->status == GV_OK ? inspect(pipeline) : json_array();
    print(json_pack("{sf ss so}", "seconds", seconds, "refusal", failure->message, "programs",
                    programs));
    gv_pipeline_destroy(pipeline);
}

static void use_device(const char *action, char **numbers)
{
    struct gv_outcome failure = {0};
    struct gv_instance *instance = gv_instance_create(&failure);
    if (!instance) {
        give_up(failure.reason);
    }
    size_t count = 0;
    const struct gv_adapter *adapter = gv_instance_adapters(instance, &count);
    if (count == 0 || adapter->unsupported[0]) {
        give_up(count == 0 ? "there is no device" : adapter->unsupported);
    }
    static struct gv_watch watch = {.hang_timeout = 600, .slow_call_timeout = 600};
    bool inspecting = strcmp(action, "inspect") == 0;
    struct gv_gpu *gpu = NULL;
    enum gv_status status = inspecting ? open_for_inspection(instance, &watch, &gpu)
                                       : gv_gpu_create(instance, 0, &watch, &gpu);
    if (status != GV_OK) {
        give_up(gpu ? gv_gpu_failure(gpu, status).message : "the host is out of memory");
    }
    const struct found_pipelines *list = find_pipelines(gpu, &adapter->identity);
    print(json_pack("{ss ss ss}", "device", adapter->identity.name, "driver",
                    adapter->identity.driver_id, "version", adapter->identity.driver_version));
    if (strcmp(action, "list") == 0) {
        print_list(list);
    }
    for (; *numbers; numbers++) {
        size_t number = strtoul(*numbers, NULL, 10);
        if (number >= list->count) {
            give_up("there is no pipeline of that number");
        }
        compile(gpu, list->entries[number].spec, inspecting);
    }
    gv_gpu_destroy(gpu);
    gv_instance_release(instance);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        give_up("say one of: defects, list, run, compile, inspect");
    } else if (strcmp(argv[1], "defects") == 0) {
        print_defects();
    } else if (strcmp(argv[1], "run") == 0) {
        run_tests(argv[2]);
        print_list(built_pipelines());
    } else {
        use_device(argv[1], argv + 2);
    }
    return 0;
}
