#include "suites/shader/program/printer.h"

#include <inttypes.h>
#include <string.h>

struct printer {
    const struct gv_program *program;
    struct gv_text *text;
    struct gv_contents contents;
    bool on_one_line;
    int depth;
};

void gv_print_interface(struct gv_text *text)
{
    gv_text_printf(text,
                   "#version 450\n"
                   "#extension GL_EXT_control_flow_attributes : require\n"
                   "layout(local_size_x = %d) in;\n"
                   "layout(push_constant) uniform Push\n"
                   "{ uint nonce, operation, count, push0, push1, push2, push3; };\n"
                   "layout(binding = 0) buffer Inputs { uint inputs[]; };\n"
                   "layout(binding = 1) buffer Outputs { uint outputs[]; };\n",
                   GV_PROGRAM_GROUP_SIZE);
    for (int i = 0; i < GV_PROGRAM_INPUTS + GV_PROGRAM_OUTPUTS; i++) {
        const char *way = i < GV_PROGRAM_INPUTS ? "in" : "out";
        int plane = i < GV_PROGRAM_INPUTS ? i : i - GV_PROGRAM_INPUTS;
        gv_text_printf(text, "#define %s%d %sputs[%d * count + gl_GlobalInvocationID.x]\n", way,
                       plane, way, plane);
    }
}

static void new_line(const struct printer *printer, const char *start)
{
    if (printer->on_one_line) {
        gv_text_printf(printer->text, " %s", start);
    } else {
        gv_text_printf(printer->text, "\n%*s%s", 4 * printer->depth, "", start);
    }
}

