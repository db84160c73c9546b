#include "trigger.h"

#include "log.h"

uint64_t sim_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

double sim_chance(uint64_t seed, uint64_t index)
{
    return (double)(sim_mix(sim_mix(seed + 1) + index * 0x9e3779b97f4a7c15U) >> 11) * 0x1p-53;
}

static bool has_constant(const struct sim_program *program, uint64_t id, uint64_t value)
{
    for (size_t i = 0; i < program->constant_count; i++) {
        if (program->constants[i].id == id) {
            return program->constants[i].value == value;
        }
    }
    return false;
}

bool sim_chooses(const struct sim_item *item, const struct sim_program *program)
{
    const char *shaders = sim_text(item, "shader", NULL);
    const char *name = sim_text(item, "named", NULL);
    uint64_t id = 0;
    uint64_t value = 0;
    bool by_constant = sim_pair(item, "constant", &id, &value);
    if (!program) {
        return !shaders && !name && !by_constant;
    }
    return (!shaders || sim_listed(shaders, program->shader)) &&
           (!name || sim_module_names(&program->code, name, 0)) &&
           (!by_constant || has_constant(program, id, value));
}

bool sim_is_intermittent(const struct sim_item *item)
{
    for (size_t i = 0; i < item->setting_count; i++) {
        if (sim_listed("nth,from,every,rate,count,after,idle,on", item->settings[i].key)) {
            return true;
        }
    }
    return false;
}

static bool passes_filters(const struct sim_item *item, const struct sim_occasion *occasion)
{
    const char *call = sim_text(item, "call", NULL);
    if (occasion->call ? !call || !sim_listed(call, occasion->call) : call != NULL) {
        return false;
    }
    const char *on = sim_text(item, "on", NULL);
    bool dispatches = occasion->program && !(occasion->on && sim_listed("draw", occasion->on));
    if (on && !(occasion->on && sim_listed(on, occasion->on)) &&
        !(dispatches && sim_listed(on, "dispatch"))) {
        return false;
    }
    return occasion->idle >= sim_real(item, "idle", 0) && sim_now() >= sim_real(item, "after", 0) &&
           sim_chooses(item, occasion->program);
}

bool sim_strikes(struct sim_item *item, const struct sim_occasion *occasion)
{
    if (!passes_filters(item, occasion)) {
        return false;
    }
    uint64_t number = atomic_fetch_add(&item->opportunities, 1) + 1;
    uint64_t every = sim_number(item, "every", 1);
    return sim_number(item, "nth", number) == number && number >= sim_number(item, "from", 1) &&
           every > 0 && number % every == 0 &&
           sim_chance(sim_number(item, "seed", 0), number) < sim_real(item, "rate", 1) &&
           atomic_fetch_add(&item->strikes, 1) < sim_number(item, "count", UINT64_MAX);
}

bool sim_strikes_logged(struct sim_item *item, const struct sim_occasion *occasion)
{
    if (!sim_strikes(item, occasion)) {
        return false;
    }
    if (occasion->call) {
        sim_log("fault", occasion->gpu, "\"kind\":\"%s\",\"call\":\"%s\"", item->kind,
                occasion->call);
    } else {
        sim_log("fault", occasion->gpu, "\"kind\":\"%s\",\"on\":\"%s\",\"shader\":\"%s\"",
                item->kind, occasion->on, occasion->program ? occasion->program->shader : "");
    }
    return true;
}
