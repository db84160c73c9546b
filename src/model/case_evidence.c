#include "model/case_evidence.h"

#include "model/evidence.h"

void gv_case_evidence_add(struct gv_case_evidence *total, const struct gv_case_evidence *part)
{
    total->wrong += part->wrong;
    gv_add_counts(total->wrong_by_load, part->wrong_by_load, GV_LOAD_COUNT);
    total->unanimous += part->unanimous;
    total->widespread += part->widespread;
    total->through_memory += part->through_memory;
    total->like_damage += part->like_damage;
    total->matches += part->matches;
    total->groups += part->groups;
    total->wrong_groups += part->wrong_groups;
    gv_core_set_join(&total->cores, &part->cores);
    for (size_t i = 0; i < GV_RECURRENCE_COUNT; i++) {
        total->recurrences[i] += part->recurrences[i];
    }
    total->copies += part->copies;
    total->wrong_copies += part->wrong_copies;
}