static void print_word(const struct printer *printer, uint32_t word)
{
    gv_text_printf(printer->text, word < 256 ? "%" PRIu32 "u" : "0x%" PRIx32 "u", word);
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tree */
static void print_expression(const struct printer *printer, uint16_t expression, bool is_enclosed);

/* Prints the form, with each # as the next of the expressions. */
static void print_form(const struct printer *printer, const char *form, size_t length,
                       const uint16_t *expressions, bool is_statement)
{
    for (size_t i = 0; i < length; i++) {
        if (form[i] == '#') {
            bool is_enclosed = i > 0 && strchr("([", form[i - 1]) && strchr(")]", form[i + 1]);
            print_expression(printer, *expressions++, is_statement || is_enclosed);
        } else {
            gv_text_add_bytes(printer->text, &form[i], 1);
        }
    }
}

static void print_part(const struct printer *printer, const char *form, uint16_t expression)
{
    print_form(printer, form, strlen(form), &expression, true);
}

static void print_place(const struct printer *printer, const struct gv_node *node)
{
    gv_text_add(printer->text, gv_variable_name(printer->program, node->value).text);
    if (node->children[0]) {
        print_part(printer, "[#]", node->children[0]);
    }
}

static void print_call(const struct printer *printer, const struct gv_node *node)
{
    gv_text_printf(printer->text, "%s(", gv_function_name(node->value).text);
    for (uint16_t each = node->children[0]; each; each = printer->program->nodes[each].next) {
        print_part(printer, each == node->children[0] ? "#" : ", #", each);
    }
    gv_text_add(printer->text, ")");
}

/* One that `is_enclosed` needs no parentheses of its own. */
static void print_expression(const struct printer *printer, uint16_t expression, bool is_enclosed)
{
    const struct gv_node *node = &printer->program->nodes[expression];
    switch (node->kind) {
    case GV_NODE_CONSTANT:
        print_word(printer, node->value);
        break;
    case GV_NODE_BOOLEAN:
        gv_text_add(printer->text, node->value ? "true" : "false");
        break;
    case GV_NODE_INPUT:
    case GV_NODE_PUSHED:
        gv_text_printf(printer->text, "%s%" PRIu32, node->kind == GV_NODE_INPUT ? "in" : "push",
                       node->value);
        break;
    case GV_NODE_OPERATOR: {
        const char *form = gv_operators[node->value].text;
        size_t cut = is_enclosed && form[0] == '(';
        print_form(printer, form + cut, strlen(form) - 2 * cut, node->children, false);
        break;
    }
    case GV_NODE_CALL:
        print_call(printer, node);
        break;
    default:
        print_place(printer, node);
        gv_text_add(printer->text, node->kind == GV_NODE_INCREMENT ? "++" : "");
    }
}

static void print_assignment(const struct printer *printer, const struct gv_node *node)
{
    print_place(printer, node);
    print_part(printer, " = #", node->children[1]);
}

static void print_list(struct printer *printer, uint16_t first);

static void print_block(struct printer *printer, uint16_t first)
{
    gv_text_add(printer->text, " {");
    print_list(printer, first);
    new_line(printer, "}");
}

static void print_loop(struct printer *printer, const struct gv_node *node)
{
    static const char *const hints[] = {"", "[[unroll]] ", "[[dont_unroll]] "};
    uint16_t condition = node->children[0];
    uint16_t step = node->children[2];
    gv_text_add(printer->text, hints[node->value]);
    if (node->kind == GV_NODE_DO) {
        gv_text_add(printer->text, "do");
        print_block(printer, node->children[1]);
        print_part(printer, " while (#);", condition);
        return;
    }
    gv_text_add(printer->text, step ? "for (; " : "while (");
    print_part(printer, condition ? "#" : "true", condition);
    if (step) {
        gv_text_add(printer->text, "; ");
        print_assignment(printer, &printer->program->nodes[step]);
    }
    gv_text_add(printer->text, ")");
    print_block(printer, node->children[1]);
}

static void print_case(struct printer *printer, const struct gv_node *node)
{
    gv_text_add(printer->text, node->labels ? "" : "default:");
    for (uint32_t i = 0; i < node->labels; i++) {
        gv_text_add(printer->text, i ? " case " : "case ");
        print_word(printer, node->value + i);
        gv_text_add(printer->text, ":");
    }
    gv_text_add(printer->text, node->children[0] ? "" : " {}");
    print_list(printer, node->children[0]);
}

static void print_statement(struct printer *printer, const struct gv_node *node)
{
    static const char *const ifs[] = {"if (#)", "[[flatten]] if (#)", "[[dont_flatten]] if (#)"};
    switch (node->kind) {
    case GV_NODE_ASSIGN:
        print_assignment(printer, node);
        gv_text_add(printer->text, ";");
        break;
    case GV_NODE_OUTPUT:
        gv_text_printf(printer->text, "out%" PRIu32, node->value);
        print_part(printer, " = #;", node->children[0]);
        break;
    case GV_NODE_IF:
    case GV_NODE_SWITCH:
        print_part(printer, node->kind == GV_NODE_IF ? ifs[node->value] : "switch (#)",
                   node->children[0]);
        print_block(printer, node->children[1]);
        if (node->children[2]) {
            gv_text_add(printer->text, " else");
            print_block(printer, node->children[2]);
        }
        break;
    case GV_NODE_CASE:
        print_case(printer, node);
        break;
    case GV_NODE_BREAK:
    case GV_NODE_CONTINUE:
        gv_text_add(printer->text, node->kind == GV_NODE_BREAK ? "break;" : "continue;");
        break;
    case GV_NODE_RETURN:
        print_part(printer, node->children[0] ? "return #;" : "return;", node->children[0]);
        break;
    default:
        print_loop(printer, node);
    }
}

static void print_list(struct printer *printer, uint16_t first)
{
    printer->depth++;
    for (; first; first = printer->program->nodes[first].next) {
        new_line(printer, "");
        print_statement(printer, &printer->program->nodes[first]);
    }
    printer->depth--;
}
/* NOLINTEND(misc-no-recursion) */

static void print_declarator(const struct printer *printer, uint32_t number)
{
    const struct gv_variable *variable = &printer->program->variables[number];
    bool is_vector = variable->length == GV_VECTOR_LENGTH;
    const char *type = variable->is_boolean ? "bool" : is_vector ? "uvec4" : "uint";
    gv_text_printf(printer->text, "%s %s", type, gv_variable_name(printer->program, number).text);
    if (variable->length && !is_vector) {
        gv_text_printf(printer->text, "[%" PRIu32 "]", variable->length);
    }
}

/* The private variables, or else the function's own. */
static void print_declarations(const struct printer *printer, bool is_private, uint32_t function)
{
    for (uint32_t i = 0; i < printer->program->variable_count; i++) {
        const struct gv_variable *variable = &printer->program->variables[i];
        if (!(printer->contents.variables >> i & 1) || variable->is_parameter ||
            variable->function != function || (variable->storage == GV_IN_PRIVATE) != is_private) {
            continue;
        }
        new_line(printer, "");
        print_declarator(printer, i);
        gv_text_add(printer->text, variable->length       ? " = {0"
                                   : variable->is_boolean ? " = false"
                                                          : " = 0");
        for (uint32_t element = 1; element < variable->length; element++) {
            gv_text_add(printer->text, ",0");
        }
        gv_text_add(printer->text, variable->length ? "};" : ";");
    }
}

static void print_function(struct printer *printer, uint32_t function)
{
    const struct gv_program *program = printer->program;
    new_line(printer, function ? "uint " : "void ");
    gv_text_printf(printer->text, "%s(", gv_function_name(function).text);
    uint32_t parameters[GV_PROGRAM_PARAMETERS];
    uint32_t count = gv_parameters_of(program, function, parameters);
    for (uint32_t i = 0; i < count; i++) {
        bool is_pointer = program->variables[parameters[i]].storage == GV_IN_FUNCTION;
        gv_text_printf(printer->text, "%s%s", i ? ", " : "", is_pointer ? "inout " : "");
        print_declarator(printer, parameters[i]);
    }
    gv_text_add(printer->text, ") {");
    printer->depth = 1;
    print_declarations(printer, false, function);
    printer->depth = 0;
    print_list(printer, program->bodies[function]);
    uint16_t last = program->bodies[function];
    while (program->nodes[last].next) {
        last = program->nodes[last].next;
    }
    if (function > 0 && program->nodes[last].kind != GV_NODE_RETURN) {
        new_line(printer, printer->on_one_line ? "return 0u;" : "    return 0u;");
    }
    new_line(printer, "}");
}

void gv_print_program(const struct gv_program *program, bool on_one_line, struct gv_text *text)
{
    struct printer printer = {program, text, gv_whole_contents(program), on_one_line, 0};
    print_declarations(&printer, true, 0);
    for (uint32_t function = GV_PROGRAM_FUNCTIONS; function-- > 0;) {
        if (printer.contents.functions >> function & 1) {
            print_function(&printer, function);
        }
    }
    gv_text_add(text, on_one_line ? "" : "\n");
}
