/* A program as GLSL. */
#ifndef GV_SUITES_SHADER_PROGRAM_PRINTER_H
#define GV_SUITES_SHADER_PROGRAM_PRINTER_H

#include "base/text_buffer.h"
#include "suites/shader/program/tree.h"

/* What makes a whole shader of the text below. It leaves no receipt. */
void gv_print_interface(struct gv_text *text);

/* Only what main() can reach. Its inputs are in0 and push0 on, and its outputs out0 on. */
void gv_print_program(const struct gv_program *program, bool on_one_line, struct gv_text *text);

#endif
