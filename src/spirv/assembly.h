/* SPIR-V as text. */
#ifndef GV_SPIRV_ASSEMBLY_H
#define GV_SPIRV_ASSEMBLY_H

#include "base/text_buffer.h"
#include "spirv/module.h"

/* Appends a line for each instruction of a known module, as spirv-as takes it. Ids have the names
 * that the module gives them; types and constants have names that say what they are. */
void gv_disassemble(struct gv_text *text, const struct gv_module *module);

#endif
