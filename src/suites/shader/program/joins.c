#include "suites/shader/program/joins.h"

void gv_join_init(struct gv_flow *flow, struct gv_join *join)
{
    join->label = gv_spirv_id(flow->builder);
    join->count = 0;
}

void gv_join_add(struct gv_join *join, const struct gv_path *path)
{
    join->paths[join->count++] = *path;
}

void gv_jump(struct gv_flow *flow, struct gv_join *join)
{
    if (flow->here.block) {
        GV_CODE(flow->builder, GV_OP_Branch, join->label);
        gv_join_add(join, &flow->here);
        flow->here.block = 0;
    }
}

void gv_begin_block(struct gv_flow *flow, uint32_t label, const struct gv_path *path)
{
    GV_CODE(flow->builder, GV_OP_Label, label);
    flow->here = *path;
    flow->here.block = label;
}

void gv_begin_join(struct gv_flow *flow, const struct gv_join *join)
{
    GV_CODE(flow->builder, GV_OP_Label, join->label);
    flow->here.block = join->count ? join->label : 0;
    for (size_t variable = 0; variable < GV_PROGRAM_VARIABLES && join->count; variable++) {
        uint32_t operands[2 * GV_COUNT_OF(join->paths)];
        bool differs = false;
        for (size_t i = 0; i < join->count; i++) {
            operands[2 * i] = join->paths[i].values[variable];
            operands[2 * i + 1] = join->paths[i].block;
            differs = differs || operands[2 * i] != operands[0];
        }
        flow->here.values[variable] =
            differs ? gv_spirv_value(flow->builder, GV_OP_Phi, flow->types[variable], operands,
                                     2 * (size_t)join->count)
                    : operands[0];
    }
}

void gv_begin_merge(struct gv_flow *flow, const struct gv_join *join)
{
    gv_begin_join(flow, join);
    if (!flow->here.block) {
        GV_BARE_CODE(flow->builder, GV_OP_Unreachable);
    }
}

void gv_begin_loop(struct gv_flow *flow, uint64_t assigned, struct gv_loop_header *header)
{
    struct gv_builder *builder = flow->builder;
    struct gv_join join;
    gv_join_init(flow, &join);
    header->back = flow->here;
    header->back.block = gv_spirv_id(builder);
    for (size_t i = 0; i < GV_PROGRAM_VARIABLES; i++) {
        if (assigned >> i & 1 && flow->here.values[i]) {
            header->back.values[i] = gv_spirv_id(builder);
        }
    }
    gv_jump(flow, &join);
    gv_join_add(&join, &header->back);
    gv_begin_join(flow, &join);
    header->path = flow->here;
}

void gv_begin_back_edge(struct gv_flow *flow, const struct gv_loop_header *header)
{
    struct gv_path last = flow->here.block ? flow->here : header->path;
    GV_CODE(flow->builder, GV_OP_Branch, header->back.block);
    gv_begin_block(flow, header->back.block, &last);
    for (size_t i = 0; i < GV_PROGRAM_VARIABLES; i++) {
        if (header->back.values[i] != header->path.values[i]) {
            GV_CODE(flow->builder, GV_OP_CopyObject, flow->types[i], header->back.values[i],
                    last.values[i]);
        }
    }
}
