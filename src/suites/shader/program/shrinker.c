/* Whole statements go first, from the outermost in, and then parts of expressions. */
#include "suites/shader/program/shrinker.h"

#include "suites/shader/program/evaluator.h"

struct shrinker {
    struct gv_program *program;
    enum gv_trial (*trial)(void *user, const struct gv_program *program);
    void *user;
    bool edits_expressions;
    bool has_shrunk;
    bool is_stopped;
};

/* Whether the node's constant operand, if it has one, is in range. A compiler may refuse one that
 * is not, even where it never runs. */
static bool has_safe_constant(const struct gv_program *program, const struct gv_node *node)
{
    bool is_operator = node->kind == GV_NODE_OPERATOR;
    uint16_t operand = node->children[is_operator];
    uint32_t word = program->nodes[operand].value;
    if (!operand || program->nodes[operand].kind != GV_NODE_CONSTANT) {
        return true;
    }
    if (node->kind == GV_NODE_READ || node->kind == GV_NODE_ASSIGN) {
        return word < program->variables[node->value].length;
    }
    return !is_operator || gv_is_safe_operand((enum gv_operator)node->value, word);
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tree */
static bool can_compile(const struct gv_program *program, uint16_t first, bool can_break,
                        bool can_continue)
{
    for (; first; first = program->nodes[first].next) {
        const struct gv_node *node = &program->nodes[first];
        if ((node->kind == GV_NODE_BREAK && !can_break) ||
            (node->kind == GV_NODE_CONTINUE && !can_continue) ||
            !has_safe_constant(program, node)) {
            return false;
        }
        bool is_loop = node->kind == GV_NODE_LOOP || node->kind == GV_NODE_DO;
        for (size_t i = 0; i < GV_COUNT_OF(node->children); i++) {
            if (!can_compile(program, node->children[i],
                             can_break || is_loop || node->kind == GV_NODE_SWITCH,
                             can_continue || is_loop)) {
                return false;
            }
        }
    }
    return true;
}

/* Of an edit that has been made: whether it is to stay. */
static bool is_kept(struct shrinker *shrinker)
{
    for (size_t i = 0; i < GV_PROGRAM_FUNCTIONS; i++) {
        if (shrinker->is_stopped ||
            !can_compile(shrinker->program, shrinker->program->bodies[i], false, false)) {
            return false;
        }
    }
    enum gv_trial answer = shrinker->trial(shrinker->user, shrinker->program);
    shrinker->is_stopped = answer == GV_TRIAL_STOP;
    shrinker->has_shrunk = shrinker->has_shrunk || answer == GV_TRIAL_KEEP;
    return answer == GV_TRIAL_KEEP;
}

/* Tries a list, which may be empty, in place of the node at `link`. */
static bool try_list(struct shrinker *shrinker, uint16_t *link, uint16_t first)
{
    struct gv_node *nodes = shrinker->program->nodes;
    uint16_t old = *link;
    uint16_t *end = link;
    for (*link = first; *end;) {
        end = &nodes[*end].next;
    }
    *end = nodes[old].next;
    if (is_kept(shrinker)) {
        return true;
    }
    *end = 0;
    *link = old;
    return false;
}

static bool try_node(struct shrinker *shrinker, uint16_t number, struct gv_node other)
{
    struct gv_node *node = &shrinker->program->nodes[number];
    struct gv_node old = *node;
    other.next = old.next;
    *node = other;
    if (is_kept(shrinker)) {
        return true;
    }
    *node = old;
    return false;
}

/* Tries each operand of its type in its place, and then 1 and 0. */
static bool simplify_expression(struct shrinker *shrinker, uint16_t number)
{
    const struct gv_program *program = shrinker->program;
    const struct gv_node *node = &program->nodes[number];
    if (!shrinker->edits_expressions || node->kind <= GV_NODE_BOOLEAN ||
        node->kind == GV_NODE_POINTER) {
        return false;
    }
    bool is_boolean = gv_gives_boolean(program, number);
    for (size_t i = 0; i < GV_COUNT_OF(node->children) && node->kind == GV_NODE_OPERATOR; i++) {
        uint16_t child = node->children[i];
        if (child && gv_gives_boolean(program, child) == is_boolean &&
            try_node(shrinker, number, program->nodes[child])) {
            return true;
        }
    }
    enum gv_node_kind kind = is_boolean ? GV_NODE_BOOLEAN : GV_NODE_CONSTANT;
    return try_node(shrinker, number, (struct gv_node){kind, .value = 1}) ||
           try_node(shrinker, number, (struct gv_node){kind, .value = 0});
}

/* Tries nothing in its place, then a list that it holds, and then it without its hint. */
static bool simplify_statement(struct shrinker *shrinker, uint16_t *link)
{
    const struct gv_node *nodes = shrinker->program->nodes;
    struct gv_node node = nodes[*link];
    if (try_list(shrinker, link, 0)) {
        return true;
    }
    if (node.kind == GV_NODE_SWITCH) {
        for (uint16_t each = node.children[1]; each; each = nodes[each].next) {
            if (nodes[each].children[0] && try_list(shrinker, link, nodes[each].children[0])) {
                return true;
            }
        }
    }
    if (node.kind < GV_NODE_IF || node.kind > GV_NODE_DO) {
        return false;
    }
    for (size_t i = 1; i <= (node.kind == GV_NODE_IF ? 2 : 1); i++) {
        if (node.children[i] && try_list(shrinker, link, node.children[i])) {
            return true;
        }
    }
    bool has_hint = node.value != GV_HINT_NONE;
    node.value = GV_HINT_NONE;
    return has_hint && shrinker->edits_expressions && try_node(shrinker, *link, node);
}

static void shrink_list(struct shrinker *shrinker, uint16_t *link)
{
    while (*link && !shrinker->is_stopped) {
        struct gv_node *node = &shrinker->program->nodes[*link];
        if (node->kind >= GV_NODE_ASSIGN ? simplify_statement(shrinker, link)
                                         : simplify_expression(shrinker, *link)) {
            continue;
        }
        for (size_t i = 0; i < GV_COUNT_OF(node->children); i++) {
            shrink_list(shrinker, &node->children[i]);
        }
        link = &node->next;
    }
}
/* NOLINTEND(misc-no-recursion) */

/* Takes out statements of main() from the last to the first, so that the inputs are loaded for as
 * long as anything needs them. Each success doubles the next cut. */
static void cut_from_end(struct shrinker *shrinker)
{
    struct gv_node *nodes = shrinker->program->nodes;
    uint16_t rest = 0; /* the first of those that stay */
    for (uint32_t length = 1; shrinker->program->bodies[0] != rest;) {
        uint16_t *link = &shrinker->program->bodies[0];
        uint32_t count = 0;
        for (uint16_t each = *link; each != rest; each = nodes[each].next) {
            link = ++count > length ? &nodes[*link].next : link;
        }
        uint16_t first = *link;
        *link = rest;
        if (is_kept(shrinker)) {
            length *= 2;
            continue;
        }
        *link = first;
        rest = length == 1 ? first : rest;
        length = 1;
    }
}

void gv_shrink(struct gv_program *program,
               enum gv_trial (*trial)(void *user, const struct gv_program *program), void *user)
{
    struct shrinker shrinker = {program, trial, user, .has_shrunk = true};
    cut_from_end(&shrinker);
    for (uint32_t round = 0; round < 2 || shrinker.has_shrunk; round++) {
        shrinker.edits_expressions = round > 0;
        shrinker.has_shrunk = false;
        for (uint32_t function = 0; function < GV_PROGRAM_FUNCTIONS; function++) {
            if (gv_whole_contents(program).functions >> function & 1) {
                shrink_list(&shrinker, &program->bodies[function]);
            }
        }
    }
}
