/* A program as SPIR-V, with the interface of a case shader. Its receipts count one unit of work. */
#ifndef GV_SUITES_SHADER_PROGRAM_EMITTER_H
#define GV_SUITES_SHADER_PROGRAM_EMITTER_H

#include "spirv/builder.h"
#include "suites/shader/program/tree.h"

/* No words if memory ran out. */
struct gv_words gv_emit_program(const struct gv_program *program);

#endif
