/* Follows the blocks of a function that is being built, and the variables that live in ids. Where
 * paths join, those that differ meet in an OpPhi. */
#ifndef GV_SUITES_SHADER_PROGRAM_JOINS_H
#define GV_SUITES_SHADER_PROGRAM_JOINS_H

#include "spirv/builder.h"
#include "suites/shader/program/tree.h"

/* A place in the code. */
struct gv_path {
    uint32_t block;                        /* its label, or 0 if nothing leads here */
    uint32_t values[GV_PROGRAM_VARIABLES]; /* 0 for a variable that is in memory */
};

struct gv_flow {
    struct gv_builder *builder;
    uint32_t types[GV_PROGRAM_VARIABLES];
    struct gv_path here;
};

/* A block that has not begun, and the paths into it: each jump, and two of its statement's. */
struct gv_join {
    uint32_t label;
    uint32_t count;
    struct gv_path paths[GV_PROGRAM_JUMPS + 2];
};

void gv_join_init(struct gv_flow *flow, struct gv_join *join);

/* Notes that the branch which ends the block at `path` may lead there. */
void gv_join_add(struct gv_join *join, const struct gv_path *path);

/* Ends the open block, if there is one, with a branch to the join. */
void gv_jump(struct gv_flow *flow, struct gv_join *join);

/* Begins a block whose only way in is from `path`. */
void gv_begin_block(struct gv_flow *flow, uint32_t label, const struct gv_path *path);

/* Begins the join's block. If nothing leads there, `here.block` is 0, and the caller must end it.
 */
void gv_begin_join(struct gv_flow *flow, const struct gv_join *join);

/* The same, but one that nothing leads to ends as unreachable. */
void gv_begin_merge(struct gv_flow *flow, const struct gv_join *join);

/* A loop's first block, and the ids that its OpPhi expect from the last. */
struct gv_loop_header {
    struct gv_path path;
    struct gv_path back;
};

/* `assigned` has a bit for each variable that the loop changes. */
void gv_begin_loop(struct gv_flow *flow, uint64_t assigned, struct gv_loop_header *header);

/* Begins the loop's last block, and leaves it to the caller to branch back. It ends the open block,
 * whose values it passes on; with none, it has no way in. */
void gv_begin_back_edge(struct gv_flow *flow, const struct gv_loop_header *header);

#endif
