/* src/spirv as a command, for test_spirv.py:
 *
 *   (no arguments)                      prints the tables
 *   list IN OUT                         prints the assembly, and writes the compacted module
 *   reduce IN OUT OPERATION CONSTANT... writes the reduced module */
#include "os/file.h"
#include "spirv/assembly.h"
#include "spirv/reduce.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_grammar(void)
{
    for (uint32_t opcode = 0; opcode <= UINT16_MAX; opcode++) {
        const struct gv_opcode_row *row = gv_find_opcode(opcode);
        if (row) {
            printf("Op,%s,%u,%s\n", row->name, opcode, row->operands);
        }
    }
    for (uint32_t i = 1; gv_glsl_name(i); i++) {
        printf("GLSL,%s,%u,\n", gv_glsl_name(i), i);
    }
    for (const struct gv_operand_kind *kind = gv_operand_kinds; kind->letter; kind++) {
        printf("Kind,%s,%d,%c\n", kind->name, kind->is_mask, kind->letter);
        for (size_t i = 0; i < kind->count; i++) {
            const struct gv_enumerant *row = &kind->enumerants[i];
            printf("%s,%s,%u,%s\n", kind->name, row->name, row->value, row->operands);
        }
    }
}

static struct gv_words list(struct gv_words in)
{
    struct gv_module module;
    struct gv_words out = {0};
    if (!gv_module_read(&module, in.words, in.count) && module.is_known) {
        struct gv_text text = {0};
        gv_disassemble(&text, &module);
        fputs(gv_text_string(&text), stdout);
        gv_text_finish(&text);
        out = gv_module_compact(&module);
    }
    gv_module_finish(&module);
    return out;
}

static struct gv_words reduce(struct gv_words in, char **numbers, size_t count)
{
    uint32_t values[32] = {0};
    for (size_t i = 0; i < count && i < GV_COUNT_OF(values); i++) {
        values[i] = (uint32_t)strtoul(numbers[i], NULL, 0);
    }
    return gv_reduce(in.words, in.count, values + 1, count - 1,
                     (struct gv_push_word){4, values[0]});
}

int main(int count, char **arguments)
{
    if (count < 4) {
        print_grammar();
        return 0;
    }
    char *bytes = NULL;
    size_t size = 0;
    if (gv_file_read(arguments[2], 1 << 24, &bytes, &size) != 0) {
        return 1;
    }
    struct gv_words in = {(uint32_t *)(void *)bytes, size / 4};
    struct gv_words out = count == 4 ? list(in) : reduce(in, arguments + 4, (size_t)count - 4);
    FILE *file = out.words ? fopen(arguments[3], "wb") : NULL;
    bool is_written = file && fwrite(out.words, 4, out.count, file) == out.count;
    is_written = file && fclose(file) == 0 && is_written;
    free(out.words);
    free(bytes);
    return !is_written;
}
