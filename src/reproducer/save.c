#include "reproducer/save.h"

#include "os/folder.h"
#include "reproducer/amber.h"
#include "reproducer/format.h"
#include "reproducer/needs.h"
#include "reproducer/write.h"
#include "spirv/assembly.h"

#include <errno.h>

enum {
    MAX_NAMESAKES = 100000
};

enum text {
    DESCRIPTION,
    ASSEMBLY,
    NOTE,
    SOURCE,
    AMBER,
    TEXT_COUNT,
};

/* A text that stays empty gets no file. */
static void write_texts(const struct gv_reproducer *reproducer, const struct gv_origin *origin,
                        struct gv_text texts[TEXT_COUNT])
{
    gv_write_reproducer(&texts[DESCRIPTION], reproducer);
    gv_text_add(&texts[SOURCE], origin->source ? origin->source : "");
    char remark[GV_REASON_SIZE] = "it has instructions that gpuvet cannot list";
    struct gv_module module;
    texts[ASSEMBLY].failed = gv_read_shader(reproducer, &module) != NULL;
    if (!texts[ASSEMBLY].failed && module.is_known) {
        gv_text_printf(&texts[ASSEMBLY], "; spirv-as --target-env spv1.%u\n",
                       gv_spirv_minor_version(&module));
        gv_disassemble(&texts[ASSEMBLY], &module);
        gv_write_amber(&texts[AMBER], reproducer, &module, origin->reproduction.actual, remark);
    }
    gv_module_finish(&module);
    gv_write_note(&texts[NOTE], reproducer, origin, texts[AMBER].count > 0, remark);
}

static int publish(const char *parent, const char *name, const struct gv_new_file *files,
                   size_t count, char path[GV_PATH_SIZE])
{
    size_t length = strlen(parent);
    const char *slash = gv_folder_length(parent) == length ? "" : "/";
    int error = EEXIST;
    for (int number = 1; error == EEXIST && number <= MAX_NAMESAKES; number++) {
        gv_format(path, GV_PATH_SIZE, "%s%s%s", parent, slash, name);
        if (number > 1) {
            gv_append(path, GV_PATH_SIZE, "_%d", number);
        }
        error =
            gv_path_kind(path) == GV_PATH_MISSING ? gv_folder_write(path, files, count) : EEXIST;
    }
    return error;
}

int gv_save_reproducer(const char *parent, const struct gv_reproducer *reproducer,
                       const struct gv_origin *origin, char path[GV_PATH_SIZE])
{
    static const char *const names[TEXT_COUNT] = {[DESCRIPTION] = GV_REPRODUCER_FILE,
                                                  [ASSEMBLY] = "shader.spvasm",
                                                  [NOTE] = "note.md",
                                                  [SOURCE] = "source.txt",
                                                  [AMBER] = "test.amber"};
    struct gv_text texts[TEXT_COUNT] = {0};
    write_texts(reproducer, origin, texts);
    struct gv_new_file files[1 + TEXT_COUNT] = {
        {GV_SHADER_FILE, reproducer->shader.words, reproducer->shader.count * sizeof(uint32_t)}};
    size_t count = 1;
    bool failed = false;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        failed |= texts[i].failed;
        if (texts[i].count > 0) {
            files[count++] = (struct gv_new_file){names[i], texts[i].bytes, texts[i].count};
        }
    }
    int error = failed ? ENOMEM : publish(parent, reproducer->test, files, count, path);
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        gv_text_finish(&texts[i]);
    }
    return error;
}
